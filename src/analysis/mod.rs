//! Statistics. This layer sees counters and rows, not games.

mod interval;
mod summary;

pub(crate) use interval::Estimate;
pub(crate) use summary::By;
pub use summary::{Row, Summary};
