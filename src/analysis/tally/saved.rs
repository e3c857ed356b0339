//! What a tally holds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::run::Run;
use crate::analysis::summary::{Group, Summary};
use crate::engine::registry;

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

    /// Tells each group which deals its runs took from a seed. Runs with other players may have had the same.
    pub(super) fn note_seeded_deals(&mut self) {
        for (run, ranges) in self.runs.iter().filter(|(run, _)| run.deals.is_none()) {
            let (Ok(seed), Ok(game)) = (run.seed.parse(), registry::find(&run.game)) else { continue };
            let group = Group { game: game.about().name, rules: run.rules.clone(), players: String::new() };
            let Some(totals) = self.summary.groups.get_mut(&group) else { continue };
            for range in ranges {
                totals.seeded.add(seed, range);
            }
        }
    }
}
