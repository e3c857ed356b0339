//! What happens in a game, and how it ends.

use std::fmt::Debug;

use crate::seat::{MOST_SEATS, Seat};

/// Something that happens between the deal and the end.
pub(crate) trait Event: Copy + Debug + PartialEq + Send + Sync {
    /// Its `type` in a log.
    fn name(&self) -> &'static str;
    /// A decision is a seat's choice. Anything else is an outcome, which follows from the rules.
    fn is_decision(&self) -> bool;
    fn seat(&self) -> Option<Seat>;
}

/// A score for each seat, and 0 for the seats that a game lacks.
pub(crate) type Scores = [i64; MOST_SEATS];

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct End {
    /// A place among the game's `REASONS`.
    pub reason: usize,
    pub scores: Scores,
}

impl End {
    /// `scores` has one for each of the game's seats.
    #[inline]
    pub(crate) fn new(reason: usize, scores: &[i64]) -> Self {
        let mut end = Self { reason, scores: Scores::default() };
        end.scores[..scores.len()].copy_from_slice(scores);
        end
    }
}
