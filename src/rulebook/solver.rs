//! What a game's exact solver answers.

use super::rules::Rulebook;
use crate::seat::Seat;

/// A move of a game that was played.
pub(crate) struct Turn<G: Rulebook> {
    pub before: G,
    pub choice: G::Move,
    /// Whether its price is asked for.
    pub is_wanted: bool,
}

/// A move against the best one, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Price<Move> {
    pub value: f64,
    /// The move itself, if nothing is better.
    pub best: Move,
    pub best_value: f64,
    /// The standard error of the difference, if the values are estimates.
    pub error: Option<f64>,
}

impl<Move> Price<Move> {
    pub(crate) fn exact(value: f64, best: Move, best_value: f64) -> Self {
        Self { value, best, best_value, error: None }
    }
}

/// Finds exact values with every card in sight. An answer is `None` if it is beyond the budget.
pub(crate) trait Solver<G: Rulebook> {
    /// What the side of `seat` gets, if all play their best from here.
    fn value(&mut self, position: &G, seat: Seat) -> Option<f64>;

    /// The value of each legal move, in their order, for the seat that chooses.
    fn values(&mut self, position: &G) -> Vec<Option<f64>> {
        let Some(seat) = position.chooser() else { return Vec::new() };
        legal_moves(position).into_iter().map(|choice| self.value(&after(position, choice), seat)).collect()
    }

    /// A move that keeps the position's value.
    fn best_move(&mut self, position: &G) -> Option<G::Move> {
        let seat = position.chooser()?;
        let value = self.value(position, seat)?;
        legal_moves(position)
            .into_iter()
            .find(|&choice| self.value(&after(position, choice), seat) == Some(value))
    }

    /// The prices of the wanted turns among all those of one game.
    ///
    /// It works backwards, so that each position helps with the one before, and gives up at the first that is too hard.
    fn prices(&mut self, turns: &[Turn<G>]) -> Vec<Option<Price<G::Move>>> {
        let mut prices = vec![None; turns.len()];
        for (turn, price) in turns.iter().zip(&mut prices).rev() {
            // An unwanted turn is solved too. Otherwise a filter would change which others can be.
            let Some(seat) = turn.before.chooser() else { break };
            let Some(value) = self.value(&after(&turn.before, turn.choice), seat) else { break };
            let Some(best_value) = self.value(&turn.before, seat) else { break };
            let best = if value < best_value { self.best_move(&turn.before) } else { Some(turn.choice) };
            *price = best.map(|best| Price::exact(value, best, best_value));
        }
        prices
    }
}

pub(crate) fn legal_moves<G: Rulebook>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    position.legal(&mut moves);
    moves
}

/// The position after a legal move.
pub(crate) fn after<G: Rulebook>(position: &G, choice: G::Move) -> G {
    let mut next = position.clone();
    if let Ok(event) = position.check(&position.propose(choice)) {
        next.apply_unchecked(event, |_| {});
    }
    next
}
