//! The server's log, which every table adds to.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::AnyRecord;
use crate::files::AppendedLog;
use crate::run::{Job, log_game};

pub(crate) struct GameLog {
    /// There is none without `--log`, or once the server is closing.
    file: Mutex<Option<AppendedLog>>,
    pub(super) job: Job,
}

/// The log, which no other thread can write meanwhile.
pub(super) struct LockedLog<'a> {
    file: MutexGuard<'a, Option<AppendedLog>>,
    job: &'a Job,
}

impl GameLog {
    pub(crate) fn new(file: Option<AppendedLog>, job: Job) -> Self {
        Self { file: Mutex::new(file), job }
    }

    pub(super) fn lock(&self) -> LockedLog<'_> {
        LockedLog { file: self.file.lock().unwrap_or_else(PoisonError::into_inner), job: &self.job }
    }
}

impl LockedLog<'_> {
    /// A failure is reported, and the games go on.
    pub(super) fn add(&mut self, record: &dyn AnyRecord) {
        let Some(file) = &mut *self.file else { return };
        let mut line = Vec::new();
        match log_game(record, &mut line).and_then(|warning| file.append(line).map(|()| warning)) {
            Ok(warning) => self.job.warn_of_each(warning),
            Err(error) => self.job.report_error(error.with_advice("a game is missing from the log")),
        }
    }

    pub(super) fn close(&mut self) {
        *self.file = None;
    }
}
