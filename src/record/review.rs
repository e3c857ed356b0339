//! What a judge makes of a record or of a position.

use crate::rulebook::{AboutJudge, Advice, Goal, Scene, Worth};
use crate::seat::Seat;

/// An estimated cost is a mistake only beyond this many standard errors.
const NOISE: f64 = 3.0;

/// A decision and what it cost: a row of `kibitzer review --csv`. Values are for the side that made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the record's events, where the deal is 0.
    pub event: usize,
    /// The seat that the event names.
    pub seat: Seat,
    /// The seat whose player chose: the declarer, for dummy's card.
    pub chooser: Seat,
    /// The move, in the game's notation.
    pub choice: String,
    /// What the position is worth after the move, unless that is beyond the solver.
    pub value: Option<f64>,
    /// The best move, which is `choice` if nothing is better.
    pub best: Option<String>,
    /// What the position is worth after the best move.
    pub best_value: Option<f64>,
    /// The standard error of the cost. The solver has none.
    pub error: Option<f64>,
    /// The chance of winning after the move, from a judge whose values are points.
    pub win: Option<f64>,
    /// The same after the best move.
    pub best_win: Option<f64>,
    /// Whether it is a claim. Then `value` is the tricks claimed, and `best_value` those of best play.
    pub is_claim: bool,
    pub(crate) judge: AboutJudge,
    pub(crate) context: Context,
}

/// Where a decision stands in its game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Context {
    /// Its place in the steps of the record's story.
    pub step: usize,
    pub role: &'static str,
    pub stage: (u8, &'static str),
    pub on_graph: Option<GraphStep>,
    /// Every legal move with its value, if those were asked for.
    pub alternatives: Vec<(String, Option<f64>)>,
}

/// What a decision did to one line of the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GraphStep {
    pub line: &'static str,
    pub before: f64,
    pub after: f64,
}

impl ReviewedMove {
    /// `best_value` − `value`. An estimate can be a little below 0.
    pub fn cost(&self) -> Option<f64> {
        Some(self.best_value? - self.value?)
    }

    /// Whether it cost something, and for an estimate more than three times its error. A claim is never one.
    pub fn is_mistake(&self) -> bool {
        !self.is_claim && self.cost().is_some_and(|cost| cost > NOISE * self.error.unwrap_or(0.0))
    }

    pub(crate) fn is_wrong_claim(&self) -> bool {
        self.is_claim && self.value != self.best_value
    }
}

/// The judged decisions of one record.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub judge: AboutJudge,
    pub moves: Vec<ReviewedMove>,
    pub goal: Option<Goal>,
    /// The seats and players whose decisions alone were judged. If there are none, all were.
    pub only_of: Vec<String>,
}

impl Review {
    /// The last move or claim that took the goal out of reach, or put it in reach.
    pub(crate) fn turning_point(&self) -> Option<&ReviewedMove> {
        let goal = self.goal.as_ref().filter(|_| self.judge.is_exact() && self.only_of.is_empty())?.value;
        let crosses = |step: GraphStep| (step.before >= goal) != (step.after >= goal);
        self.moves.iter().rfind(|reviewed| reviewed.context.on_graph.is_some_and(crosses))
    }
}

/// The best few moves of a position, the very best first. A game without players has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hint {
    pub moves: Vec<Advice<String>>,
    /// What the values count, if a judge gave the hint.
    pub worth: Option<Worth>,
}

/// A solved position.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub judge: AboutJudge,
    pub scene: Scene,
    pub chooser: Seat,
    /// Every legal move, in their order. A value beyond the budget is `None`.
    pub values: Vec<(String, Option<f64>)>,
    /// Best play by all, as far as it is known.
    pub line: Vec<(Seat, String)>,
}
