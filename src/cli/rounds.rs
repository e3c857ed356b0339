//! The flags that `simulate`, `play` and `match` share: the deals to play, and the bots' time.

use std::path::PathBuf;
use std::time::Duration;

use super::reading::ReadingArgs;
use super::terminal;
use crate::error::{Error, Result};
use crate::files::Inputs;
use crate::players::Spec;

const USUAL_MOVE_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct RoundArgs {
    /// Take the deals of a log or a PBN or LIN file, from its record --start on, in place of shuffling
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// How long an `exec:` bot has for a move [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
}

pub(super) fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| Error::is_not(text, "a number of seconds above 0"))
}

impl RoundArgs {
    pub(super) fn move_time(&self) -> Duration {
        self.move_time.unwrap_or(USUAL_MOVE_TIME)
    }

    pub(super) fn warn_of_idle_flags(&self, players: &[Spec]) {
        if self.deals.is_none() {
            self.reading.warn_as_idle("it is for the file of --deals");
        }
        let has_bot = players.iter().any(|player| matches!(player, Spec::Exec(_)));
        if self.move_time.is_some() && !has_bot {
            terminal::idle_flag("--move-time", "only an `exec:` bot is timed");
        }
    }

    /// The files of `--deals`, if it is given.
    pub(super) fn inputs(&self) -> Result<Option<Inputs>> {
        self.deals.as_ref().map(|deals| self.reading.inputs(std::slice::from_ref(deals))).transpose()
    }
}
