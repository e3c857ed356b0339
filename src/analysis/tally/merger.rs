//! Adding tallies up, so that no game of a run is counted twice or missed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::run::Run;
use super::saved::Tally;
use crate::analysis::summary::{By, Summary};
use crate::error::{Result, fail};

/// Adds tallies up, and remembers which gave which indexes.
#[derive(Default)]
pub(crate) struct Merger {
    summary: Summary,
    /// The name of the first tally, which the others must be grouped like.
    first_name: Option<String>,
    records: u64,
    ranges: BTreeMap<Run, Vec<CountedRange>>,
}

/// Some indexes of a run, and the tally that counts them.
struct CountedRange {
    first: u64,
    last: u64,
    tally_name: String,
}

impl Merger {
    pub(crate) fn add(&mut self, name: &str, tally: Tally) -> Result<()> {
        self.admit_grouping(name, tally.summary.by)?;
        for (group, totals) in &tally.summary.groups {
            if let Some(ours) = self.summary.groups.get(group)
                && !ours.counters.has_room_for(&totals.counters)
            {
                fail!("{name}: the squares of the tallies' numbers add up to more than 2^127 - 1");
            }
            let Some(records) = self.records.checked_add(totals.records()) else {
                fail!("{name}: the tallies count more than 2^64 - 1 games");
            };
            self.records = records;
        }
        self.summary.merge(tally.summary);
        for (run, ranges) in tally.runs {
            let counted = self.ranges.entry(run).or_default();
            for range in ranges {
                let (first, last) = range.into_inner();
                counted.push(CountedRange { first, last, tally_name: name.to_owned() });
            }
        }
        self.summary.refuse_too_many_groups()
    }

    /// The first tally sets the grouping, and the others must have the same.
    fn admit_grouping(&mut self, name: &str, by: By) -> Result<()> {
        let Some(first_name) = &self.first_name else {
            self.first_name = Some(name.to_owned());
            self.summary.by = by;
            return Ok(());
        };
        if by != self.summary.by {
            let theirs = tell_grouping(by);
            let ours = tell_grouping(self.summary.by);
            fail!("{name} was made {theirs}, and {first_name} {ours}; they cannot be added");
        }
        Ok(())
    }

    pub(crate) fn finish(self, allow_gaps: bool) -> Result<Tally> {
        let mut runs = BTreeMap::new();
        for (run, mut counted) in self.ranges {
            counted.sort_by_key(|range| range.first);
            refuse_overlaps(&run, &counted)?;
            let ranges = join_neighbours(&counted);
            if !allow_gaps {
                refuse_gaps(&run, &ranges)?;
            }
            runs.insert(run, ranges);
        }
        Ok(Tally { summary: self.summary, runs })
    }
}

fn refuse_overlaps(run: &Run, sorted: &[CountedRange]) -> Result<()> {
    for [before, after] in sorted.array_windows() {
        if after.first <= before.last {
            let shared = tell_games(after.first, before.last.min(after.last), run);
            fail!("{} and {} overlap: both count {shared}", before.tally_name, after.tally_name);
        }
    }
    Ok(())
}

fn join_neighbours(sorted: &[CountedRange]) -> Vec<RangeInclusive<u64>> {
    let unbroken = sorted.chunk_by(|before, after| before.last + 1 == after.first);
    unbroken.map(|ranges| ranges[0].first..=ranges[ranges.len() - 1].last).collect()
}

fn refuse_gaps(run: &Run, ranges: &[RangeInclusive<u64>]) -> Result<()> {
    let [before, after, ..] = ranges else { return Ok(()) };
    let gaps = ranges.len() - 1;
    let which = if gaps > 1 { format!(", the first of {gaps}") } else { String::new() };
    let missing = tell_games(before.end() + 1, after.start() - 1, run);
    fail!("there is a gap{which}: no tally counts {missing}; --allow-gaps adds them up anyway")
}

fn tell_grouping(by: By) -> String {
    match by.name() {
        Some(name) => format!("with --by {name}"),
        None => "without --by".to_owned(),
    }
}

fn tell_games(first: u64, last: u64, run: &Run) -> String {
    let indexes = if first == last { format!("game {first}") } else { format!("games {first} to {last}") };
    format!("{indexes} of {} with seed {}", run.game, run.seed)
}
