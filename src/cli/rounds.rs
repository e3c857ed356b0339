//! The flags that `simulate`, `play` and `match` share: the deals to play, and the bots' time.

use std::path::PathBuf;
use std::time::Duration;

use super::reading::EncodingArgs;
use crate::error::{Error, Result};
use crate::files::Inputs;

#[derive(clap::Args)]
pub(super) struct RoundArgs {
    /// Take the deals of a log or a PBN or LIN file, from its record --start on, in place of shuffling
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// How long an `exec:` bot has for a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub move_time: Duration,
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| Error::is_not(text, "a number of seconds above 0"))
}

impl RoundArgs {
    /// The files of `--deals`, if it is given.
    pub(super) fn inputs(&self) -> Option<Inputs> {
        self.deals.as_ref().map(|deals| self.encoding.inputs(std::slice::from_ref(deals)))
    }
}
