//! The simulator and the referee, generic over the game.

mod batches;
mod erased;
mod host;
#[cfg(test)]
pub(crate) mod properties;
mod read;
mod referee;
mod replayed;
mod scan;
mod simulate;
mod table;
mod tell;
mod write;

pub(crate) use batches::{Flow, Stages, in_order};
pub(crate) use erased::{AnyGame, AnySetup, Erased, Setup};
pub(crate) use host::{AnyHost, Cast, Hosted, HumanTurn, Round};
pub(crate) use referee::Referee;
pub(crate) use replayed::{AnyRecord, Decision, Replayed};
pub(crate) use scan::AnyScanner;
pub(crate) use simulate::Batch;
pub use table::{IllegalMove, Table};
pub(crate) use write::Form;
