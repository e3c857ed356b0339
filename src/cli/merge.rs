//! `kibitzer merge`

use std::path::PathBuf;

use super::terminal;
use super::totals::TotalArgs;
use crate::error::Result;
use crate::files::{Inputs, Outputs};
use crate::render;
use crate::run::merge::merge;
use crate::run::{Job, Status};

/// Add up tallies, as if their games had been one run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer simulate beast --seed 1 -n 1000000 --tally first.json
  kibitzer simulate beast --seed 1 -n 1000000 --start 1000000 --tally second.json
  kibitzer merge first.json second.json --csv summary.csv")]
pub(super) struct Args {
    /// Files written by --tally, or folders of .json and .tally files; `-` is standard input
    #[arg(required = true, value_name = "TALLY")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    totals: TotalArgs,
    /// Accept ranges of one run that leave games out between them
    #[arg(long)]
    allow_gaps: bool,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let inputs = Inputs::list_tallies(&args.files);
    let outputs = Outputs::check(args.totals.outputs(), &inputs, terminal::warning)?;
    // A last shard that is unfinished leaves no gap to show it.
    job.warn_of_each(inputs.warnings());
    let totals = args.totals.create(&outputs)?;
    let Some(tally) = merge(&inputs, args.allow_gaps, job)? else { return Ok(Status::Trouble) };
    totals.write(&tally)?;
    if outputs.leave_text() {
        terminal::print(&render::summary::table(&tally.summary))?;
    }
    job.warn_of_each(tally.summary.recurrence_warning());
    if tally.runs.len() > 1 {
        let count = tally.runs.len();
        terminal::remark(format!(
            "The tallies are of {count} runs, which differ in game, rules, seed, players or deals."
        ));
    }
    Ok(Status::Fine)
}
