//! Whole jobs: simulating and resuming, matches, and reading records.
//!
//! A job prints nothing and hears no signal. It reports to a [`Listener`], and ends early if its [`Job`] says so.

pub(crate) mod audit;
mod chosen;
pub(crate) mod cluster;
pub(crate) mod convert;
pub(crate) mod deal;
mod decisions;
pub(crate) mod duel;
pub(crate) mod ending;
mod games;
mod job;
pub(crate) mod league;
pub(crate) mod merge;
mod meta;
mod missing;
pub(crate) mod play;
pub(crate) mod rank;
mod reading;
pub(crate) mod report;
pub(crate) mod review;
mod rounds;
pub(crate) mod score;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod stats;
mod totals;
#[cfg(feature = "train")]
pub(crate) mod train;
pub(crate) mod trials;
pub(crate) mod verify;
pub(crate) mod watching;

pub(crate) use chosen::{Choice, Chosen, Which};
pub(crate) use games::{fill_seats, forfeit_message, log_game, refuse_humans};
pub(crate) use job::{Job, Listener, Status, Unit};
pub(crate) use meta::MetaColumns;
pub(crate) use missing::Missing;
pub(crate) use reading::Census;
pub(crate) use rounds::{Rounds, new_seed};
pub(crate) use totals::Totals;
