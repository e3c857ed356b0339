//! How the command line hears a job.

use std::sync::{Mutex, PoisonError};

use super::{interrupt, progress, terminal};
use crate::run::{Listener, Status, Unit};

/// Passes all on to the terminal.
pub(super) struct TerminalListener {
    worst: Mutex<Status>,
}

impl TerminalListener {
    pub(super) fn new() -> Self {
        Self { worst: Mutex::new(Status::Fine) }
    }

    /// How the command has gone so far, in case a closed pipe ends it early.
    pub(super) fn worst_status(&self) -> Status {
        *self.worst.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener for TerminalListener {
    fn remark(&self, message: &str) {
        terminal::remark(message);
    }

    fn warning(&self, message: &str) {
        terminal::warning(message);
    }

    fn error(&self, message: &str) {
        terminal::error(message);
    }

    fn forfeit(&self, number: u64, message: &str) {
        terminal::forfeit(number, message);
    }

    fn forfeits_in_all(&self, count: u64) {
        terminal::forfeits_in_all(count);
    }

    fn status(&self, so_far: Status) {
        let mut worst = self.worst.lock().unwrap_or_else(PoisonError::into_inner);
        *worst = so_far.max(*worst);
    }

    fn start_progress(&self, unit: Unit, total: Option<u64>) {
        progress::start(unit, total);
    }

    fn progress(&self, done: u64) {
        progress::reach(done);
    }

    fn end_progress(&self) {
        progress::end();
    }

    fn offer_rescue(&self, save: Box<dyn FnOnce() + Send>) {
        interrupt::before_ending(save);
    }
}
