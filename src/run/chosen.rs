//! Choosing records for work that takes far longer than reading them, and sharing it among the threads.

use std::iter::Peekable;
use std::sync::atomic::Ordering;

use super::job::{Job, Progress, Unit};
use super::reading::{Census, survey_without_progress};
use crate::analysis::Selection;
use crate::engine::{AnyRecord, Flow, Stages, in_order_ahead};
use crate::error::{Result, fail};
use crate::files::Inputs;
use crate::formats::{Entries, Entry};
use crate::games::contract_bridge::ContractBridge;
use crate::record::Location;
use crate::words::counted;

/// Threads wait for each other at the end of a batch, so a batch has many records for each.
const RECORDS_PER_THREAD: usize = 256;
/// The most boards of one deal that a thread takes together.
const BOARDS_TOGETHER: usize = 32;

/// A readable record, and where it is.
pub(crate) struct Chosen {
    pub location: Location,
    pub record: Box<dyn AnyRecord>,
    /// What the file says about it that the record does not keep.
    pub dropped: Vec<String>,
}

impl Chosen {
    fn of(entry: Entry) -> Result<Self> {
        let Entry { location, judged, dropped, .. } = entry;
        let record = judged.map_err(|unreadable| unreadable.error.at(&location))?;
        Ok(Self { location, record, dropped })
    }

    /// "games.jsonl:18, record 17"
    pub(crate) fn place(&self) -> String {
        format!("{}, record {}", self.location, self.location.record)
    }
}

/// Which records of the input are wanted.
#[derive(Clone, Copy)]
pub(crate) enum Which {
    All,
    /// The first that fits the selection.
    First,
    /// The one at this place, counting from 0 through all the files.
    At(u64),
}

/// Some records of the input.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub inputs: &'a Inputs,
    pub selection: &'a Selection,
    pub which: Which,
    /// The keys of `meta` that are asked about, apart from the selection's.
    pub meta_keys: &'a [String],
}

impl Choice<'_> {
    fn fits(&self, entry: &Entry) -> bool {
        entry.judged.as_deref().is_ok_and(|record| self.selection.fits(&entry.location, record))
    }

    /// Tables count the records of each file apart, so a number from one of them must not be counted through several.
    pub(crate) fn refuse_place_in_several_files(&self) -> Result<()> {
        if matches!(self.which, Which::At(_)) && self.inputs.files.len() > 1 {
            fail!("--record needs one file, and the input has {}", self.inputs.files.len());
        }
        Ok(())
    }

    /// The one record that is wanted. The census counts only that.
    pub(crate) fn find(&self, job: &Job) -> Result<(Chosen, Census)> {
        job.warn_of_each(self.inputs.warnings());
        let name = self.inputs.name();
        let filter = self.selection.describe();
        let mut count = 0;
        let mut entries = Entries::new(self.inputs);
        while let Some(entry) = entries.next() {
            job.warn_of_each(entries.take_warnings());
            job.check_stop()?;
            let entry = entry?;
            let is_wanted = match self.which {
                Which::At(place) => count == place,
                Which::All | Which::First => filter.is_none() || self.fits(&entry),
            };
            count += 1;
            if !is_wanted {
                continue;
            }
            let mut census = Census::default();
            census.count_in(&entry);
            let fits = self.fits(&entry);
            let chosen = Chosen::of(entry)?;
            if !fits {
                fail!("{}: it does not meet {}", chosen.place(), filter.unwrap_or_default());
            }
            return Ok((chosen, census));
        }
        let records = counted(count, "record");
        match self.which {
            Which::At(place) => {
                fail!("{name}: there is no record {place}; it has {records}, numbered from 0")
            }
            Which::All | Which::First => {
                fail!("{name}: none of its {records} meets {}", filter.unwrap_or_default())
            }
        }
    }

    /// Does `work` on each wanted record that has a whole deal, legal or not. `deliver` gets the results in order.
    pub(super) fn each<Done: Send>(
        &self,
        job: &Job,
        work: impl Fn(&Chosen) -> Result<Done> + Sync,
        mut deliver: impl FnMut(Chosen, Done) -> Result<()> + Send,
    ) -> Result<Census> {
        if matches!(self.which, Which::All) {
            return self.each_of_all(job, |_| (), Ok, work, deliver);
        }
        let (chosen, census) = self.find(job)?;
        if !chosen.record.deal().is_whole() {
            fail!("{}: it gives only a part of its deal", chosen.place());
        }
        job.listener.status(census.status());
        let done = work(&chosen).map_err(|error| error.at(&chosen.location))?;
        deliver(chosen, done).map(|()| census)
    }

    /// The same for all the records that fit. `digest` does quick work on every entry, and `keep_part` gets that in order.
    pub(super) fn each_of_all<Part: Send, Done: Send>(
        &self,
        job: &Job,
        digest: impl Fn(&[Entry]) -> Part + Sync,
        mut keep_part: impl FnMut(Part) -> Result<()> + Send,
        work: impl Fn(&Chosen) -> Result<Done> + Sync,
        mut deliver: impl FnMut(Chosen, Done) -> Result<()> + Send,
    ) -> Result<Census> {
        let work = |chosen: &Chosen| work(chosen).map_err(|error| error.at(&chosen.location));
        let progress = job.start_progress(Unit::Bytes, self.inputs.total_bytes());
        let mut batch = Batch::default();
        let keep = |entries: Vec<Entry>| -> (Part, Vec<Chosen>) {
            let part = digest(&entries);
            let fitting = entries.into_iter().filter(|entry| self.fits(entry));
            (part, fitting.flat_map(Chosen::of).filter(|chosen| chosen.record.deal().is_whole()).collect())
        };
        let meta_keys = [self.meta_keys, &self.selection.meta_keys()].concat();
        let reading_job = Job { threads: 1, ..job.clone() };
        let census =
            survey_without_progress(self.inputs, &reading_job, &meta_keys, keep, |(part, records)| {
                keep_part(part)?;
                batch.records.extend(records);
                batch.bytes_at_end = self.inputs.reading.bytes_read.load(Ordering::Relaxed);
                if batch.records.is_empty() || batch.records.len() >= RECORDS_PER_THREAD * job.threads {
                    batch.run(job, &progress, &work, &mut deliver)?;
                }
                Ok(Flow::Continue)
            })?;
        batch.run(job, &progress, &work, &mut deliver)?;
        Ok(census)
    }
}

/// Records that wait for their work, and the stretch of the input that they came from.
#[derive(Default)]
struct Batch {
    records: Vec<Chosen>,
    bytes_at_start: u64,
    bytes_at_end: u64,
}

impl Batch {
    fn run<Done: Send>(
        &mut self,
        job: &Job,
        progress: &Progress,
        work: &(impl Fn(&Chosen) -> Result<Done> + Sync),
        deliver: &mut (impl FnMut(Chosen, Done) -> Result<()> + Send),
    ) -> Result<()> {
        let size = self.records.len();
        let start = std::mem::replace(&mut self.bytes_at_start, self.bytes_at_end);
        let bytes = self.bytes_at_end - start;
        let mut records = self.records.drain(..).peekable();
        let mut delivered = 0;
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| take_one_deal(&mut records),
            work: |(): &mut (), taken: Vec<Chosen>| {
                Vec::from_iter(taken.into_iter().map(|chosen| (work(&chosen), chosen)))
            },
            deliver: |results: Vec<(Result<Done>, Chosen)>| {
                for (done, chosen) in results {
                    deliver(chosen, done?)?;
                    delivered += 1;
                }
                progress.reach(start + bytes * delivered / size as u64)
            },
        };
        in_order_ahead(job.threads.min(size), size + 1, stages)?;
        progress.reach(self.bytes_at_end).map(drop)
    }
}

/// The next record. Boards of the same deal of bridge come with it, since the solver's work on one serves the others.
fn take_one_deal(records: &mut Peekable<impl Iterator<Item = Chosen>>) -> Option<Vec<Chosen>> {
    let deal_of = |chosen: &Chosen| {
        chosen.record.of_game::<ContractBridge>()?;
        chosen.record.deal().fingerprint()
    };
    let first = records.next()?;
    let deal = deal_of(&first);
    let others = std::iter::from_fn(|| records.next_if(|next| deal.is_some() && deal_of(next) == deal));
    Some(std::iter::once(first).chain(others).take(BOARDS_TOGETHER).collect())
}
