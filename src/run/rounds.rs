//! Where the deals of a run come from: a seed, or the records of a file.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use super::job::{Job, Status};
use crate::engine::{AnyRecord, AnySetup, Round};
use crate::error::{Error, Result, fail};
use crate::files::Inputs;
use crate::formats::{Entries, Entry};
use crate::words::counted;

/// The unusable records of `--deals` that get a message each.
const SKIPS_SHOWN: usize = 10;

/// A seed from the system, short enough for a spreadsheet to keep whole.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(0) % 10_u64.pow(15)
}

/// Up to `size` more rounds, unless there are none.
pub(super) fn next_batch(rounds: &mut dyn Iterator<Item = Round>, size: u64) -> Option<Vec<Round>> {
    let batch: Vec<Round> = rounds.take(size as usize).collect();
    (!batch.is_empty()).then_some(batch)
}

/// The deals of a run. A deal from a file has its record's place as its index.
///
/// A record without a deal to play still uses up its index, so that runs over neighbouring ranges never overlap.
pub(crate) struct Rounds<'a> {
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
    was_stopped: bool,
}

impl<'a> Rounds<'a> {
    /// The deals at `indexes` of the records of `deals`, or else of the seed.
    pub(crate) fn new(
        setup: &'a dyn AnySetup,
        deals: Option<&Inputs>,
        indexes: RangeInclusive<u64>,
        job: &Job,
    ) -> Self {
        if let Some(deals) = deals {
            job.warn_of_each(deals.warnings());
        }
        Self {
            setup,
            unplayed: indexes.clone(),
            indexes,
            records: deals.map(Entries::new),
            records_read: 0,
            taken: 0,
            skipped: Vec::new(),
            parts_of_deals: 0,
            put_back: VecDeque::new(),
            warnings: Vec::new(),
            was_stopped: false,
        }
    }

    /// Goes past the deals that an earlier run played.
    pub(crate) fn pass_over(&mut self, deals: u64) {
        if self.records.is_some() {
            self.take(deals as usize).for_each(drop);
        } else if let Some(steps) = deals.checked_sub(1) {
            self.unplayed.nth(steps as usize);
            self.taken += deals;
        }
    }

    /// Gives these rounds again, before any others.
    pub(crate) fn put_back(&mut self, rounds: impl IntoIterator<Item = Round>) {
        self.put_back.extend(rounds);
    }

    /// Forgets what was read beyond the deal at which a run stopped: how far that is depends on the threads.
    pub(crate) fn stop_at(&mut self, index: u64) {
        self.skipped.retain(|&(records_read, _)| records_read <= index);
        self.was_stopped = true;
    }

    /// The index of the last record of `--deals` that was played or skipped.
    pub(crate) fn last_record(&self) -> Option<u64> {
        self.records_read.checked_sub(1)
    }

    /// The record to take a deal from. A lesson that gives only some cards is passed over.
    fn source(&mut self, entry: Entry) -> Result<Option<Box<dyn AnyRecord>>> {
        let record = entry.judged.map_err(|unreadable| unreadable.error.at(&entry.location))?;
        if !record.deal().is_whole() {
            self.parts_of_deals += 1;
            return Ok(None);
        }
        self.setup.admits(&*record).map_err(|error| error.at(&entry.location))?;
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
    pub(crate) fn finish(&self, job: &Job) -> Result<Status> {
        job.warn_of_each(&self.warnings);
        if self.parts_of_deals > 0 {
            let records = counted(self.parts_of_deals, "record");
            job.warn(format!("left out of --deals: {records} with only a part of a deal"));
        }
        for (_, error) in self.skipped.iter().take(SKIPS_SHOWN) {
            job.report_error(error);
        }
        if self.skipped.len() > SKIPS_SHOWN {
            job.report_error("more records of --deals were skipped");
        }
        if self.taken == 0 {
            fail!(
                "--deals has no deal to play from record {} on; {} read",
                self.indexes.start(),
                counted(self.records_read, "record")
            );
        }
        let has_end = *self.indexes.end() < u64::MAX;
        let ran_out = self.records.is_some() && self.records_read <= *self.indexes.end();
        if has_end && ran_out && !self.was_stopped {
            let asked = counted(self.indexes.end() - self.indexes.start() + 1, "deal");
            let found = counted(self.records_read - self.indexes.start(), "record");
            job.warn(format!(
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
