//! A command that is one shard of a run on a cluster.
//!
//! It shows nothing, since the command that joins the shards says all that a person is to read. What that one needs
//! goes to standard output as JSON.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::AnyRecord;
use crate::error::{Error, ErrorKind, Result};
use crate::run::cluster::ShardReport;
use crate::run::{Listener, Missing, log_game};

/// The forfeits that get a message each.
pub(super) const FORFEITS_SHOWN: u64 = 20;

static IS_SHARD: AtomicBool = AtomicBool::new(false);

pub(super) fn become_one() {
    IS_SHARD.store(true, Ordering::Relaxed);
}

pub(super) fn is_one() -> bool {
    IS_SHARD.load(Ordering::Relaxed)
}

/// Does nothing unless this is a shard.
pub(super) fn report(report: &ShardReport) {
    if is_one() {
        let line = serde_json::to_string(report).expect("strings and numbers can always be written");
        // This fails only when the worker has gone.
        let _ = writeln!(io::stdout(), "{line}");
    }
}

pub(super) fn report_lone_game(record: &dyn AnyRecord) -> Result<()> {
    if is_one() {
        let mut log = Vec::new();
        log_game(record, &mut log)?;
        report(&ShardReport::LoneGame(String::from_utf8_lossy(&log).into_owned()));
    }
    Ok(())
}

/// An input that cannot be read ends none of the commands that a cluster runs, so such an error is an output's.
pub(super) fn report_failure(error: &Error) {
    report(&match error.kind() {
        ErrorKind::Io => ShardReport::FailedOutput(error.to_string()),
        _ => ShardReport::Failure(error.to_string()),
    });
}

/// Reports all that a shard's job says.
pub(super) struct ShardListener;

impl Listener for ShardListener {
    fn remark(&self, message: &str) {
        report(&ShardReport::Remark(message.to_owned()));
    }

    fn warning(&self, message: &str) {
        report(&ShardReport::Warning(message.to_owned()));
    }

    fn error(&self, message: &str) {
        report(&ShardReport::Error(message.to_owned()));
    }

    fn missing(&self, missing: Missing) {
        report(&ShardReport::Missing(missing));
    }

    fn forfeit(&self, number: u64, message: &str) {
        if number <= FORFEITS_SHOWN {
            report(&ShardReport::Forfeit(message.to_owned()));
        }
    }

    fn forfeits_in_all(&self, count: u64) {
        report(&ShardReport::ForfeitsInAll(count));
    }
}
