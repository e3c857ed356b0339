//! How often the same deal is played again, and the wider intervals that this calls for.
//!
//! Games of one deal share their luck, so 300 games of 10 deals say no more about the cards than 10 games.

mod repetition;
mod seeded;
mod sketch;

pub(crate) use repetition::Repetition;
pub(crate) use seeded::SeededRanges;
pub(crate) use sketch::{DealMark, DealSketch, Origin};
