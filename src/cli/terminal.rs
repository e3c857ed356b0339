//! Text and messages for a person. A [shard](super::shard) of a run on a cluster shows none.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::ColorChoice;
use anstyle::Style;

use super::progress;
use super::shard::{self, FORFEITS_SHOWN};
use crate::error::{Error, Result};
use crate::render::{ERROR, WARNING, leave_text_plain};
use crate::words::{grouped, printable};

fn shows_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Must come before any text is painted. A shard always paints, since it cannot know where its text will be shown.
pub(super) fn choose_colours() {
    if !shard::is_one() && !shows_colour() {
        leave_text_plain();
    }
}

/// Prints to standard output.
pub(super) fn print(text: &str) -> Result<()> {
    if shard::is_one() {
        return Ok(());
    }
    // The stream strips or converts codes, but takes a call to the system for each line.
    let has_codes = text.contains('\x1B');
    let mut stdout: Box<dyn Write> =
        if has_codes { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    check_written(progress::make_way(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())))
}

/// Prints a line to standard error.
pub(super) fn remark(message: impl Display) {
    say(&printable(&message.to_string()));
}

pub(super) fn warning(message: impl Display) {
    say(&labelled(WARNING, "warning", message));
}

/// Warns of a flag that was given to no effect.
pub(super) fn idle_flag(flag: &str, reason: &str) {
    warning(format!("{flag} does nothing here: {reason}"));
}

pub(super) fn error(message: impl Display) {
    say(&labelled(ERROR, "error", message));
}

/// Shows a line, or a part of a long one, with a mark below one character.
pub(super) fn point_into(line: &str, character: usize) {
    const AROUND: usize = 60;
    let before = String::from_iter(line.chars().take(character).skip(character.saturating_sub(AROUND)));
    let after = String::from_iter(line.chars().skip(character).take(AROUND));
    let [before, after] = [before, after].map(|text| printable(&text.replace('\t', " ")));
    say(&format!("  {before}{after}\n  {}{ERROR}^{ERROR:#}", " ".repeat(before.chars().count())));
}

pub(super) fn forfeit(number: u64, message: &str) {
    if number <= FORFEITS_SHOWN {
        warning(message);
    }
}

pub(super) fn forfeits_in_all(count: u64) {
    if count > FORFEITS_SHOWN {
        warning(format!("{} games were forfeited in all", grouped(count)));
    }
}

/// [`say`] drops the style where colour is not wanted.
fn labelled(style: Style, label: &str, message: impl Display) -> String {
    format!("{style}{label}{style:#}: {}", printable(&message.to_string()))
}

/// A line is written in one piece, since bots write to the same stream.
fn say(line: &str) {
    if shard::is_one() {
        return;
    }
    let line = format!("{line}\n");
    let line = match anstream::AutoStream::choice(&io::stderr()) {
        ColorChoice::Never => anstream::adapter::strip_str(&line).to_string(),
        _ => line,
    };
    let _ = progress::make_way(|| anstream::stderr().write_all(line.as_bytes()));
}

/// Judges a write to standard output. A reader that has gone away is no error, and no reason to lose an exit code.
pub(super) fn check_written(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).at("standard output"))
        }
        _ => Ok(()),
    }
}
