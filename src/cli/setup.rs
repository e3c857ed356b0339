//! The flags that set up a game.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;

use super::terminal;
use crate::engine::{AnyGame, AnySetup, registry};
use crate::error::{Error, Result, fail};
use crate::words::printable;

/// More threads than this only use up memory.
const MOST_JOBS: usize = 1024;

/// Reads a game's name, and lists the games for `--help` and for completions.
#[derive(Clone)]
pub(super) struct GameName;

impl TypedValueParser for GameName {
    type Value = &'static dyn AnyGame;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let refusal =
            |error: Error| clap::Error::raw(ErrorKind::InvalidValue, printable(&error.to_string()) + "\n");
        registry::find(&name.to_string_lossy()).map_err(refusal)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(registry::games().into_iter().map(|game| PossibleValue::new(game.about().name))))
    }
}

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// A preset of the game's switches; `kibitzer rules` lists them [default: standard]
    #[arg(long = "rules", value_name = "PRESET")]
    pub preset: Option<String>,
    /// Set one switch, after the preset
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    pub switches: Vec<String>,
}

impl RuleArgs {
    pub(super) fn warn_as_idle(&self, reason: &str) {
        if self.preset.is_some() {
            terminal::idle_flag("--rules", reason);
        }
        if !self.switches.is_empty() {
            terminal::idle_flag("--rule", reason);
        }
    }
}

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The game
    #[arg(value_parser = GameName)]
    pub game: &'static dyn AnyGame,
    #[command(flatten)]
    rules: RuleArgs,
    /// The seed, from 0 to 2^64 - 1 [default: drawn from the system, and shown]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "I", default_value_t = 0)]
    pub start: u64,
}

impl GameArgs {
    pub(super) fn setup(&self) -> Result<Box<dyn AnySetup>> {
        self.game.setup(self.rules.preset.as_deref(), &self.rules.switches)
    }

    /// The indexes of `count` games, or of as many as there may be.
    pub(super) fn indexes(&self, count: Option<u64>) -> Result<RangeInclusive<u64>> {
        let Some(count) = count else { return Ok(self.start..=u64::MAX) };
        let Some(last) = self.start.checked_add(count - 1) else {
            fail!("{count} games from index {} would pass the last index, {}", self.start, u64::MAX);
        };
        Ok(self.start..=last)
    }
}

pub(super) fn threads(text: &str) -> Result<usize> {
    crate::words::whole_number(text, 1..=MOST_JOBS)
}

/// Reads a number of games, also as `1_000_000` or `1e6`.
pub(super) fn count(text: &str) -> Result<u64> {
    crate::words::whole_number(&text.replace('_', ""), 1..=u64::MAX)
}
