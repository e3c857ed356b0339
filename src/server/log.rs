//! The server's log, which every table adds to.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use crate::engine::AnyRecord;
use crate::error::{Error, Result};
use crate::files::AppendedLog;
use crate::run::{Job, log_game};
use crate::words::counted;

const PAUSE_BEFORE_RETRY: Duration = Duration::from_secs(1);

pub(crate) struct GameLog {
    /// There is none without `--log`.
    writer: Option<Mutex<Writer>>,
    /// The lines of the games that are not yet on the disk, oldest first.
    waiting: Mutex<Vec<Vec<u8>>>,
    /// Tables share it while they end a game, and the server takes it for good when it closes.
    endings: RwLock<()>,
    pub(super) job: Job,
}

struct Writer {
    file: AppendedLog,
    /// Why the latest write failed, so that one cause is reported once.
    failure: Option<Error>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameLog {
    pub(crate) fn start(file: Option<AppendedLog>, job: Job) -> Result<Arc<Self>> {
        let writer = file.map(|file| Mutex::new(Writer { file, failure: None }));
        let log = Arc::new(Self { writer, waiting: Mutex::default(), endings: RwLock::default(), job });
        if log.writer.is_some() {
            let retrying = Arc::clone(&log);
            std::thread::Builder::new().spawn(move || retrying.keep_retrying())?;
        }
        Ok(log)
    }

    fn keep_retrying(&self) {
        loop {
            std::thread::sleep(PAUSE_BEFORE_RETRY);
            self.write_waiting();
        }
    }

    /// Logs a finished game, and only then announces it. If the log fails, the game waits in memory and play goes on.
    pub(super) fn end_game(&self, record: Box<dyn AnyRecord>, announce: impl FnOnce(Box<dyn AnyRecord>)) {
        // Thus `close` finds each game either open and not logged, or over and logged.
        let _ending = self.endings.read().unwrap_or_else(PoisonError::into_inner);
        self.queue(&*record);
        self.write_waiting();
        announce(record);
    }

    /// Logs the games that are still open, and lets no other end. Returns the lines that the file would not take.
    pub(super) fn close(&self, open_games: impl FnOnce() -> Vec<Arc<dyn AnyRecord>>) -> Vec<Vec<u8>> {
        std::mem::forget(self.endings.write());
        for record in open_games() {
            self.queue(&*record);
        }
        self.write_waiting();
        // Without the writer's lock, a retry could be writing these very lines.
        let _writer = self.writer.as_ref().map(locked);
        std::mem::take(&mut locked(&self.waiting))
    }

    pub(super) fn games_waiting(&self) -> usize {
        locked(&self.waiting).len()
    }

    fn queue(&self, record: &dyn AnyRecord) {
        if self.writer.is_none() {
            return;
        }
        let mut line = Vec::new();
        match log_game(record, &mut line) {
            Ok(warning) => {
                locked(&self.waiting).push(line);
                self.job.warn_of_each(warning);
            }
            Err(error) => self.job.report_error(error.with_advice("a game is missing from the log")),
        }
    }

    /// Games that end while the disk is busy share the next sync, so a table waits for two at most.
    fn write_waiting(&self) {
        let Some(writer) = &self.writer else { return };
        let mut writer = locked(writer);
        let (games, lines) = {
            let waiting = locked(&self.waiting);
            (waiting.len(), waiting.concat())
        };
        if games == 0 {
            return;
        }
        match writer.file.append(&lines) {
            Ok(()) => {
                locked(&self.waiting).drain(..games);
                if writer.failure.take().is_some() {
                    self.job
                        .remark(format!("The log works again, and got {}.", counted(games as u64, "game")));
                }
            }
            Err(error) if writer.failure.as_ref() == Some(&error) => {}
            Err(error) => {
                self.job.report_error(format!("{error}; finished games wait in memory until that is mended"));
                writer.failure = Some(error);
            }
        }
    }
}
