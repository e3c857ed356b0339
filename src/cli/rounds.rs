//! What `simulate`, `play` and `match` share: the players' flags, the deals to play, and forfeits.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use super::{Status, terminal};
use crate::engine::{AnySetup, Cast, Hosted, Round};
use crate::error::{Error, Result, fail};
use crate::input::Entries;
use crate::players::Spec;
use crate::record::Inputs;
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
        Inputs::list(self.deals.as_slice())
    }

    pub(super) fn cast(&self, players: Vec<Spec>, seed: u64) -> Cast {
        Cast { players, seed, move_time: self.move_time }
    }

    pub(super) fn rounds<'a>(&self, setup: &'a dyn AnySetup, indexes: RangeInclusive<u64>) -> Rounds<'a> {
        let records = self.deals.as_ref().map(|_| Entries::new(&self.inputs()));
        Rounds {
            setup,
            to_skip: *indexes.start(),
            indexes,
            records,
            place: 0,
            skipped: Vec::new(),
            taken: 0,
            put_back: VecDeque::new(),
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
pub(super) struct Rounds<'a> {
    setup: &'a dyn AnySetup,
    indexes: RangeInclusive<u64>,
    records: Option<Entries>,
    to_skip: u64,
    /// The number of records read.
    place: u64,
    taken: u64,
    /// The first records that gave no deal, each with the number of records read by then.
    skipped: Vec<(u64, Error)>,
    put_back: VecDeque<Round>,
}

impl Rounds<'_> {
    /// Goes past the deals that an earlier run played.
    pub(super) fn pass_over(&mut self, deals: u64) {
        if self.records.is_some() {
            (0..deals).map_while(|_| self.next()).for_each(drop);
        } else if let Some(steps) = deals.checked_sub(1) {
            self.indexes.nth(steps as usize);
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
    }

    /// Reports how the reading went. It is an error if there was no deal at all.
    pub(super) fn finish(&self) -> Result<Status> {
        self.skipped.iter().take(SKIPS_SHOWN).for_each(|skipped| terminal::error(&skipped.1));
        if self.skipped.len() > SKIPS_SHOWN {
            terminal::error("more records of --deals were skipped");
        }
        if self.taken == 0 {
            fail!(
                "--deals has no deal to play from record {} on; {} read",
                self.to_skip,
                counted(self.place, "record")
            );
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
        let index = self.indexes.next()?;
        let Some(records) = &mut self.records else {
            self.taken += 1;
            return Some(Round { index, source: None });
        };
        for entry in records {
            self.place += u64::from(entry.is_ok());
            if entry.is_ok() && self.place <= self.to_skip {
                continue;
            }
            let usable = entry.and_then(|entry| {
                let record = entry.judged.map_err(|unreadable| unreadable.error);
                record
                    .and_then(|record| self.setup.admits(&*record).map(|()| record))
                    .map_err(|error| error.at(entry.location))
            });
            match usable {
                Ok(record) => {
                    self.taken += 1;
                    return Some(Round { index: self.place - 1, source: Some(record) });
                }
                Err(error) if self.skipped.len() <= SKIPS_SHOWN => self.skipped.push((self.place, error)),
                Err(_) => {}
            }
        }
        None
    }
}

/// The message for a game that was forfeited.
pub(super) fn forfeit_message(game: &Hosted) -> Option<String> {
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
