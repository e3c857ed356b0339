//! `kibitzer train`

use std::path::PathBuf;

use super::setup::{GameName, count};
use super::terminal;
use crate::engine::AnyGame;
use crate::error::Result;
use crate::files::{Content, Inputs, Outputs};
use crate::run::train::Training;
use crate::run::{Job, Status};

/// Teach a game's `expert`, or the solver of contract-bridge, and write its weights
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer train doudizhu -n 1000000 --seed 1 -o weights.bin
  kibitzer train doudizhu -n 1000000 --seed 1 -o weights.bin --resume")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = GameName)]
    game: &'static dyn AnyGame,
    /// How many games to learn from
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    games: u64,
    /// The seed, from 0 to 2^64 - 1
    #[arg(long, value_name = "S")]
    seed: u64,
    /// Write the weights here; FILE.partial is a checkpoint until then
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Go on from the checkpoint, if there is one
    #[arg(long)]
    resume: bool,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let outputs = Outputs::check(
        [(Content::Weights, &Some(args.output.clone()))],
        &Inputs::default(),
        terminal::warning,
    )?;
    let training =
        Training { game: args.game.about(), seed: args.seed, games: args.games, resumes: args.resume };
    training.run(outputs.open(&args.output)?, job)?;
    Ok(Status::Fine)
}
