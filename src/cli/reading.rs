//! The flags that name the input, and the warnings about what was left out of it.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::{shard, terminal};
use crate::error::Result;
use crate::files::{Inputs, encoding_of_label};
use crate::formats::list_inputs;
use crate::record::Verdict;
use crate::run::Census;
use crate::words::counted;

#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// Logs, move lists, PBN or LIN files, plain or compressed, or folders of them; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(clap::Args)]
pub(super) struct ReadingArgs {
    /// Read a log of any shape, such as one event a line, as this TOML file describes it
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The encoding of the input, such as windows-1250, gbk or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding_of_label)]
    encoding: Option<&'static Encoding>,
}

impl ReadingArgs {
    pub(super) fn inputs(&self, names: &[PathBuf]) -> Result<Inputs> {
        let mut inputs = list_inputs(names, self.map.as_deref())?;
        inputs.reading.encoding = self.encoding;
        Ok(inputs)
    }

    pub(super) fn warn_as_idle(&self, reason: &str) {
        if self.map.is_some() {
            terminal::idle_flag("--map", reason);
        }
        if self.encoding.is_some() {
            terminal::idle_flag("--encoding", reason);
        }
    }
}

impl FileArgs {
    pub(super) fn inputs(&self) -> Result<Inputs> {
        let inputs = self.reading.inputs(&self.files)?;
        // The run that a shard belongs to has said what its folders leave out.
        Ok(if shard::is_one() { inputs.without_warnings() } else { inputs })
    }
}

pub(super) fn warn_of_parts_of_deals(census: &Census, left_out_of: &str) {
    if census.parts_of_deals > 0 {
        let records = counted(census.parts_of_deals, "record");
        let message = format!("left out of {left_out_of}: {records} with only a part of a deal");
        terminal::warning(message);
    }
}

/// Says how many records a command could not use, if there were any.
pub(super) fn warn_of_left_out(census: &Census, left_out_of: &str) {
    let left_out = census.describe(&[Verdict::Illegal, Verdict::Unreadable]);
    // Input without one readable record has had its single message.
    if !left_out.is_empty() && census.readable() > 0 {
        let records = counted(census.records(), "record");
        let message =
            format!("left out of {left_out_of}: {left_out} of {records}; `kibitzer verify` says why");
        terminal::warning(message);
    }
}
