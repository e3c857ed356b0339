//! Cutting the work into shards. The cut does not depend on the cluster, so kept shards fit a rerun on another.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;

use crate::error::{Result, fail};
use crate::files::Inputs;
use crate::players::Spec;
use crate::run::simulate::{Simulation, pieces};

const USUAL_MOST_RANGES: u64 = 10_000;
/// A shard's log passes through memory.
const MOST_LOGGED_GAMES: u64 = 10_000;
const USUAL_MOST_FILE_SHARDS: u64 = 1000;
/// Keeps a command line short.
const MOST_FILES_IN_SHARD: u64 = 100;

/// One run of the command, as the package gets it.
#[derive(Serialize)]
pub(super) struct Shard {
    /// The command and its flags, and the game if there is one.
    arguments: Vec<String>,
    /// The input files, [encoded].
    files: Vec<String>,
    /// The files to bring back. `log.gz` is what `--log` writes, compressed.
    outputs: Vec<&'static str>,
    /// The words of each `exec:` command.
    bots: Vec<Vec<String>>,
}

/// A file's name need not be UTF-8, as JSON must.
pub(super) fn encoded(name: &OsStr) -> String {
    percent_encode(name.as_encoded_bytes(), NON_ALPHANUMERIC).to_string()
}

/// What a command line says about its shards.
pub(crate) struct Planner {
    pub command: String,
    /// The game of `simulate`, as it was typed.
    pub game: Option<String>,
    /// Those that every shard gets, each as one word.
    pub flags: Vec<String>,
    /// About how many shards are asked for.
    pub shards: Option<u64>,
}

impl Planner {
    fn arguments(&self) -> Vec<String> {
        [&self.command].into_iter().chain(&self.game).chain(&self.flags).cloned().collect()
    }

    pub(super) fn by_file(&self, inputs: &Inputs, outputs: &[&'static str]) -> Result<Vec<Shard>> {
        if let Some((name, _)) = inputs.files.iter().find(|(name, _)| is_stream(name)) {
            fail!("{}: workers cannot read standard input or a pipe; save it to a file", name.display());
        }
        if inputs.reading.games_span_files {
            fail!(
                "a map with an `id` cannot be split, since a game may run on into the next file; use `kibitzer {}`",
                self.command
            );
        }
        let shards = self.shards.unwrap_or(USUAL_MOST_FILE_SHARDS);
        let size = (inputs.files.len() as u64).div_ceil(shards).min(MOST_FILES_IN_SHARD);
        let shards = inputs.files.chunks(size as usize).map(|files| Shard {
            arguments: self.arguments(),
            files: files.iter().map(|(name, _)| encoded(name.as_os_str())).collect(),
            outputs: outputs.to_vec(),
            bots: Vec::new(),
        });
        Ok(shards.collect())
    }

    /// How many of so many games go into a shard.
    pub(super) fn games_per_shard(&self, games: u64, is_logged: bool) -> u64 {
        let usual = ((games as f64).cbrt().round() as u64).min(USUAL_MOST_RANGES);
        let size = games.div_ceil(self.shards.unwrap_or(usual));
        if is_logged { size.min(MOST_LOGGED_GAMES) } else { size }
    }

    /// Shards of `size` games. Each is made when it is asked for, since there may be billions.
    pub(super) fn by_range(
        &self,
        simulation: &Simulation,
        size: u64,
        outputs: &[&'static str],
    ) -> impl Iterator<Item = Shard> {
        pieces(simulation.indexes.clone(), size).map(move |indexes| Shard {
            arguments: [self.arguments(), range_flags(simulation.seed, &indexes)].concat(),
            files: Vec::new(),
            outputs: outputs.to_vec(),
            bots: simulation.players.iter().filter_map(bot_command).collect(),
        })
    }
}

fn range_flags(seed: u64, indexes: &RangeInclusive<u64>) -> Vec<String> {
    let games = indexes.end() - indexes.start() + 1;
    vec![format!("--seed={seed}"), format!("--start={}", indexes.start()), format!("--games={games}")]
}

fn bot_command(player: &Spec) -> Option<Vec<String>> {
    if let Spec::Exec(words) = player { Some(words.clone()) } else { None }
}

/// Whether a name stands for something that another process could not open too.
fn is_stream(name: &Path) -> bool {
    let is_descriptor = name == "-" || name == "/dev/stdin" || name.starts_with("/dev/fd");
    is_descriptor || (name.exists() && !name.is_file() && !name.is_dir())
}
