//! A tally as JSON. Counters go by their metric's name, so the layout of cells is free to change.

use std::io::{BufRead, BufReader, Read};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::{Run, Tally};
use crate::analysis::{By, Summary};
use crate::error::{Error, Result, fail};
use crate::game::{Counters, Metric, Sums, cell};
use crate::record::Source;
use crate::registry;
use crate::words::hexadecimal;

/// The version of the format that we write, and the latest that we read.
const FORMAT: u64 = 1;
const KIND: &str = "tally";
/// No number of one game has more bits, which keeps the sums of 2⁶⁴ games inside 128.
const NUMBER_BITS: u32 = 30;

#[derive(PartialEq, Serialize, Deserialize)]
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

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRun {
    run: Run,
    /// The first and last index of each.
    ranges: Vec<(u64, u64)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGroup {
    game: String,
    rules: String,
    players: String,
    records: u64,
    counters: Vec<StoredCounter>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCounter {
    metric: String,
    key: String,
    scale: u32,
    n: u64,
    sum: i128,
    squares: u128,
}

impl Stored {
    /// Leaves the checksum out.
    fn of(Tally { summary, runs }: &Tally) -> Self {
        let groups = summary.groups.iter().map(|(group, (game, counters))| {
            let counter = |metric: Metric| {
                let (Sums { sum, squares }, n) = (counters.0[metric.cell], counters.games(metric.among));
                let Metric { name, key, scale, .. } = metric;
                StoredCounter { metric: name.to_owned(), key, scale, n, sum, squares }
            };
            StoredGroup {
                game: group.game.to_owned(),
                rules: group.rules.clone(),
                players: group.players.clone(),
                records: counters.games(cell::RECORDS),
                counters: summary.metrics(game).into_iter().map(counter).collect(),
            }
        });
        let runs = runs.iter().map(|(run, ranges)| StoredRun {
            run: run.clone(),
            ranges: ranges.iter().map(|range| range.clone().into_inner()).collect(),
        });
        Self {
            format: FORMAT,
            kind: KIND.to_owned(),
            by: summary.by.to_possible_value().map(|by| by.get_name().to_owned()),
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
        let by = self.by.as_deref().map_or(Ok(By::Nothing), |by| By::from_str(by, false));
        let mut tally = Tally::of_logs(Summary::new(by.map_err(Error::new)?));
        for group in &self.groups {
            let switches: Vec<String> = group.rules.split_terminator(';').map(str::to_owned).collect();
            let header = registry::find(&group.game)?.setup(None, &switches)?.header();
            let metrics = tally.summary.metrics(header.game);
            group.fill(&metrics, tally.summary.group(&header, group.players.clone()))?;
        }
        for StoredRun { run, ranges } in &self.runs {
            if ranges.iter().any(|(first, last)| first > last) {
                fail!("a range of indexes ends before it starts");
            }
            tally.runs.insert(run.clone(), ranges.iter().map(|&(first, last)| first..=last).collect());
        }
        // This finds all that is missing, unknown, repeated or at odds with the rest.
        if Self::of(&tally) != *self {
            fail!("its counters are not those of its games");
        }
        Ok(tally)
    }
}

impl StoredGroup {
    fn fill(&self, metrics: &[Metric], counters: &mut Counters) -> Result<()> {
        let games = |count: u64| Sums { sum: count.into(), squares: count.into() };
        counters.0[cell::RECORDS] = games(self.records);
        for (metric, stored) in metrics.iter().zip(&self.counters) {
            let largest = if metric.yes_or_no { metric.scale.into() } else { 1_i128 << NUMBER_BITS };
            let most = i128::from(stored.n) * largest;
            let least = if metric.yes_or_no { 0 } else { -most };
            if stored.n > self.records
                || !(least..=most).contains(&stored.sum)
                || stored.squares > (most * largest).unsigned_abs()
            {
                fail!("no games could give its counter of `{}`", metric.name);
            }
            counters.0[metric.among] = games(stored.n);
            counters.0[metric.cell] = Sums { sum: stored.sum, squares: stored.squares };
        }
        Ok(())
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the tally is damaged: {cause}"))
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
    if let Some(format) = label.format.and_then(|format| format.as_u64()).filter(|&format| format > FORMAT) {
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
        stored.tally().map_err(damaged)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn tally_of(game: &str) -> Tally {
        let (setup, mut tally) = (registry::find(game).unwrap().setup(None, &[]).unwrap(), Tally::default());
        tally.summary.counters(&setup.header()).merge(&setup.random_games(7, 0..=49, None).counters);
        tally.runs.insert(Run::new(&setup.header(), None), vec![0..=49]);
        tally
    }

    fn read(json: Vec<u8>) -> Result<Tally> {
        Tally::read(Source::new(Box::new(Cursor::new(json)))?)
    }

    #[test]
    fn a_tally_that_is_read_back_has_the_same_rows() {
        for game in registry::GAMES.iter() {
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

    #[test]
    fn impossible_counters_are_refused_even_with_a_right_checksum() {
        let forgeries: [fn(&mut Stored); 8] = [
            |stored| stored.groups[0].counters[0].sum = i128::MAX,
            |stored| stored.groups[0].counters[0].squares = u128::MAX,
            |stored| stored.groups[0].counters[0].n = 49,
            |stored| stored.groups[0].counters[0].scale = 0,
            |stored| stored.groups[0].counters.truncate(3),
            |stored| stored.groups[0].records = 3,
            |stored| stored.groups[0].rules = "colour=green".to_owned(),
            |stored| stored.runs[0].ranges = vec![(9, 3)],
        ];
        for forge in forgeries {
            let mut stored = Stored::of(&tally_of("beast"));
            forge(&mut stored);
            stored.checksum = Some(stored.digest());
            assert!(read(stored.json()).unwrap_err().to_string().starts_with("the tally is damaged"));
        }
    }
}
