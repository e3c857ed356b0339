//! Statistics. This layer sees counters and rows, not games.

mod audit;
mod duel;
mod interval;
mod recurrence;
mod sprt;
mod summary;

pub(crate) use audit::{Audit, Findings, Group, Sighting, Test};
pub(crate) use duel::{DealScore, GameScore, SHARES, Score, Standing};
pub(crate) use interval::Estimate;
pub(crate) use recurrence::{DealCounter, DealInGroup, GroupId, Recurrence};
pub(crate) use sprt::Sprt;
pub(crate) use summary::By;
pub use summary::{Row, Summary};
