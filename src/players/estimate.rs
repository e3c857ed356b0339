//! The judge `search`: what a move is worth, as far as its seat could know.

use super::halving::best_by_halving;
use crate::chance::{Chance, Rng};
use crate::rulebook::{Playable, Price, View, after, led_by};

/// With fewer playouts, a standard error says little.
pub(crate) const LEAST_EFFORT: u32 = 100;

/// The chance of an estimate comes from the number of moves so far, which every seat knows.
const SEED_OF_PICKING: u64 = 1;
const SEED_OF_PRICING: u64 = 2;

/// Estimates the moves of one decision.
pub(crate) struct Estimator<'a, G: Playable> {
    pub view: View<'a, G>,
    pub effort: u32,
}

impl<G: Playable> Estimator<'_, G> {
    fn rng(&self, seed: u64) -> Rng {
        Chance::new(seed, self.view.history.len() as u64).for_seat(self.view.seat.index())
    }

    /// What a move came to in each of some guesses at the hidden cards. Every move meets the same guesses.
    fn results(&self, moves: &[G::Move]) -> Vec<Vec<f64>> {
        let mut rng = self.rng(SEED_OF_PRICING);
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

    pub(crate) fn values(&self, moves: &[G::Move]) -> Vec<f64> {
        self.results(moves).iter().map(|results| mean(results)).collect()
    }

    /// The best move is picked on other playouts than those that price it. Otherwise its luck would count as merit.
    pub(crate) fn price(&self, made: G::Move, legal: &[G::Move]) -> Price<G::Move> {
        let candidates = led_by(Some(made), G::shortlist(&self.view, legal));
        let halves = |game: G, luck: &mut Rng| (2.0 * game.play_out(self.view.seat, luck)) as i64;
        let effort = self.effort as usize / 2;
        let picked = best_by_halving(
            candidates,
            effort,
            &mut self.rng(SEED_OF_PICKING),
            G::sampler(&self.view),
            halves,
        );
        let best = picked.unwrap_or(made);

        let results = self.results(&led_by(Some(made), [best]));
        let of_made = &results[0];
        let of_best = results.last().unwrap_or(of_made);
        let gains: Vec<f64> = of_best.iter().zip(of_made).map(|(best, made)| best - made).collect();
        Price { value: mean(of_made), best, best_value: mean(of_best), error: Some(standard_error(&gains)) }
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
