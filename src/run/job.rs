//! What every job is given: its threads, someone to report to, and a flag that stops it.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::missing::Missing;
use crate::engine::Flow;
use crate::error::{Result, fail};

/// How a job went. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    /// Such as an illegal record, or a forfeit.
    Finding = 1,
    /// Some of the input could not be used.
    Trouble = 2,
}

/// What progress is counted in.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Games,
    Bytes,
    Shards,
}

/// Hears how a job is going. It may be called from any of the job's threads.
pub(crate) trait Listener: Send + Sync {
    fn remark(&self, _message: &str) {}

    fn warning(&self, _message: &str) {}

    /// Bad input that the job goes past. What ends a job is returned instead.
    fn error(&self, _message: &str) {}

    /// Names that were asked about and not found. A shard cannot warn of them, since another may have them.
    fn missing(&self, missing: Missing) {
        for warning in missing.warnings() {
            self.warning(&warning);
        }
    }

    /// The run's forfeit of this number, counting from 1.
    fn forfeit(&self, _number: u64, _message: &str) {}

    /// How many games were forfeited, once all are played.
    fn forfeits_in_all(&self, _count: u64) {}

    /// The job will end no better than this.
    fn status(&self, _so_far: Status) {}

    /// A stage starts, whose size may not be known.
    fn start_progress(&self, _unit: Unit, _total: Option<u64>) {}

    fn progress(&self, _done: u64) {}

    fn end_progress(&self) {}

    /// Offers a way to save the work so far, for a program that must end without waiting for the job.
    fn offer_rescue(&self, _save: Box<dyn FnOnce() + Send>) {}
}

/// For a job that nobody is to hear of.
pub(super) struct Deaf;

impl Listener for Deaf {}

/// How a job is run.
#[derive(Clone)]
pub(crate) struct Job {
    pub threads: usize,
    pub listener: Arc<dyn Listener>,
    /// Once this is set, the job ends with an error after its current batches. What can be resumed is saved.
    pub stop: Arc<AtomicBool>,
}

impl Job {
    pub(crate) fn remark(&self, message: impl Display) {
        self.listener.remark(&message.to_string());
    }

    pub(crate) fn warn(&self, message: impl Display) {
        self.listener.warning(&message.to_string());
    }

    pub(crate) fn warn_of_each(&self, messages: impl IntoIterator<Item: Display>) {
        for message in messages {
            self.warn(message);
        }
    }

    pub(crate) fn report_error(&self, message: impl Display) {
        self.listener.error(&message.to_string());
    }

    pub(super) fn start_progress(&self, unit: Unit, total: Option<u64>) -> Progress<'_> {
        self.listener.start_progress(unit, total);
        Progress(self)
    }

    pub(super) fn check_stop(&self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) {
            fail!("the job was stopped");
        }
        Ok(())
    }
}

/// A stage of a job, which ends when this is dropped.
pub(super) struct Progress<'a>(&'a Job);

impl Progress<'_> {
    /// Reports how much is done, and asks for more unless the job was stopped.
    pub(super) fn reach(&self, done: u64) -> Result<Flow> {
        self.0.listener.progress(done);
        self.0.check_stop()?;
        Ok(Flow::Continue)
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.0.listener.end_progress();
    }
}
