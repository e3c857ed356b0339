//! Text, messages and the progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};
use crate::render::{ERROR, WARNING, paint};
use crate::words::printable;

/// Work that is done sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// The bar on the screen, which has to make way for any text.
static SHOWN: LazyLock<Mutex<ProgressBar>> = LazyLock::new(|| Mutex::new(ProgressBar::hidden()));

fn shown() -> std::sync::MutexGuard<'static, ProgressBar> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints to standard output. A reader that has gone away is no error, and no reason to lose an exit code.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    match shown().suspend(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).at("standard output"))
        }
        _ => Ok(()),
    }
}

/// Prints a line to standard error.
pub(super) fn remark(message: impl Display) {
    say(&printable(&message.to_string()));
}

pub(super) fn error(message: impl Display) {
    labelled(ERROR, "error", message);
}

pub(super) fn warning(message: impl Display) {
    labelled(WARNING, "warning", message);
}

fn labelled(style: Style, label: &str, message: impl Display) {
    say(&format!("{}: {}", paint(style, label), printable(&message.to_string())));
}

fn say(line: &str) {
    let _ = shown().suspend(|| writeln!(anstream::stderr(), "{line}"));
}

/// A bar on standard error, if that is a terminal and the work takes a while.
pub(super) struct Progress {
    started: Instant,
    total: Option<u64>,
    template: &'static str,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(super) fn of_games(total: Option<u64>) -> Self {
        let template = if total.is_some() {
            "{wide_bar} {human_pos}/{human_len}, {eta} left"
        } else {
            "{spinner} {human_pos}"
        };
        Self { started: Instant::now(), total, template, bar: None }
    }

    pub(super) fn of_bytes(total: Option<u64>) -> Self {
        let template = if total.is_some() {
            "{wide_bar} {bytes}/{total_bytes}, {eta} left"
        } else {
            "{spinner} {bytes}"
        };
        Self { started: Instant::now(), total, template, bar: None }
    }

    pub(super) fn reach(&mut self, done: u64) {
        if self.bar.is_none() && self.started.elapsed() > PATIENCE {
            let style =
                ProgressStyle::with_template(self.template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = self
                .total
                .map_or_else(ProgressBar::no_length, ProgressBar::new)
                .with_style(style)
                .with_position(done);
            bar.reset_eta();
            *shown() = self.bar.insert(bar).clone();
        }
        if let Some(bar) = &self.bar {
            bar.set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
            *shown() = ProgressBar::hidden();
        }
    }
}
