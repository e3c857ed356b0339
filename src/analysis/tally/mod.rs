//! Exact counters that can be saved and added, with the seeded runs that they cover.

mod file;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::summary::{By, Summary};
use crate::error::{Result, fail};
use crate::record::Header;

/// All that decides the game at an index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    pub game: String,
    pub rules: String,
    /// As text, since many readers of JSON round large numbers.
    pub seed: String,
    pub players: Vec<String>,
    /// The SHA-256 of `--deals`, or [`Run::PIPED`].
    pub deals: Option<String>,
}

impl Run {
    /// Stands for deals that can be read only once.
    pub(crate) const PIPED: &str = "piped";

    pub(crate) fn new(header: &Header, deals: Option<String>) -> Self {
        Self {
            game: header.game.name.to_owned(),
            rules: header.rules_label.clone(),
            seed: header.seed.map(|seed| seed.to_string()).unwrap_or_default(),
            players: header.players.clone(),
            deals,
        }
    }

    /// Refuses a run that was found in a file, unless it is this one.
    pub(crate) fn admit(&self, found: &Self) -> Result<()> {
        let parts = |run: &Self| {
            let deals = run.deals.as_ref().map_or("the seed".to_owned(), |_| "a file".to_owned());
            [run.game.clone(), run.rules.clone(), run.seed.clone(), run.players.join(", "), deals]
        };
        let names = ["its game is", "its rules are", "its seed is", "its players are", "its deals are from"];
        for (name, (found, wanted)) in names.iter().zip(parts(found).iter().zip(parts(self))) {
            if *found != wanted {
                fail!("it is of another run: {name} `{found}`, not `{wanted}`");
            }
        }
        if found.deals != self.deals {
            fail!("it is of another run: its deals are from another file");
        }
        Ok(())
    }
}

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

/// Adds tallies up, and remembers which gave which indexes.
#[derive(Default)]
pub(crate) struct Merger {
    summary: Summary,
    /// The name of the first tally, which the others must be grouped like.
    first: Option<String>,
    records: u64,
    ranges: BTreeMap<Run, Vec<(RangeInclusive<u64>, String)>>,
}

fn grouping(by: By) -> &'static str {
    match by {
        By::Nothing => "without --by",
        By::Lineup => "with --by lineup",
        By::Player => "with --by player",
    }
}

fn games(first: u64, last: u64, run: &Run) -> String {
    let indexes = if first == last { format!("game {first}") } else { format!("games {first} to {last}") };
    format!("{indexes} of {} with seed {}", run.game, run.seed)
}

impl Merger {
    pub(crate) fn add(&mut self, name: &str, tally: Tally) -> Result<()> {
        match &self.first {
            None => (self.first, self.summary.by) = (Some(name.to_owned()), tally.summary.by),
            Some(first) if self.summary.by != tally.summary.by => fail!(
                "{name} was made {}, and {first} {}; they cannot be added",
                grouping(tally.summary.by),
                grouping(self.summary.by)
            ),
            Some(_) => {}
        }
        let mut records = tally.summary.groups.values().map(|group| group.records());
        let Some(records) = records.try_fold(self.records, u64::checked_add) else {
            fail!("{name}: the tallies count more than 2^64 - 1 games");
        };
        self.records = records;
        self.summary.merge(tally.summary);
        for (run, ranges) in tally.runs {
            let named = ranges.into_iter().map(|range| (range, name.to_owned()));
            self.ranges.entry(run).or_default().extend(named);
        }
        self.summary.refuse_too_many_groups()
    }

    pub(crate) fn finish(self, allow_gaps: bool) -> Result<Tally> {
        let mut runs = BTreeMap::new();
        for (run, mut named) in self.ranges {
            named.sort_by_key(|(range, _)| *range.start());
            if let Some([(before, one), (after, other)]) =
                named.array_windows().find(|[before, after]| after.0.start() <= before.0.end())
            {
                let shared = games(*after.start(), *before.end().min(after.end()), &run);
                fail!("{one} and {other} overlap: both count {shared}");
            }
            let stretches = named.chunk_by(|before, after| before.0.end() + 1 == *after.0.start());
            let joined: Vec<_> =
                stretches.map(|pieces| *pieces[0].0.start()..=*pieces[pieces.len() - 1].0.end()).collect();
            if let ([before, after, others @ ..], false) = (joined.as_slice(), allow_gaps) {
                let count = if others.is_empty() {
                    String::new()
                } else {
                    format!(", the first of {}", others.len() + 1)
                };
                let missing = games(before.end() + 1, after.start() - 1, &run);
                fail!("there is a gap{count}: no tally counts {missing}; --allow-gaps adds them up anyway");
            }
            runs.insert(run, joined);
        }
        Ok(Tally { summary: self.summary, runs })
    }
}
