//! Statistics. This layer sees counters and rows, not games.

mod audit;
mod conditions;
mod costs;
mod duel;
mod interval;
mod per_game;
mod recurrence;
mod sprt;
mod summary;
mod tally;

pub(crate) use audit::{
    Audit, AuditedDeal, Findings, LayoutCounts, Measurement, Outcome, Test, TestedLayout, Unaudited,
};
pub(crate) use conditions::{Condition, Selection};
pub(crate) use costs::{Cost, Costly, Costs, GameCosts, PlayerCosts, millionths};
pub(crate) use duel::{DealScore, GameScore, Score, Standing};
pub(crate) use interval::Estimate;
pub(crate) use per_game::{game_columns, game_row};
pub(crate) use recurrence::{DealCounter, DealInGroup, GroupId, Recurrence};
pub(crate) use sprt::Sprt;
pub(crate) use summary::{By, Group, GroupTotals};
pub use summary::{Row, Summary};
pub(crate) use tally::{Merger, Run, Tally};
