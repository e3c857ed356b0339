//! Text and messages: for a person, or as JSON for the cluster package.
//!
//! As JSON, each is one object on a line of standard output. Its `type` is `text` or `message`, with a
//! `topic` and the `text` that a person would have seen; or `census`, `forfeits` or `costs`, with counts.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::{Value, json};

use super::progress;
use crate::analysis::Costs;
use crate::error::{Error, ErrorKind, Result};
use crate::record::Verdict;
use crate::render::{ERROR, WARNING, paint};
use crate::run::Census;
use crate::words::{grouped, printable};

/// The forfeits that get a message each.
const FORFEITS_SHOWN: u64 = 20;

static SPEAKS_JSON: AtomicBool = AtomicBool::new(false);

/// What a text or a message is about, where joining the shards of a run has to know.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Topic {
    General,
    /// Why one record is illegal.
    Explanation,
    Forfeit,
    /// How many records a command could not use.
    LeftOut,
    NothingCounted,
    /// How many records were used only up to their fault.
    IllegalRecords,
    /// The command ended because a file could not be written.
    FailedOutput,
}

pub(super) fn speak_json() {
    SPEAKS_JSON.store(true, Ordering::Relaxed);
}

fn speaks_json() -> bool {
    SPEAKS_JSON.load(Ordering::Relaxed)
}

/// Prints to standard output.
pub(super) fn print(text: &str) -> Result<()> {
    print_about(Topic::General, text)
}

pub(super) fn print_about(topic: Topic, text: &str) -> Result<()> {
    if speaks_json() { send_text("text", topic, text) } else { write_out(text) }
}

/// Prints a line to standard error.
pub(super) fn remark(message: impl Display) {
    say(Topic::General, &printable(&message.to_string()));
}

pub(super) fn warning(message: impl Display) {
    warning_about(Topic::General, message);
}

pub(super) fn warning_about(topic: Topic, message: impl Display) {
    say(topic, &labelled(paint(WARNING, "warning"), message));
}

/// Warns of a flag that was given to no effect.
pub(super) fn idle_flag(flag: &str, reason: &str) {
    // A shard sees too little of its run to tell.
    if !speaks_json() {
        warning(format!("{flag} does nothing here: {reason}"));
    }
}

pub(super) fn error(message: impl Display) {
    say(Topic::General, &labelled(paint(ERROR, "error"), message));
}

/// Says why a command ended. An input that cannot be read ends none of those that the cluster runs.
pub(super) fn last_error(error: &Error) {
    let topic = if error.kind() == ErrorKind::Io { Topic::FailedOutput } else { Topic::General };
    say(topic, &labelled(paint(ERROR, "error"), error));
}

pub(super) fn forfeit(number: u64, message: &str) {
    if number <= FORFEITS_SHOWN {
        warning_about(Topic::Forfeit, message);
    }
}

pub(super) fn forfeits_in_all(count: u64) {
    if speaks_json() {
        let _ = send(&json!({"type": "forfeits", "count": count}));
    } else if count > FORFEITS_SHOWN {
        warning(format!("{} games were forfeited in all", grouped(count)));
    }
}

/// Tells a program that all the input was read, and what it held. A person gets the command's own text.
pub(super) fn census(census: &Census) -> Result<()> {
    if !speaks_json() {
        return Ok(());
    }
    let verdicts: Value =
        Verdict::ALL.iter().map(|&verdict| (verdict.to_string(), census.count(verdict))).collect();
    send(&json!({"type": "census", "verdicts": verdicts, "seed_checked": census.seed_checked}))
}

/// Tells a program the sums of a review, which `cluster-review` can join with others.
pub(super) fn costs(costs: &Costs) -> Result<()> {
    if speaks_json() { send(&json!({"type": "costs", "costs": costs})) } else { Ok(()) }
}

fn labelled(label: String, message: impl Display) -> String {
    format!("{label}: {}", printable(&message.to_string()))
}

fn say(topic: Topic, line: &str) {
    if speaks_json() {
        let _ = send_text("message", topic, line);
    } else {
        let _ = progress::make_way(|| writeln!(anstream::stderr(), "{line}"));
    }
}

fn send_text(kind: &str, topic: Topic, text: &str) -> Result<()> {
    let without_colour = anstream::adapter::strip_str(text).to_string();
    send(&json!({"type": kind, "topic": topic, "text": without_colour}))
}

fn send(object: &Value) -> Result<()> {
    write_out(&format!("{object}\n"))
}

fn write_out(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    check_written(progress::make_way(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())))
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
