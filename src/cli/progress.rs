//! The progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::run::Unit;
use crate::words::{counted, grouped};

/// Work that is done sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

/// A stage of a job. It gets a bar on standard error, if that is a terminal and the stage takes a while.
struct Stage {
    started: Instant,
    last_line: Instant,
    unit: Unit,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

static STAGE: Mutex<Option<Stage>> = Mutex::new(None);

fn stage() -> MutexGuard<'static, Option<Stage>> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stage {
    fn new_bar(&self, done: u64) -> ProgressBar {
        let template = match (self.unit, self.total) {
            (Unit::Games, Some(_)) => "{wide_bar} {human_pos}/{human_len}, {eta} left",
            (Unit::Games, None) => "{spinner} {human_pos}",
            (Unit::Bytes, Some(_)) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            (Unit::Bytes, None) => "{spinner} {bytes}",
            (Unit::Shards, _) => "{wide_bar} {human_pos} of {human_len} shards done, {eta} left",
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = self.total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(style).with_position(done);
        bar.reset_eta();
        bar
    }

    /// A run on a cluster is often watched through a log, so it has a line now and then where it can have no bar.
    fn log_shards(&mut self, done: u64) {
        let (Unit::Shards, Some(total), Some(bar)) = (self.unit, self.total, &self.bar) else { return };
        if io::stderr().is_terminal() || self.last_line.elapsed() < BETWEEN_LINES {
            return;
        }
        self.last_line = Instant::now();
        let left = HumanDuration(bar.eta());
        let _ =
            writeln!(io::stderr(), "{} of {} done, {left:#} left", grouped(done), counted(total, "shard"));
    }
}

pub(super) fn start(unit: Unit, total: Option<u64>) {
    *stage() = Some(Stage { started: Instant::now(), last_line: Instant::now(), unit, total, bar: None });
}

pub(super) fn reach(done: u64) {
    let Some(stage) = &mut *stage() else { return };
    if stage.bar.is_none() && stage.started.elapsed() > PATIENCE {
        stage.bar = Some(stage.new_bar(done));
    }
    if let Some(bar) = &stage.bar {
        bar.set_position(done);
    }
    stage.log_shards(done);
}

pub(super) fn end() {
    if let Some(Stage { bar: Some(bar), .. }) = stage().take() {
        bar.finish_and_clear();
    }
}

/// Takes the bar off the screen while `write` runs.
pub(super) fn make_way<T>(write: impl FnOnce() -> T) -> T {
    match &*stage() {
        Some(Stage { bar: Some(bar), .. }) => bar.suspend(write),
        _ => write(),
    }
}
