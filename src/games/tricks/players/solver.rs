//! The judge `solver` of both bridges.

use crate::cards::Card;
use crate::error::Result;
use crate::games::tricks::double_dummy::with_solver;
use crate::games::tricks::state::Tricks;
use crate::rulebook::{AboutJudge, Evaluator, ListedJudge, Price, Rulebook, Sight, Situation, Turn, Worth};
use crate::seat::Seat;

/// The tricks that the side of `seat` takes in all.
pub(crate) fn tricks_of_side(tricks: &Tricks, seat: Seat) -> u8 {
    with_solver(&tricks.hands, |solver| solver.tricks_of_side(tricks, seat))
}

/// The lowest card with which the side to act takes `total` tricks in all.
fn move_for<G: TrickGame>(tricks: &Tricks, total: u8) -> Option<G::Move> {
    with_solver(&tricks.hands, |solver| solver.card_for(tricks, total)).map(G::move_of)
}

/// A game whose cards are played as [`Tricks`].
pub(crate) trait TrickGame: Rulebook {
    /// The play, once it has begun.
    fn play(&self) -> Option<&Tricks>;
    fn card_of(choice: Self::Move) -> Option<Card>;
    fn move_of(card: Card) -> Self::Move;
}

/// It reaches every position, and so needs no limit.
pub(crate) const TRICK_SOLVER: AboutJudge =
    AboutJudge { name: "solver", revision: 1, sight: Sight::EveryCard, worth: Worth::Tricks, limit: None };

pub(crate) const fn trick_solver<G: TrickGame>() -> ListedJudge<G> {
    ListedJudge { about: TRICK_SOLVER, make: |_| Box::new(TrickSolver) }
}

struct TrickSolver;

impl<G: TrickGame> Evaluator<G> for TrickSolver {
    fn values(&mut self, situation: &Situation<G>) -> Result<Vec<Option<f64>>> {
        let Some(tricks) = situation.state.play() else { return Ok(Vec::new()) };
        let values = with_solver(&tricks.hands, |solver| solver.values_of_cards(tricks));
        Ok(values.into_iter().map(|(_, total)| Some(total.into())).collect())
    }

    fn best_move(&mut self, situation: &Situation<G>) -> Result<Option<G::Move>> {
        let Some(tricks) = situation.state.play() else { return Ok(None) };
        Ok(move_for::<G>(tricks, tricks_of_side(tricks, tricks.turn)))
    }

    /// One pass gives all the values. Only a mistake needs a second search, for the better card.
    fn prices(&mut self, turns: &[Turn<G>]) -> Result<Vec<Option<Price<G::Move>>>> {
        let mut prices = vec![None; turns.len()];
        let Some(first) = turns.iter().position(|turn| turn.is_wanted) else { return Ok(prices) };
        let Some(start) = turns[first].before.state.play() else { return Ok(prices) };
        let cards: Vec<Card> = turns[first..].iter().filter_map(|turn| G::card_of(turn.choice)).collect();
        let values = with_solver(&start.hands, |solver| solver.values_along(start, &cards));
        for (place, (best_value, value)) in (first..).zip(values) {
            let turn = &turns[place];
            let Some(tricks) = turn.before.state.play().filter(|_| turn.is_wanted) else { continue };
            let better = (value < best_value).then(|| move_for::<G>(tricks, best_value)).flatten();
            let best = better.unwrap_or(turn.choice);
            prices[place] = Some(Price::exact(value.into(), best, best_value.into()));
        }
        Ok(prices)
    }

    fn obstacle(&self, state: &G) -> Option<&'static str> {
        state.play().is_none().then_some("the auction is not over, and only cards have values")
    }
}

impl Tricks {
    /// See [`Valued::stage`](crate::rulebook::Valued::stage).
    pub(crate) fn stage(&self) -> (u8, &'static str) {
        match self.played {
            0 => (0, "opening lead"),
            1..16 => (1, "tricks 1 to 4"),
            16..32 => (2, "tricks 5 to 8"),
            _ => (3, "tricks 9 to 13"),
        }
    }
}
