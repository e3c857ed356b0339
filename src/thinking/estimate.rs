//! The judge `search`: what a move is worth, as far as its seat could know.

use super::expert::Purpose;
use super::halving::best_by_halving;
use super::search::{ByPlayouts, Playouts, led_by};
use crate::chance::{Chance, Rng};
use crate::error::Result;
use crate::rulebook::{
    AboutJudge, Evaluator, Limit, ListedJudge, Player, Price, Sight, Situation, Turn, View, Worth, after,
    legal_moves,
};
use crate::seat::Seat;

/// With fewer playouts, a standard error says little.
pub(crate) const LEAST_EFFORT: u32 = 100;

/// The chance of a hint comes from the number of moves so far, which every seat knows.
const SEED_OF_HINTS: u64 = 0;

pub(crate) trait Estimated: Playouts {
    const WORTH: Worth;
    /// The playouts for a decision, unless another number is asked for.
    const REVIEW_EFFORT: u32;

    /// Plays to the end by rules of thumb, and says what that was worth to the side of `seat`: a whole number or a half.
    fn play_out(self, seat: Seat, rng: &mut Rng) -> f64 {
        self.playout(seat, rng) as f64
    }
}

pub(crate) const fn search_judge<G: Estimated>(revision: u32) -> ListedJudge<G> {
    ListedJudge {
        about: AboutJudge {
            name: "search",
            revision,
            sight: Sight::OneSeat,
            worth: G::WORTH,
            limit: Some(Limit::Effort),
        },
        make: |limits| Box::new(Estimates { effort: limits.effort.unwrap_or(G::REVIEW_EFFORT) }),
    }
}

struct Estimates {
    effort: u32,
}

impl Estimates {
    fn estimator<'a, G: Estimated>(&self, situation: &Situation<'a, G>) -> Option<Estimator<'a, G>> {
        Some(Estimator { view: situation.view()?, effort: self.effort })
    }

    fn price<G: Estimated>(&self, turn: &Turn<G>) -> Option<Price<G::Move>> {
        if !turn.is_wanted {
            return None;
        }
        Some(self.estimator(&turn.before)?.price(turn.choice, &legal_moves(turn.before.state)))
    }
}

impl<G: Estimated> Evaluator<G> for Estimates {
    fn values(&mut self, situation: &Situation<G>) -> Result<Vec<Option<f64>>> {
        let Some(estimator) = self.estimator(situation) else { return Ok(Vec::new()) };
        Ok(estimator.values(&legal_moves(situation.state)).into_iter().map(Some).collect())
    }

    /// The move of the player `search`.
    fn best_move(&mut self, situation: &Situation<G>) -> Result<Option<G::Move>> {
        let Some(view) = situation.view() else { return Ok(None) };
        let mut rng = Chance::new(SEED_OF_HINTS, view.history.len() as u64).for_deal();
        Ok(ByPlayouts { effort: G::EFFORT }.choose(&view, &legal_moves(situation.state), &mut rng).ok())
    }

    fn prices(&mut self, turns: &[Turn<G>]) -> Result<Vec<Option<Price<G::Move>>>> {
        Ok(turns.iter().map(|turn| self.price(turn)).collect())
    }
}

/// Estimates the moves of one decision.
struct Estimator<'a, G: Estimated> {
    view: View<'a, G>,
    effort: u32,
}

impl<G: Estimated> Estimator<'_, G> {
    /// What a move came to in each of some guesses at the hidden cards. Every move meets the same guesses.
    fn results(&self, moves: &[G::Move]) -> Vec<Vec<f64>> {
        let mut rng = Purpose::Pricing.rng(&self.view);
        let mut sample = G::sampler(&self.view);
        let mut results = vec![Vec::new(); moves.len()];
        // Two moves are priced, with half of the effort.
        for _ in 0..self.effort / 4 {
            let guess = sample(&mut rng);
            let luck = rng.fork();
            for (results, &choice) in results.iter_mut().zip(moves) {
                results.push(after(&guess, choice).play_out(self.view.seat, &mut luck.clone()));
            }
        }
        results
    }

    fn values(&self, moves: &[G::Move]) -> Vec<f64> {
        self.results(moves).iter().map(|results| mean(results)).collect()
    }

    fn price(&self, made: G::Move, legal: &[G::Move]) -> Price<G::Move> {
        let candidates = led_by(Some(made), G::shortlist(&self.view, legal));
        let halves = |game: G, luck: &mut Rng| (2.0 * game.play_out(self.view.seat, luck)) as i64;
        let effort = self.effort as usize / 2;
        let picked = best_by_halving(
            candidates,
            effort,
            &mut Purpose::Picking.rng(&self.view),
            G::sampler(&self.view),
            halves,
        );
        let best = picked.unwrap_or(made);

        let results = self.results(&led_by(Some(made), [best]));
        let of_made = &results[0];
        let of_best = results.last().unwrap_or(of_made);
        let gains: Vec<f64> = of_best.iter().zip(of_made).map(|(best, made)| best - made).collect();
        Price { error: Some(standard_error(&gains)), ..Price::exact(mean(of_made), best, mean(of_best)) }
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn standard_error(numbers: &[f64]) -> f64 {
    let mean = mean(numbers);
    let count = numbers.len() as f64;
    let squares: f64 = numbers.iter().map(|number| (number - mean) * (number - mean)).sum();
    (squares / (count - 1.0) / count).sqrt()
}
