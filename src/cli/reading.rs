//! What every command that reads records does: count verdicts, report bad input, and show progress.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use encoding_rs::Encoding;

use super::Status;
use super::meta::KeySearch;
use super::terminal::{self, Progress};
use crate::engine::Flow;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Inputs, Output};
use crate::formats::{Entry, FileEnd, JudgedChunk, Warning, read_all};
use crate::record::{OTHER_LOGS, Verdict};
use crate::words::{counted, grouped, list};

/// The unreadable records of one file that get a message each, and likewise its warnings.
const MESSAGES_PER_FILE: usize = 10;

#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// Logs, move lists, PBN or LIN files, plain or compressed, or folders of them; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

#[derive(clap::Args)]
pub(super) struct EncodingArgs {
    /// The encoding of the input, such as windows-1250, gbk or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    match Encoding::for_label(label.as_bytes()) {
        Some(encoding) if encoding == encoding_rs::REPLACEMENT => {
            Err(Error::new("this encoding cannot be read; convert the file to UTF-8 first, as `iconv` does"))
        }
        Some(encoding) => Ok(encoding),
        None => Err(Error::is_not(label, "the label of an encoding, such as windows-1250, gbk or shift_jis")),
    }
}

impl EncodingArgs {
    pub(super) fn inputs(&self, names: &[PathBuf]) -> Inputs {
        let mut inputs = Inputs::list(names);
        inputs.reading.encoding = self.encoding;
        inputs
    }
}

impl FileArgs {
    pub(super) fn inputs(&self) -> Inputs {
        self.encoding.inputs(&self.files)
    }
}

/// How many records got each verdict.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    by_verdict: [u64; 4],
    /// Deals that were compared with their seed's.
    pub seed_checked: u64,
    /// Files that could not be read to their end, or had no record.
    pub failed_files: u64,
    /// Records that give only some hands, or only some cards of each.
    pub parts_of_deals: u64,
}

impl Census {
    pub(super) fn count(&self, verdict: Verdict) -> u64 {
        self.by_verdict[verdict as usize]
    }

    pub(super) fn records(&self) -> u64 {
        self.by_verdict.iter().sum()
    }

    /// Whether there was no record at all. A slip in a name should not cost an earlier output.
    pub(super) fn found_nothing(&self) -> bool {
        self.records() == 0
    }

    pub(super) fn readable(&self) -> u64 {
        self.records() - self.count(Verdict::Unreadable)
    }

    /// The output, unless nothing was readable and it would replace an earlier one.
    pub(super) fn sparing_earlier(&self, output: Option<Output>) -> Option<Output> {
        let output = output?;
        if self.readable() == 0 && output.would_replace() {
            terminal::warning(format!("no record is readable, so {} is left as it was", output.name()));
            return None;
        }
        Some(output)
    }

    pub(super) fn report_parts_of_deals(&self, left_out_of: &str) {
        if self.parts_of_deals > 0 {
            let records = counted(self.parts_of_deals, "record");
            terminal::warning(format!("left out of {left_out_of}: {records} with only a part of a deal"));
        }
    }

    pub(super) fn status(&self) -> Status {
        if self.failed_files + self.count(Verdict::Unreadable) > 0 {
            Status::Trouble
        } else if self.count(Verdict::Illegal) > 0 {
            Status::Finding
        } else {
            Status::Fine
        }
    }

    /// "3 illegal and 1 unreadable", leaving out those that there are none of.
    pub(super) fn describe(&self, verdicts: &[Verdict]) -> String {
        let present = verdicts.iter().filter(|&&verdict| self.count(verdict) > 0);
        list(present.map(|&verdict| format!("{} {verdict}", grouped(self.count(verdict)))), "and")
    }

    /// Says how many records a command could not use, if there were any.
    pub(super) fn report_left_out(&self) {
        let left_out = self.describe(&[Verdict::Illegal, Verdict::Unreadable]);
        // Input without one readable record has had its single message.
        if !left_out.is_empty() && self.readable() > 0 {
            let of = counted(self.records(), "record");
            terminal::warning(format!("left out {left_out} of {of}; `kibitzer verify` says why"));
        }
    }

    fn add(&mut self, other: &Self) {
        self.by_verdict.iter_mut().zip(other.by_verdict).for_each(|(ours, theirs)| *ours += theirs);
        self.seed_checked += other.seed_checked;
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
}

impl Complaints {
    fn add(&mut self, messages: Vec<Complaint>, census: &Census) {
        self.waiting.extend(messages);
        self.waiting.truncate(MESSAGES_PER_FILE - self.shown);
        self.unreadable += census.count(Verdict::Unreadable);
        self.has_record |= census.readable() > 0;
        if self.has_record {
            self.shown += self.waiting.len();
            self.waiting.drain(..).for_each(|complaint| terminal::error(complaint.error));
        }
    }

    fn warn(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            self.warnings += 1;
            if self.warnings <= MESSAGES_PER_FILE {
                terminal::warning(warning);
            }
        }
    }

    /// Says what is left to say, and whether the file failed as a whole.
    fn close(self, end: &FileEnd) -> bool {
        let (file, unshown) = (&end.file, self.unreadable - self.shown as u64);
        if self.warnings > MESSAGES_PER_FILE {
            let more = counted((self.warnings - MESSAGES_PER_FILE) as u64, "more warning");
            terminal::warning(format!("{file}: {more}"));
        }
        // A banner above records that all have a fault should not hide that fault.
        let telling = self.waiting.iter().find(|complaint| complaint.names_game).or(self.waiting.first());
        match telling.map(|complaint| &complaint.error) {
            Some(first) if first.kind() == ErrorKind::StrayText => {
                terminal::error(format!(
                    "{file}: this is not a log, a move list, or a PBN or LIN file; {OTHER_LOGS}"
                ));
            }
            Some(first) if unshown > 1 => terminal::error(format!(
                "{first} (none of the file's {} can be read)",
                counted(unshown, "record")
            )),
            Some(first) => terminal::error(first),
            None if unshown > 0 => terminal::error(format!(
                "{file}: {} more unreadable; `verify --csv` lists all",
                grouped(unshown)
            )),
            None => {}
        }
        end.failure().inspect(|error| terminal::error(error)).is_some()
    }
}

/// What one stretch of the input came to.
struct Surveyed<Part> {
    census: Census,
    complaints: Vec<Complaint>,
    warnings: Vec<Warning>,
    keys: KeySearch,
    part: Part,
    end: Option<FileEnd>,
}

/// Reads all the inputs. `digest` runs on the worker threads, and `deliver` gets its results in order.
/// Those of `meta_keys` that no record has get a warning.
pub(super) fn survey<Part: Send>(
    inputs: &Inputs,
    jobs: usize,
    meta_keys: &[String],
    digest: impl Fn(Vec<Entry>) -> Part + Sync,
    mut deliver: impl FnMut(Part) -> Result<()> + Send,
) -> Result<Census> {
    inputs.warnings().iter().for_each(terminal::warning);
    let mut total = Census::default();
    let mut complaints = Complaints::default();
    let mut keys = KeySearch::new(meta_keys);
    let mut progress = Progress::of_bytes(inputs.total_bytes());
    let count_and_digest = |JudgedChunk { entries, warnings, end }| {
        let mut census = Census::default();
        let mut complaints = Vec::new();
        let mut keys = KeySearch::new(meta_keys);
        for entry in &entries {
            census.by_verdict[entry.verdict() as usize] += 1;
            if !meta_keys.is_empty() {
                keys.look_in(entry.meta());
            }
            match &entry.judged {
                Ok(record) => {
                    census.seed_checked += u64::from(record.was_seed_checked());
                    census.parts_of_deals += u64::from(!record.has_whole_deal());
                }
                Err(unreadable) if complaints.len() < MESSAGES_PER_FILE => {
                    let error = unreadable.error.clone().at(&entry.location);
                    complaints.push(Complaint { error, names_game: unreadable.game.is_some() });
                }
                Err(_) => {}
            }
        }
        Surveyed { census, complaints, warnings, keys, part: digest(entries), end }
    };
    read_all(inputs, jobs, count_and_digest, |stretch| {
        total.add(&stretch.census);
        total.status().note();
        complaints.add(stretch.complaints, &stretch.census);
        complaints.warn(&stretch.warnings);
        keys.merge(stretch.keys);
        deliver(stretch.part)?;
        if let Some(end) = stretch.end {
            total.failed_files += u64::from(std::mem::take(&mut complaints).close(&end));
        }
        progress.reach(inputs.reading.bytes_read.load(Ordering::Relaxed));
        Ok(Flow::Continue)
    })?;
    if total.readable() > 0 {
        keys.warn_of_missing();
    }
    Ok(total)
}
