//! A tally as JSON. Counters go by their metric's name, so the layout of cells is free to change.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::run::Run;
use super::saved::Tally;
use super::stored_sketch::StoredSketch;
use crate::analysis::summary::{By, Group, GroupTotals, Summary};
use crate::engine::registry;
use crate::error::{Error, Result, excerpt, fail};
use crate::files::Source;
use crate::record::Header;
use crate::rulebook::{Counters, Metric, Sums, cell};
use crate::words::{hexadecimal, printable};

/// The version of the format that we write, and the latest that we read.
const FORMAT: u64 = 1;
const KIND: &str = "tally";
/// No number of one game has more bits, its scale included, which keeps the sums of 2⁶⁴ games inside 128.
/// Their squares may not fit, so [`Counters::has_room_for`] is asked before tallies are added.
const NUMBER_BITS: u32 = 53;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u64,
    kind: String,
    by: Option<String>,
    runs: Vec<StoredRun>,
    groups: Vec<StoredGroup>,
    /// The SHA-256 of the compact JSON of the other fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRun {
    run: Run,
    /// The first and last index of each.
    ranges: Vec<(u64, u64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGroup {
    game: String,
    rules: String,
    players: String,
    records: u64,
    counters: Vec<StoredCounter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deals: Option<StoredSketch>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCounter {
    metric: String,
    key: String,
    scale: u32,
    n: u64,
    sum: i128,
    squares: u128,
    /// The games that are not in `n` because they were saved before this metric existed.
    #[serde(default, skip_serializing_if = "is_zero")]
    unmeasured: u64,
}

fn is_zero(games: &u64) -> bool {
    *games == 0
}

impl Stored {
    /// Leaves the checksum out.
    fn of(Tally { summary, runs }: &Tally) -> Self {
        let groups = summary.groups.iter().map(|(group, totals)| StoredGroup::of(summary, group, totals));
        let runs = runs.iter().map(|(run, ranges)| StoredRun {
            run: run.clone(),
            ranges: ranges.iter().map(|range| range.clone().into_inner()).collect(),
        });
        Self {
            format: FORMAT,
            kind: KIND.to_owned(),
            by: summary.by.name().map(str::to_owned),
            runs: runs.collect(),
            groups: groups.collect(),
            checksum: None,
        }
    }

    fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("strings and integers can always be written")
    }

    fn digest(&self) -> String {
        hexadecimal(&Sha256::digest(self.json()))
    }

    fn tally(&self) -> Result<Tally> {
        if self.format != FORMAT {
            return Err(damaged(format!("there is no format {}", self.format)));
        }
        let mut tally = Tally { summary: self.summary()?.with_names_trimmed(), runs: self.runs()? };
        tally.note_seeded_deals();
        Ok(tally)
    }

    fn grouping(&self) -> Result<By> {
        let Some(name) = &self.by else { return Ok(By::Nothing) };
        By::named(name).ok_or_else(|| damaged(format!("there is no --by {}", printable(&excerpt(name)))))
    }

    fn summary(&self) -> Result<Summary> {
        let mut summary = Summary::new(self.grouping()?);
        for group in &self.groups {
            let header = header_of(&group.game, &group.rules)?;
            let metrics = summary.metrics(header.game, header.seats);
            let groups_before = summary.groups.len();
            let sketch_size = summary.by.sketch_size();
            let totals = summary.group(&header, group.players.clone());
            group.fill(&metrics, &mut totals.counters)?;
            if let Some(stored) = &group.deals {
                let sketch = stored.sketch(sketch_size).filter(|sketch| sketch.games() <= group.records);
                totals.sketch =
                    sketch.ok_or_else(|| damaged("no games could give its sketch of the deals"))?;
            }
            if summary.groups.len() == groups_before {
                return Err(damaged("it has a group twice"));
            }
        }
        Ok(summary)
    }

    fn runs(&self) -> Result<BTreeMap<Run, Vec<RangeInclusive<u64>>>> {
        let mut runs = BTreeMap::new();
        for StoredRun { run, ranges } in &self.runs {
            if ranges.iter().any(|(first, last)| first > last) {
                return Err(damaged("a range of indexes ends before it starts"));
            }
            let rules = header_of(&run.game, &run.rules)?.rules_label.to_string();
            let ranges = ranges.iter().map(|&(first, last)| first..=last).collect();
            if runs.insert(Run { rules, ..run.clone() }, ranges).is_some() {
                return Err(damaged("it has a run twice"));
            }
        }
        Ok(runs)
    }
}

/// The header of a stored game and rules. A switch that `rules` lacks has its default.
fn header_of(game: &str, rules: &str) -> Result<Header> {
    let switches: Vec<String> = rules.split_terminator(';').map(str::to_owned).collect();
    let setup = registry::find(game).and_then(|game| game.setup(None, &switches)).map_err(too_new)?;
    let header = setup.header();
    let holds = |switch: &String| header.rules_label.split(';').any(|setting| setting == switch);
    if header.game.name != game || !switches.iter().all(holds) {
        return Err(damaged("a game or its rules are not as kibitzer writes them"));
    }
    Ok(header)
}

impl StoredGroup {
    fn of(summary: &Summary, group: &Group, totals: &GroupTotals) -> Self {
        let metrics = summary.metrics(totals.game, totals.seats);
        let mut counters: Vec<_> =
            metrics.iter().map(|metric| StoredCounter::of(metric, &totals.counters)).collect();
        // A metric that is newer than all the games stays out, so an older tally keeps its bytes.
        counters.retain(|counter| counter.n > 0 || counter.unmeasured == 0);
        Self {
            game: group.game.to_owned(),
            rules: group.rules.clone(),
            players: group.players.clone(),
            records: totals.records(),
            counters,
            deals: StoredSketch::of(&totals.sketch),
        }
    }

    fn fill(&self, metrics: &[Metric], counters: &mut Counters) -> Result<()> {
        let games = |count: u64| Sums { sum: count.into(), squares: count.into() };
        let mut found = BTreeMap::new();
        for stored in &self.counters {
            let Some(metric) = metrics.iter().find(|metric| stored.is_of(metric)) else {
                return Err(too_new(format!("unknown metric `{}` of {}", stored.name(), self.game)));
            };
            if !stored.is_possible(metric, self.records) {
                return Err(damaged(format!("no games could give its counter of `{}`", stored.name())));
            }
            if found.insert(metric.cell, stored).is_some() {
                return Err(damaged(format!("it has the counter of `{}` twice", stored.name())));
            }
            counters.cells[metric.among] = games(stored.n + stored.unmeasured);
            counters.cells[metric.cell] = Sums { sum: stored.sum, squares: stored.squares };
        }
        counters.cells[cell::RECORDS] = games(self.records);

        // Only now is it known how many games each metric is among, since several may share that count.
        for metric in metrics {
            let among = counters.games(metric.among);
            let unmeasured = match found.get(&metric.cell) {
                None => among,
                Some(stored) if stored.n + stored.unmeasured == among => stored.unmeasured,
                Some(_) => return Err(damaged("its counters are not those of its games")),
            };
            if unmeasured > 0 {
                counters.set_unmeasured(metric.cell, unmeasured);
            }
        }
        Ok(())
    }
}

impl StoredCounter {
    fn of(metric: &Metric, counters: &Counters) -> Self {
        let Sums { sum, squares } = counters.cells[metric.cell];
        Self {
            metric: metric.topic.name.to_owned(),
            key: metric.key.clone(),
            scale: metric.scale,
            n: metric.games(counters),
            sum,
            squares,
            unmeasured: counters.unmeasured(metric.cell),
        }
    }

    fn is_of(&self, metric: &Metric) -> bool {
        self.metric == metric.topic.name && self.key == metric.key
    }

    /// Its metric and key, for a message.
    fn name(&self) -> String {
        printable(&excerpt(format!("{} {}", self.metric, self.key).trim_end()))
    }

    /// Whether a group of so many records could give this counter.
    fn is_possible(&self, metric: &Metric, records: u64) -> bool {
        let largest = if metric.yes_or_no { metric.scale.into() } else { 1_i128 << NUMBER_BITS };
        let most = i128::from(self.n) * largest;
        let least = if metric.yes_or_no { 0 } else { -most };
        self.scale == metric.scale
            && self.n.checked_add(self.unmeasured).is_some_and(|games| games <= records)
            && (least..=most).contains(&self.sum)
            && self.squares <= most.saturating_mul(largest).unsigned_abs()
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the tally is damaged: {cause}"))
}

/// A name that we do not know, under a checksum that is right, is no damage.
fn too_new(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the tally seems to be from a later version of kibitzer: {cause}"))
}

/// Reads no further than the first JSON value unless it is a tally, since a log given by mistake may be huge.
fn parse(stream: impl Read) -> Result<Stored> {
    #[derive(Deserialize)]
    struct Label {
        format: Option<Value>,
        kind: Option<Value>,
    }
    const FOREIGN: &str = "this is not a tally; `simulate` and `stats` write one with --tally";

    let mut stream = BufReader::new(stream);
    match stream.fill_buf()?.trim_ascii_start() {
        [] => fail!("the file is empty"),
        [b'{', ..] => {}
        _ => fail!("{FOREIGN}"),
    }
    let mut reader = serde_json::Deserializer::from_reader(stream);
    let text = Box::<RawValue>::deserialize(&mut reader).map_err(damaged)?;
    let label: Label = serde_json::from_str(text.get()).map_err(damaged)?;
    if label.kind.is_none_or(|kind| kind != KIND) {
        fail!("{FOREIGN}");
    }
    if let Some(format) = label.format.as_ref().and_then(Value::as_u64)
        && format > FORMAT
    {
        fail!("the tally has format {format}, and this version of kibitzer reads only format {FORMAT}");
    }
    reader.end().map_err(damaged)?;
    serde_json::from_str(text.get()).map_err(damaged)
}

impl Tally {
    /// One line of JSON. The same games give the same bytes, however they were split.
    pub(crate) fn json(&self) -> Vec<u8> {
        let mut stored = Stored::of(self);
        stored.checksum = Some(stored.digest());
        [stored.json().as_slice(), b"\n"].concat()
    }

    pub(crate) fn read(source: Source) -> Result<Self> {
        let mut stored = parse(source.stream)?;
        if stored.checksum.take().is_none_or(|checksum| checksum != stored.digest()) {
            return Err(damaged("its content does not match its checksum"));
        }
        stored.tally()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn tally_of(game: &str) -> Tally {
        let setup = registry::find(game).unwrap().setup(None, &[]).unwrap();
        let mut tally = Tally::default();
        tally.summary.totals(&setup.header()).counters.merge(&setup.random_games(7, 0..=49, None).counters);
        tally.runs.insert(Run::new(&setup.header(), None), vec![0..=49]);
        tally
    }

    fn read(json: Vec<u8>) -> Result<Tally> {
        Tally::read(Source::new(Box::new(Cursor::new(json)))?)
    }

    #[test]
    fn a_tally_that_is_read_back_has_the_same_rows() {
        for game in registry::games() {
            let tally = tally_of(game.about().name);
            let again = read(tally.json()).unwrap();
            assert!(again.summary.rows().eq(tally.summary.rows()));
            assert_eq!(again.runs, tally.runs);
        }
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let json = tally_of("beast").json().trim_ascii_end().to_vec();
        for place in 0..json.len() {
            let mut flipped = json.clone();
            flipped[place] ^= 1 << (place % 8);
            assert!(read(flipped).is_err() && read(json[..place].to_vec()).is_err(), "byte {place}");
        }
    }

    /// Otherwise a tally that lacks one metric could give it the numbers of another.
    #[test]
    fn every_metric_has_a_name_and_a_cell_of_its_own() {
        for game in registry::games() {
            let metrics = (game.about().metrics)(game.about().seats);
            for (place, metric) in metrics.iter().enumerate() {
                for other in &metrics[..place] {
                    assert_ne!((metric.topic.name, &metric.key), (other.topic.name, &other.key));
                    assert_ne!(metric.cell, other.cell, "{metric:?}");
                }
                assert!(metrics.iter().all(|other| other.among != metric.cell), "{metric:?}");
            }
        }
    }

    #[test]
    fn a_tally_without_any_one_counter_loses_only_that_row() {
        for game in registry::games() {
            let tally = tally_of(game.about().name);
            for place in 0..Stored::of(&tally).groups[0].counters.len() {
                let mut stored = Stored::of(&tally);
                let lost = stored.groups[0].counters.remove(place);
                let others =
                    tally.summary.rows().filter(|row| row.metric != lost.metric || row.key != lost.key);
                assert!(stored.tally().unwrap().summary.rows().eq(others), "{}", lost.name());
            }
        }
    }

    #[test]
    fn impossible_counters_are_refused_even_with_a_right_checksum() {
        fn fresh() -> Stored {
            Stored::of(&tally_of("beast"))
        }
        let forgeries: [fn(&mut Stored); 14] = [
            |stored| stored.groups[0].counters[0].sum = i128::MAX,
            |stored| stored.groups[0].counters[0].squares = u128::MAX,
            |stored| stored.groups[0].counters[0].n = 49,
            |stored| stored.groups[0].counters[0].scale = 0,
            |stored| stored.groups[0].counters[0].unmeasured = 1,
            |stored| stored.groups[0].counters[0].unmeasured = u64::MAX,
            |stored| stored.groups[0].counters.append(&mut fresh().groups[0].counters),
            |stored| stored.groups.append(&mut fresh().groups),
            |stored| stored.runs.append(&mut fresh().runs),
            |stored| stored.format = 0,
            |stored| stored.groups[0].records = 51,
            |stored| stored.groups[0].records = 3,
            |stored| stored.groups[0].rules = "sacrifice=true;sacrifice=false".to_owned(),
            |stored| stored.runs[0].ranges = vec![(9, 3)],
        ];
        for forge in forgeries {
            let mut stored = fresh();
            forge(&mut stored);
            stored.checksum = Some(stored.digest());
            assert!(read(stored.json()).unwrap_err().to_string().starts_with("the tally is damaged"));
        }
    }
}
