//! What every job that reads records does: count verdicts, report bad input, and show progress.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::job::{Job, Status, Unit};
use super::meta::KeySearch;
use crate::engine::Flow;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Inputs, Output};
use crate::formats::{Entry, FileEnd, JudgedChunk, OTHER_LOGS, Warning, read_all};
use crate::record::Verdict;
use crate::words::{counted, grouped, list};

/// The unreadable records of one file that get a message each, and likewise its warnings.
const MESSAGES_PER_FILE: usize = 10;

/// How many records got each verdict.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Census {
    by_verdict: [u64; 4],
    /// Deals that were compared with their seed's.
    pub seed_checked: u64,
    /// Files that could not be read to their end, or had no record.
    pub failed_files: u64,
    /// Records that give only some hands, or only some cards of each.
    pub parts_of_deals: u64,
}

impl Census {
    pub(super) fn of_one_legal() -> Self {
        let mut census = Self::default();
        census.by_verdict[Verdict::Legal as usize] = 1;
        census
    }

    pub(crate) fn count(&self, verdict: Verdict) -> u64 {
        self.by_verdict[verdict as usize]
    }

    pub(crate) fn records(&self) -> u64 {
        self.by_verdict.iter().sum()
    }

    /// Whether there was no record at all. A slip in a name should not cost an earlier output.
    pub(crate) fn found_nothing(&self) -> bool {
        self.records() == 0
    }

    pub(crate) fn readable(&self) -> u64 {
        self.records() - self.count(Verdict::Unreadable)
    }

    /// The output, unless nothing was readable and it would replace an earlier one.
    pub(crate) fn sparing_earlier(&self, output: Option<Output>, job: &Job) -> Option<Output> {
        let output = output?;
        if self.readable() == 0 && output.would_replace() {
            job.warn(format!("no record is readable, so {} is left as it was", output.name()));
            return None;
        }
        Some(output)
    }

    /// Gives a table of these records its name, unless there were none or an earlier one is to be spared.
    pub(super) fn finish_table(&self, table: Option<Output>, job: &Job) -> Result<()> {
        if self.found_nothing() {
            return Ok(());
        }
        self.sparing_earlier(table, job).map_or(Ok(()), Output::finish)
    }

    pub(crate) fn status(&self) -> Status {
        if self.failed_files + self.count(Verdict::Unreadable) > 0 {
            Status::Trouble
        } else if self.count(Verdict::Illegal) > 0 {
            Status::Finding
        } else {
            Status::Fine
        }
    }

    /// "3 illegal and 1 unreadable", leaving out those that there are none of.
    pub(crate) fn describe(&self, verdicts: &[Verdict]) -> String {
        let present = verdicts.iter().filter(|&&verdict| self.count(verdict) > 0);
        list(present.map(|&verdict| format!("{} {verdict}", grouped(self.count(verdict)))), "and")
    }

    pub(super) fn count_in(&mut self, entry: &Entry) {
        self.by_verdict[entry.verdict() as usize] += 1;
        if let Ok(record) = &entry.judged {
            self.seed_checked += u64::from(record.deal().was_seed_checked());
            self.parts_of_deals += u64::from(!record.deal().is_whole());
        }
    }

    /// For illegal records on which a director has ruled.
    pub(super) fn count_as_legal(&mut self, records: u64) {
        self.by_verdict[Verdict::Illegal as usize] -= records;
        self.by_verdict[Verdict::Legal as usize] += records;
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (ours, theirs) in self.by_verdict.iter_mut().zip(other.by_verdict) {
            *ours += theirs;
        }
        self.seed_checked += other.seed_checked;
        self.failed_files += other.failed_files;
        self.parts_of_deals += other.parts_of_deals;
    }
}

/// The message about one unreadable record.
struct Complaint {
    error: Error,
    names_game: bool,
}

/// The messages about one file. They wait for its first readable record, since a file without one gets a single message.
#[derive(Default)]
struct Complaints {
    waiting: Vec<Complaint>,
    shown: usize,
    unreadable: u64,
    has_record: bool,
    warnings: usize,
    score_tables: u64,
}

impl Complaints {
    fn add(&mut self, messages: Vec<Complaint>, census: &Census, job: &Job) {
        self.waiting.extend(messages);
        self.waiting.truncate(MESSAGES_PER_FILE - self.shown);
        self.unreadable += census.count(Verdict::Unreadable);
        self.has_record |= census.readable() > 0;
        if self.has_record {
            self.shown += self.waiting.len();
            for complaint in self.waiting.drain(..) {
                job.report_error(complaint.error);
            }
        }
    }

    fn warn(&mut self, warnings: &[Warning], job: &Job) {
        for warning in warnings {
            self.warnings += 1;
            if self.warnings <= MESSAGES_PER_FILE {
                job.warn(warning);
            }
        }
    }

    /// Says what is left to say, and whether the file failed as a whole.
    fn close(self, end: &FileEnd, job: &Job) -> bool {
        let file = &end.file;
        let unshown = self.unreadable - self.shown as u64;
        if self.warnings > MESSAGES_PER_FILE {
            let more = counted((self.warnings - MESSAGES_PER_FILE) as u64, "more warning");
            job.warn(format!("{file}: {more}"));
        }
        if self.score_tables > 0 {
            let boards = counted(self.score_tables, "board");
            job.warn(format!(
                "{file}: passed over the `ScoreTable` of {boards}; its results are not checked or counted, but `kibitzer score` scores them"
            ));
        }
        // A banner above records that all have a fault should not hide that fault.
        let telling = self.waiting.iter().find(|complaint| complaint.names_game).or(self.waiting.first());
        match telling.map(|complaint| &complaint.error) {
            Some(first) if first.kind() == ErrorKind::StrayText => {
                job.report_error(format!(
                    "{file}: this is not a log, a move list, or a PBN or LIN file; {OTHER_LOGS}"
                ));
            }
            Some(first) if unshown > 1 => job.report_error(format!(
                "{first} (none of the file's {} can be read)",
                counted(unshown, "record")
            )),
            Some(first) => job.report_error(first),
            None if unshown > 0 => job.report_error(format!(
                "{file}: {} more unreadable; `verify --csv` lists all",
                grouped(unshown)
            )),
            None => {}
        }
        let Some(failure) = end.failure() else { return false };
        job.report_error(failure);
        true
    }
}

/// What one chunk of the input came to.
struct Surveyed<Part> {
    census: Census,
    complaints: Vec<Complaint>,
    warnings: Vec<Warning>,
    /// The boards that have a `ScoreTable`.
    score_tables: u64,
    keys: KeySearch,
    part: Part,
    end: Option<FileEnd>,
}

impl<Part> Surveyed<Part> {
    fn new(chunk: JudgedChunk, meta_keys: &[String], digest: impl Fn(Vec<Entry>) -> Part) -> Self {
        let JudgedChunk { entries, forgotten, forgotten_with_seed, warnings, end } = chunk;
        let mut census = Census { seed_checked: forgotten_with_seed, ..Census::default() };
        census.by_verdict[Verdict::Legal as usize] = forgotten;
        let mut complaints = Vec::new();
        let mut keys = KeySearch::new(meta_keys);
        for entry in &entries {
            census.count_in(entry);
            if !meta_keys.is_empty() {
                keys.look_in(entry.meta());
            }
            if let Err(unreadable) = &entry.judged
                && complaints.len() < MESSAGES_PER_FILE
            {
                let error = unreadable.error.clone().at(&entry.location);
                complaints.push(Complaint { error, names_game: unreadable.game.is_some() });
            }
        }
        let score_tables = entries.iter().filter(|entry| entry.has_score_table()).count() as u64;
        Self { census, complaints, warnings, score_tables, keys, part: digest(entries), end }
    }
}

/// Reads all the inputs. `digest` runs on the worker threads, and `deliver` gets its results in order.
/// Those of `meta_keys` that no record has get a warning.
pub(crate) fn survey<Part: Send>(
    inputs: &Inputs,
    job: &Job,
    meta_keys: &[String],
    digest: impl Fn(Vec<Entry>) -> Part + Sync,
    mut deliver: impl FnMut(Part) -> Result<()> + Send,
) -> Result<Census> {
    let progress = job.start_progress(Unit::Bytes, inputs.total_bytes());
    survey_without_progress(inputs, job, meta_keys, digest, |part| {
        deliver(part)?;
        progress.reach(inputs.reading.bytes_read.load(Ordering::Relaxed))
    })
}

pub(super) fn survey_without_progress<Part: Send>(
    inputs: &Inputs,
    job: &Job,
    meta_keys: &[String],
    digest: impl Fn(Vec<Entry>) -> Part + Sync,
    mut deliver: impl FnMut(Part) -> Result<Flow> + Send,
) -> Result<Census> {
    job.warn_of_each(inputs.warnings());
    let mut total = Census::default();
    let mut complaints = Complaints::default();
    let mut keys = KeySearch::new(meta_keys);
    let survey_chunk = |chunk| Surveyed::new(chunk, meta_keys, &digest);
    read_all(inputs, job.threads, survey_chunk, |chunk| {
        total.add(&chunk.census);
        job.listener.status(total.status());
        complaints.add(chunk.complaints, &chunk.census, job);
        complaints.warn(&chunk.warnings, job);
        // A command that rewrites the records names the table among all else that it does not keep.
        if !inputs.reading.is_for_rewriting && !inputs.reading.wants_results {
            complaints.score_tables += chunk.score_tables;
        }
        keys.merge(chunk.keys);
        let flow = deliver(chunk.part)?;
        if let Some(end) = chunk.end {
            let has_failed = std::mem::take(&mut complaints).close(&end, job);
            total.failed_files += u64::from(has_failed);
        }
        Ok(flow)
    })?;
    job.listener.missing(keys.missing(total.readable() > 0));
    Ok(total)
}
