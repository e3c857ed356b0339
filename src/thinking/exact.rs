//! The judge `solver`, for a game whose exact search reaches only its endgames.

use crate::error::Result;
use crate::rulebook::{
    AboutJudge, Evaluator, Limit, ListedJudge, Price, Rulebook, Sight, Situation, Turn, Worth, after,
    legal_moves,
};
use crate::seat::Seat;

/// Enough for 20 cards of Dou Dizhu, and for four pieces of Beast chess.
const USUAL_NODES: u64 = 1_000_000;

/// Finds exact values with every card in sight. An answer is `None` if it would take too many positions.
pub(crate) trait Solver<G: Rulebook>: 'static {
    /// One that may visit so many positions for one value.
    fn new(nodes: u64) -> Self;

    /// 1 if the side of `seat` wins when all play their best from here, a half if it draws, and else 0.
    fn value(&mut self, position: &G, seat: Seat) -> Option<f64>;

    /// A move that keeps the position's value.
    fn best_move(&mut self, position: &G) -> Option<G::Move>;

    /// Why no number of positions would solve this one.
    fn obstacle(position: &G) -> Option<&'static str>;

    /// The value of each legal move, in their order, for the seat that chooses.
    fn values(&mut self, position: &G) -> Vec<Option<f64>> {
        let Some(seat) = position.chooser() else { return Vec::new() };
        legal_moves(position).into_iter().map(|choice| self.value(&after(position, choice), seat)).collect()
    }
}

pub(crate) const fn solver_judge<G: Rulebook, S: Solver<G>>(revision: u32) -> ListedJudge<G> {
    ListedJudge {
        about: AboutJudge {
            name: "solver",
            revision,
            sight: Sight::EveryCard,
            worth: Worth::Wins,
            limit: Some(Limit::Nodes),
        },
        make: |limits| Box::new(Exact(S::new(limits.nodes.unwrap_or(USUAL_NODES)))),
    }
}

struct Exact<S>(S);

impl<G: Rulebook, S: Solver<G>> Evaluator<G> for Exact<S> {
    fn values(&mut self, situation: &Situation<G>) -> Result<Vec<Option<f64>>> {
        Ok(self.0.values(situation.state))
    }

    fn best_move(&mut self, situation: &Situation<G>) -> Result<Option<G::Move>> {
        Ok(self.0.best_move(situation.state))
    }

    /// It works backwards, so that each position helps with the one before, and gives up at the first that is too hard.
    fn prices(&mut self, turns: &[Turn<G>]) -> Result<Vec<Option<Price<G::Move>>>> {
        let Self(solver) = self;
        let mut prices = vec![None; turns.len()];
        for (turn, price) in turns.iter().zip(&mut prices).rev() {
            // An unwanted turn is solved too. Otherwise a filter would change which others can be.
            let before = turn.before.state;
            let Some(seat) = before.chooser() else { break };
            let Some(value) = solver.value(&after(before, turn.choice), seat) else { break };
            let Some(best_value) = solver.value(before, seat) else { break };
            let best = if value < best_value { solver.best_move(before) } else { Some(turn.choice) };
            *price = best.map(|best| Price::exact(value, best, best_value));
        }
        Ok(prices)
    }

    fn obstacle(&self, state: &G) -> Option<&'static str> {
        S::obstacle(state)
    }
}
