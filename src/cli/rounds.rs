//! What `simulate`, `play` and `match` share: the players' flags, the deals to play, and forfeits.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::reading::EncodingArgs;
use super::{Status, terminal};
use crate::analysis::{DealCounter, GroupId};
use crate::engine::{AnyRecord, AnySetup, FinishedGame, Form, Lineup, Round};
use crate::error::{Error, Result, fail};
use crate::files::Inputs;
use crate::formats::{Entries, Entry};
use crate::players::Spec;
use crate::words::{counted, grouped};

/// The forfeits that get a message each.
const FORFEITS_SHOWN: u64 = 20;
/// The unusable records of `--deals` that get a message each.
const SKIPS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub(super) struct RoundArgs {
    /// Take the deals of a log or a PBN or LIN file, from its record --start on, in place of shuffling
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// How long an `exec:` bot has for a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    move_time: Duration,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| Error::is_not(text, "a number of seconds above 0"))
}

impl RoundArgs {
    pub(super) fn inputs(&self) -> Inputs {
        self.encoding.inputs(self.deals.as_slice())
    }

    pub(super) fn lineup(&self, players: Vec<Spec>, seed: u64) -> Lineup {
        Lineup { players, seed, move_time: self.move_time }
    }

    pub(super) fn rounds<'a>(&self, setup: &'a dyn AnySetup, indexes: RangeInclusive<u64>) -> Rounds<'a> {
        let inputs = self.inputs();
        inputs.warnings().iter().for_each(terminal::warning);
        Rounds {
            setup,
            unplayed: indexes.clone(),
            indexes,
            records: self.deals.as_ref().map(|_| Entries::new(&inputs)),
            records_read: 0,
            taken: 0,
            skipped: Vec::new(),
            parts_of_deals: 0,
            put_back: VecDeque::new(),
            warnings: Vec::new(),
            deals: DealCounter::default(),
            was_stopped: false,
        }
    }
}

/// A player for each seat: the last one named fills the rest.
pub(super) fn fill_seats(named: &[Spec], default: Spec, seats: usize) -> Result<Vec<Spec>> {
    if named.len() > seats {
        fail!("{} players are named, but the game has {seats} seats", named.len());
    }
    Ok((0..seats).map(|seat| named.get(seat).or(named.last()).unwrap_or(&default).clone()).collect())
}

pub(super) fn refuse_humans(players: &[Spec]) -> Result<()> {
    if players.contains(&Spec::Human) {
        fail!("a `human` sits down with `kibitzer play`");
    }
    Ok(())
}

/// The deals of a run. A deal from a file has its record's place as its index.
///
/// A record without a deal to play still uses up its index, so that runs over neighbouring ranges never overlap.
pub(super) struct Rounds<'a> {
    setup: &'a dyn AnySetup,
    indexes: RangeInclusive<u64>,
    /// The indexes that are still to be dealt from the seed.
    unplayed: RangeInclusive<u64>,
    records: Option<Entries>,
    records_read: u64,
    taken: u64,
    /// The first records that gave no deal, each with the number of records read by then.
    skipped: Vec<(u64, Error)>,
    parts_of_deals: u64,
    put_back: VecDeque<Round>,
    /// The first of the reader's warnings.
    warnings: Vec<String>,
    /// The deals that were taken from the file.
    pub deals: DealCounter,
    was_stopped: bool,
}

impl Rounds<'_> {
    /// Goes past the deals that an earlier run played.
    pub(super) fn pass_over(&mut self, deals: u64) {
        if self.records.is_some() {
            (0..deals).map_while(|_| self.next()).for_each(drop);
        } else if let Some(steps) = deals.checked_sub(1) {
            self.unplayed.nth(steps as usize);
            self.taken += deals;
        }
    }

    /// Gives these rounds again, before any others.
    pub(super) fn put_back(&mut self, rounds: impl IntoIterator<Item = Round>) {
        self.put_back.extend(rounds);
    }

    /// Forgets what was read beyond the deal at which a run stopped: how far that is depends on the threads.
    pub(super) fn stop_at(&mut self, index: u64) {
        self.skipped.retain(|skipped| skipped.0 <= index);
        self.was_stopped = true;
    }

    /// The index of the last record of `--deals` that was played or skipped.
    pub(super) fn last_record(&self) -> Option<u64> {
        self.records_read.checked_sub(1)
    }

    /// The group that the games of these deals are counted in.
    pub(super) fn group(&self) -> GroupId {
        let header = self.setup.header();
        GroupId::new(header.game.name, &header.rules_label, "")
    }

    /// The record to take a deal from. A lesson that gives only some cards is passed over.
    fn source(&mut self, entry: Entry) -> Result<Option<Box<dyn AnyRecord>>> {
        let record = entry.judged.map_err(|unreadable| unreadable.error.at(&entry.location))?;
        if !record.has_whole_deal() {
            self.parts_of_deals += 1;
            return Ok(None);
        }
        self.setup.admits(&*record).map_err(|error| error.at(&entry.location))?;
        if let Some(dealt) = record.dealt() {
            self.deals.add(self.group().with(&dealt));
        }
        Ok(Some(record))
    }

    fn next_from_file(&mut self) -> Option<Round> {
        while self.records_read <= *self.indexes.end() {
            let records = self.records.as_mut()?;
            let entry = records.next();
            self.warnings.extend(records.take_warnings().iter().map(ToString::to_string));
            self.warnings.truncate(SKIPS_SHOWN);
            let index = self.records_read;
            let source = entry?.and_then(|entry| {
                self.records_read += 1;
                if self.indexes.contains(&index) { self.source(entry) } else { Ok(None) }
            });
            match source {
                Ok(Some(record)) => return Some(Round { index, source: Some(record) }),
                Err(error) if self.skipped.len() <= SKIPS_SHOWN => {
                    self.skipped.push((self.records_read, error))
                }
                Ok(None) | Err(_) => {}
            }
        }
        None
    }

    /// Reports how the reading went. It is an error if there was no deal at all.
    pub(super) fn finish(&self) -> Result<Status> {
        self.warnings.iter().for_each(terminal::warning);
        if self.parts_of_deals > 0 {
            let records = counted(self.parts_of_deals, "record");
            terminal::warning(format!("left out of --deals: {records} with only a part of a deal"));
        }
        self.skipped.iter().take(SKIPS_SHOWN).for_each(|skipped| terminal::error(&skipped.1));
        if self.skipped.len() > SKIPS_SHOWN {
            terminal::error("more records of --deals were skipped");
        }
        if self.taken == 0 {
            fail!(
                "--deals has no deal to play from record {} on; {} read",
                self.indexes.start(),
                counted(self.records_read, "record")
            );
        }
        let has_end = *self.indexes.end() < u64::MAX;
        if self.records.is_some() && has_end && self.records_read <= *self.indexes.end() && !self.was_stopped
        {
            let asked = counted(self.indexes.end() - self.indexes.start() + 1, "deal");
            let found = counted(self.records_read - self.indexes.start(), "record");
            terminal::warning(format!(
                "-n asks for {asked}, but --deals has only {found} from record {} on",
                self.indexes.start()
            ));
        }
        Ok(if self.skipped.is_empty() { Status::Fine } else { Status::Trouble })
    }
}

impl Iterator for Rounds<'_> {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        if let Some(round) = self.put_back.pop_front() {
            return Some(round);
        }
        let round = match self.records {
            Some(_) => self.next_from_file()?,
            None => Round { index: self.unplayed.next()?, source: None },
        };
        self.taken += 1;
        Some(round)
    }
}

/// The warning for a record that lost notes in order to stay readable, if it did.
pub(super) fn notes_left_out(notes: u64, place: impl Display) -> Option<String> {
    (notes > 0).then(|| {
        format!(
            "{place}: left out the last {}, since a record may not be over 16 MiB",
            counted(notes, "note")
        )
    })
}

/// Appends a game to a log, and returns any warning about that.
pub(super) fn log_game(record: &dyn AnyRecord, log: &mut Vec<u8>) -> Result<Option<String>> {
    let game = format_args!("game {}", record.index().unwrap_or(0));
    let notes = record.write_within_limit(Form::Events, log).map_err(|error| error.at(game))?;
    Ok(notes_left_out(notes, game))
}

/// The message for a game that was forfeited.
pub(super) fn forfeit_message(game: &FinishedGame) -> Option<String> {
    let ((seat, forfeit), header) = (game.forfeit.as_ref()?, game.record.header());
    Some(format!(
        "game {}: {} ({}) forfeits by {forfeit}",
        game.record.index().unwrap_or(0),
        seat.word(),
        header.player(seat.index())
    ))
}

/// Reports the forfeits of a run.
#[derive(Default)]
pub(super) struct Forfeits(pub u64);

impl Forfeits {
    pub(super) fn report(&mut self, messages: impl IntoIterator<Item = String>) {
        for message in messages {
            Status::Finding.note();
            self.0 += 1;
            if self.0 <= FORFEITS_SHOWN {
                terminal::warning(message);
            }
        }
    }

    pub(super) fn finish(&self) -> Status {
        if self.0 > FORFEITS_SHOWN {
            terminal::warning(format!("{} games were forfeited in all", grouped(self.0)));
        }
        if self.0 > 0 { Status::Finding } else { Status::Fine }
    }
}
