//! Text and messages for a person. A [shard](super::shard) of a run on a cluster shows none.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use anstream::ColorChoice;

use super::progress;
use super::shard::{self, FORFEITS_SHOWN};
use crate::error::{Error, Result};
use crate::render::{ERROR, WARNING, paint};
use crate::words::{grouped, printable};

/// Prints to standard output.
pub(super) fn print(text: &str) -> Result<()> {
    if shard::is_one() {
        return Ok(());
    }
    // Line by line, as the stream would strip the codes, a long text takes many calls to the system.
    let (mut stdout, text): (Box<dyn Write>, Cow<str>) = match anstream::AutoStream::choice(&std::io::stdout())
    {
        ColorChoice::Never => {
            (Box::new(std::io::stdout()), anstream::adapter::strip_str(text).collect::<String>().into())
        }
        _ => (Box::new(anstream::stdout()), text.into()),
    };
    check_written(progress::make_way(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())))
}

/// Prints a line to standard error.
pub(super) fn remark(message: impl Display) {
    say(&printable(&message.to_string()));
}

pub(super) fn warning(message: impl Display) {
    say(&labelled(paint(WARNING, "warning"), message));
}

/// Warns of a flag that was given to no effect.
pub(super) fn idle_flag(flag: &str, reason: &str) {
    warning(format!("{flag} does nothing here: {reason}"));
}

pub(super) fn error(message: impl Display) {
    say(&labelled(paint(ERROR, "error"), message));
}

/// Shows a line, or a part of a long one, with a mark below one character.
pub(super) fn point_into(line: &str, character: usize) {
    const AROUND: usize = 60;
    let before = String::from_iter(line.chars().take(character).skip(character.saturating_sub(AROUND)));
    let after = String::from_iter(line.chars().skip(character).take(AROUND));
    let [before, after] = [before, after].map(|text| printable(&text.replace('\t', " ")));
    say(&format!("  {before}{after}\n  {}{}", " ".repeat(before.chars().count()), paint(ERROR, "^")));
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

fn labelled(label: String, message: impl Display) -> String {
    format!("{label}: {}", printable(&message.to_string()))
}

fn say(line: &str) {
    if !shard::is_one() {
        let _ = progress::make_way(|| writeln!(anstream::stderr(), "{line}"));
    }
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
