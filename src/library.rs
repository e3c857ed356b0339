//! The public face of reading, verifying, simulating and tallying.

use std::io;
use std::ops::Range;
use std::path::Path;

use crate::analysis::{GameScore, Score, Summary};
use crate::chance::Chance;
use crate::engine::{AnySetup, Setup, Table};
use crate::error::Error;
use crate::game::{About, Playable, Rule, Seating};
use crate::input::{Entries, JsonReader, Judged};
use crate::players::Player;
use crate::record::{Fault, Inputs, Verdict};

/// A record that the referee has judged. One that cannot be read is a record too, with that verdict.
#[derive(Debug)]
pub struct Record {
    judged: Judged,
    line: u64,
}

impl Record {
    /// The referee's judgement.
    pub fn verdict(&self) -> Verdict {
        self.judged.as_ref().map_or(Verdict::Unreadable, |record| record.close().verdict())
    }

    /// The game's name, if the record gets as far as naming one.
    pub fn game(&self) -> Option<&'static str> {
        self.judged
            .as_ref()
            .map_or_else(|unreadable| unreadable.game, |record| Some(record.header().game))
            .map(|game| game.name)
    }

    /// The line of its file on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn fault(&self) -> Option<&Fault> {
        self.judged.as_ref().ok()?.close().fault()
    }

    /// The first rule that an illegal record breaks.
    pub fn rule(&self) -> Option<Rule> {
        self.fault().map(|fault| fault.rule)
    }

    /// Where an illegal record breaks it: a place in `events`, or in `moves`, where the deal is -1.
    pub fn event(&self) -> Option<i64> {
        self.fault().map(|fault| fault.event)
    }

    /// Why the record is illegal or unreadable, in a sentence whose wording may change.
    pub fn message(&self) -> Option<String> {
        self.fault()
            .map(|fault| fault.message.clone())
            .or_else(|| Some(self.judged.as_ref().err()?.error.to_string()))
    }

    /// Each seat's score in a legal record, in the order of [`Game::SEATS`](crate::Game::SEATS).
    pub fn scores(&self) -> Option<Vec<i64>> {
        let record = self.judged.as_ref().ok()?;
        Some(record.close().end()?.scores[..record.header().game.seats.len()].to_vec())
    }
}

/// Judges one JSON record, of events or of moves.
pub fn verify(json: impl AsRef<[u8]>) -> Record {
    Record { judged: JsonReader::default().one(json.as_ref()), line: 1 }
}

/// Judges the records of a file or folder, in any format that the commands read, one at a time.
///
/// A file that cannot be read to its end, or has no record, gives an error after the records that it has.
pub fn read(path: impl AsRef<Path>) -> impl Iterator<Item = Result<Record, Error>> + Send {
    let entries = Entries::new(&Inputs::list(&[path.as_ref().to_owned()]));
    entries.map(|entry| entry.map(|entry| Record { judged: entry.judged, line: entry.location.line }))
}

/// Plays the games `indexes` of `seed` with `random` in every seat, on the calling thread.
///
/// To use more threads, give each a part of the range and [`merge`](Summary::merge) the results.
pub fn simulate<G: Playable>(rules: G::Rules, seed: u64, indexes: Range<u64>) -> Summary {
    let (setup, mut summary) = (Setup::<G> { rules }, Summary::default());
    if !indexes.is_empty() {
        let batch = setup.random_games(seed, indexes.start..=indexes.end - 1, None);
        summary.counters(&setup.header()).merge(&batch.counters);
    }
    summary
}

/// How player A did in a match, with the columns of `kibitzer match --csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The deals played.
    pub deals: u64,
    /// The games played: each deal is played from both sides.
    pub games: u64,
    /// The games that either player forfeited.
    pub forfeits: u64,
    /// A's share of the wins, with a tie as half of one. It is not a number if there were no deals.
    pub win_rate: f64,
    /// Its 95% interval, from two deals on.
    pub win_interval: Option<(f64, f64)>,
    /// A's mean points, over the deals without a forfeit.
    pub points: Option<f64>,
    /// Their 95% interval.
    pub points_interval: Option<(f64, f64)>,
}

/// Plays the deals `indexes` of `seed` from both sides, as `kibitzer match` does, on the calling thread.
pub fn duel<G: Playable>(
    rules: G::Rules,
    seed: u64,
    indexes: Range<u64>,
    a: &mut dyn Player<G>,
    b: &mut dyn Player<G>,
) -> MatchResult {
    let (game, mut score) = (About::of::<G>(), Score::default());
    for index in indexes {
        let play = |seating: Seating| {
            let outcome = Table::<G>::deal(rules, seed, index)
                .play_out(|table, seat| if seating.is_a(seat) { table.ask(a) } else { table.ask(b) });
            GameScore::new(game, seating, outcome)
        };
        let deal = G::deal(index, &mut Chance::new(seed, index).for_deal());
        score.add(game, &G::seatings(&rules, &deal).into_iter().map(play).collect::<Vec<_>>());
    }
    let (rate, points) = (score.overall.win_rate(), score.overall.points());
    MatchResult {
        deals: score.overall.deals(),
        games: score.games,
        forfeits: score.forfeits.iter().sum(),
        win_rate: rate.mean,
        win_interval: rate.interval,
        points: points.map(|points| points.mean),
        points_interval: points.and_then(|points| points.interval),
    }
}

impl Summary {
    /// Counts a record if it is legal or partial, and says whether it did.
    pub fn add(&mut self, record: &Record) -> bool {
        let sound = record.judged.as_ref().ok().filter(|record| record.close().fault().is_none());
        sound.inspect(|record| record.tally(self.counters(record.header()))).is_some()
    }

    /// Writes the table that `--csv` writes.
    ///
    /// # Errors
    /// If `writer` fails.
    pub fn write_csv(&self, mut writer: impl io::Write) -> io::Result<()> {
        crate::render::csv::summary_lines(self).try_for_each(|lines| writer.write_all(&lines))
    }
}
