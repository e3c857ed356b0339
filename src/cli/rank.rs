//! `kibitzer rank`

use std::path::PathBuf;

use super::reading::{FileArgs, warn_of_left_out};
use super::select::SelectArgs;
use super::terminal;
use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::render;
use crate::run::rank::rank;
use crate::run::{Job, Status};

/// Rate the players of a log, best first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer rank games.jsonl
  kibitzer rank archive/ --game doudizhu --min-games 100 --csv players.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// Show only the players with at least so many games; all games still count
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Write a row for each player; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let selection = args.select.selection(&[])?;
    let mut inputs = args.select.beside(args.files.inputs()?);
    inputs.reading.wants_results = true;
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let csv = outputs.create(&args.csv)?;

    let (census, mut ranking) = rank(&inputs, &selection, job)?;

    if census.found_nothing() {
        return Ok(census.status());
    }
    for league in &mut ranking.0 {
        league.players.retain(|player| player.overall.games >= args.min_games);
    }
    if let Some(csv) = census.sparing_earlier(csv, job) {
        csv.finish_with(&render::rank::csv(&ranking))?;
    }
    if outputs.leave_text() {
        terminal::print(&render::rank::text(&ranking))?;
    } else {
        job.warn_of_each(ranking.0.iter().filter_map(render::rank::groups_that_never_met));
    }
    if ranking.0.iter().all(|league| league.players.is_empty()) && census.readable() > 0 {
        terminal::warning("no player was ranked");
    }
    warn_of_left_out(&census, "the ratings");
    Ok(census.status())
}
