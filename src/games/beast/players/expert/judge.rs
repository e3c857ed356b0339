//! The judge `expert`: the player's search, with less effort unless more is asked for.

use super::outlook::WIN;
use super::tree::{REACH_OF_SOLVER, Tree, USUAL_EFFORT};
use crate::error::Result;
use crate::games::beast::players::solver::EndgameSolver;
use crate::games::beast::state::Beast;
use crate::games::beast::types::Move;
use crate::rulebook::{Advice, Evaluator, Price, Situation, Turn, legal_moves};
use crate::thinking::{MOVES_IN_A_HINT, Solver};

const REVIEW_EFFORT: u32 = 800;
/// The error of a cost, in wins. It was measured against long searches.
const DOUBT: f64 = 0.03;

/// The chance of winning, with a draw as half.
fn chance(value: i32) -> f64 {
    (f64::from(value) / f64::from(WIN) + 1.0) / 2.0
}

pub(super) struct ExpertJudge<'n> {
    tree: Tree<'n>,
    effort: u32,
}

impl<'n> ExpertJudge<'n> {
    pub(super) fn new(tree: Tree<'n>, effort: Option<u32>) -> Self {
        Self { tree, effort: effort.unwrap_or(REVIEW_EFFORT) }
    }

    /// Each legal move with its value, all from the same depth.
    fn valued(&mut self, situation: &Situation<Beast>, effort: u32) -> Option<Vec<(Move, f64)>> {
        let game = situation.view()?.masked;
        let depth = self.tree.search(&game, effort)?.depth;
        Some(
            legal_moves(&game)
                .into_iter()
                .map(|choice| (choice, chance(self.tree.value(&game, choice, depth, effort))))
                .collect(),
        )
    }

    fn price(&mut self, turn: &Turn<Beast>) -> Option<Price<Move>> {
        let game = turn.before.view().filter(|_| turn.is_wanted)?.masked;
        let best = self.tree.search(&game, self.effort)?;
        let value = if best.choice == turn.choice {
            best.value
        } else {
            self.tree.value(&game, turn.choice, best.depth, self.effort)
        };
        if value >= best.value {
            return Some(Price {
                error: Some(0.0),
                ..Price::exact(chance(value), turn.choice, chance(value))
            });
        }
        let error = DOUBT.hypot((chance(best.value) - chance(value)) / 6.0);
        Some(Price { error: Some(error), ..Price::exact(chance(value), best.choice, chance(best.value)) })
    }
}

impl Evaluator<Beast> for ExpertJudge<'_> {
    fn values(&mut self, situation: &Situation<Beast>) -> Result<Vec<Option<f64>>> {
        Ok(self.valued(situation, self.effort).into_iter().flatten().map(|(_, value)| Some(value)).collect())
    }

    /// Where the solver plays for the player, its move comes first and its values stand.
    fn advice(&mut self, situation: &Situation<Beast>) -> Result<Vec<Advice<Move>>> {
        let mut valued = self.valued(situation, USUAL_EFFORT).unwrap_or_default();
        let mut solver = EndgameSolver::new(REACH_OF_SOLVER);
        let solved = solver.best_move(situation.state);
        if solved.is_some() {
            for ((_, value), exact) in valued.iter_mut().zip(solver.values(situation.state)) {
                *value = exact.unwrap_or(*value);
            }
        }
        valued.sort_by(|one, other| {
            other.1.total_cmp(&one.1).then((Some(other.0) == solved).cmp(&(Some(one.0) == solved)))
        });
        valued.truncate(MOVES_IN_A_HINT);
        Ok(valued.into_iter().map(|(choice, value)| Advice { choice, value: Some(value) }).collect())
    }

    fn prices(&mut self, turns: &[Turn<Beast>]) -> Result<Vec<Option<Price<Move>>>> {
        Ok(turns.iter().map(|turn| self.price(turn)).collect())
    }
}
