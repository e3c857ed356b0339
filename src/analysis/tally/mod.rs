//! Tallies: files of exact counters, which can be added up.

mod file;
mod merger;
mod run;
mod saved;
pub(super) mod stored_sketch;

pub(crate) use merger::Merger;
pub(crate) use run::Run;
pub(crate) use saved::Tally;
