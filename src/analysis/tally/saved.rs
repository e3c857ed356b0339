//! What a tally holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::run::Run;
use crate::analysis::summary::Summary;

/// A summary's counters, with the seeded runs that they cover.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub summary: Summary,
    /// The indexes counted of each run, in order; no two ranges touch.
    pub runs: BTreeMap<Run, Vec<RangeInclusive<u64>>>,
}

impl Tally {
    /// A tally of logs, which may hold any games.
    pub(crate) fn of_logs(summary: Summary) -> Self {
        Self { summary, runs: BTreeMap::new() }
    }
}
