//! What every command that reads records does: count verdicts, report bad input, and show progress.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use super::Status;
use super::terminal::{self, Progress};
use crate::engine::Flow;
use crate::error::Result;
use crate::input::{Entry, FileEnd, Stretch, read_all};
use crate::record::{Inputs, Verdict};
use crate::words::{counted, grouped, list};

/// The unreadable records of one file that get a message each.
const MESSAGES_PER_FILE: usize = 10;

#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// Logs, move lists, PBN or LIN files, plain or compressed, or folders of them; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl FileArgs {
    pub(super) fn inputs(&self) -> Inputs {
        Inputs::list(&self.files)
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
        if !left_out.is_empty() && self.records() > self.count(Verdict::Unreadable) {
            let of = counted(self.records(), "record");
            terminal::warning(format!("left out {left_out} of {of}; `kibitzer verify` says why"));
        }
    }

    fn add(&mut self, other: &Self) {
        self.by_verdict.iter_mut().zip(other.by_verdict).for_each(|(ours, theirs)| *ours += theirs);
        self.seed_checked += other.seed_checked;
    }
}

/// The message about one unreadable record.
struct Complaint {
    text: String,
    names_game: bool,
}

/// The messages about one file. They wait for its first readable record, since a file without one gets a single message.
#[derive(Default)]
struct Complaints {
    waiting: Vec<Complaint>,
    shown: usize,
    unreadable: u64,
    has_record: bool,
}

impl Complaints {
    fn add(&mut self, messages: Vec<Complaint>, census: &Census) {
        self.waiting.extend(messages);
        self.waiting.truncate(MESSAGES_PER_FILE - self.shown);
        self.unreadable += census.count(Verdict::Unreadable);
        self.has_record |= census.records() > census.count(Verdict::Unreadable);
        if self.has_record {
            self.shown += self.waiting.len();
            self.waiting.drain(..).for_each(|complaint| terminal::error(complaint.text));
        }
    }

    /// Says what is left to say, and whether the file failed as a whole.
    fn close(self, end: &FileEnd) -> bool {
        let (file, unshown) = (&end.file, self.unreadable - self.shown as u64);
        // A banner above records that all have a fault should not hide that fault.
        let telling = self.waiting.iter().find(|complaint| complaint.names_game).or(self.waiting.first());
        match telling.map(|complaint| &complaint.text) {
            Some(first) if first.contains(": stray text") => {
                terminal::error(format!("{file}: this is not a log, a move list, or a PBN or LIN file"));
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

/// Reads all the inputs. `digest` runs on the worker threads, and `deliver` gets its results in order.
pub(super) fn survey<Part: Send>(
    inputs: &Inputs,
    jobs: usize,
    digest: impl Fn(Vec<Entry>) -> Part + Sync,
    mut deliver: impl FnMut(Part) -> Result<()> + Send,
) -> Result<Census> {
    let (mut total, mut complaints) = (Census::default(), Complaints::default());
    let mut progress = Progress::of_bytes(inputs.total_bytes());
    let count_and_digest = |Stretch { entries, warnings, end }| {
        let (mut census, mut messages) = (Census::default(), Vec::new());
        for entry in &entries {
            census.by_verdict[entry.verdict() as usize] += 1;
            match &entry.judged {
                Ok(record) => census.seed_checked += u64::from(record.was_seed_checked()),
                Err(unreadable) if messages.len() < MESSAGES_PER_FILE => {
                    let text = format!("{}: {}", entry.location, unreadable.error);
                    messages.push(Complaint { text, names_game: unreadable.game.is_some() });
                }
                Err(_) => {}
            }
        }
        (census, messages, warnings, digest(entries), end)
    };
    read_all(inputs, jobs, count_and_digest, |(census, messages, warnings, part, end)| {
        warnings.iter().for_each(terminal::warning);
        total.add(&census);
        complaints.add(messages, &census);
        deliver(part)?;
        if let Some(end) = end {
            total.failed_files += u64::from(std::mem::take(&mut complaints).close(&end));
        }
        progress.reach(inputs.bytes_read.load(Ordering::Relaxed));
        Ok(Flow::Continue)
    })?;
    Ok(total)
}
