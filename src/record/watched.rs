//! The decisions of a record, as the audit of the play sees them.

use crate::rulebook::{Luck, Worth};
use crate::seat::Seat;

pub(crate) struct WatchedGame {
    pub moves: Vec<WatchedMove>,
    /// What luck counts, if the game has a measure of it.
    pub unit_of_luck: Option<Worth>,
    /// What a cost counts, if games can be given away.
    pub unit_of_cost: Option<Worth>,
    /// For each seat, a bit for each of its opponents.
    pub opponents: Vec<u8>,
}

pub(crate) struct WatchedMove {
    pub event: usize,
    pub chooser: Seat,
    /// The move in its notation, if it has a time.
    pub choice: String,
    pub thought: Option<Thought>,
    /// There is none for a forced move.
    pub judgement: Option<Judgement>,
}

/// How long a decision took, and how hard it was.
#[derive(Clone, Copy)]
pub(crate) struct Thought {
    pub milliseconds: i64,
    pub legal_moves: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Judgement {
    pub setting: Option<usize>,
    pub cost: f64,
    /// From 0 for the judge's own move, to 1 for one that is clearly poor.
    pub poorness: f64,
    pub luck: Option<Luck>,
}
