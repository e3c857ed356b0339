//! `kibitzer merge`

use std::path::PathBuf;

use super::totals::TotalArgs;
use super::{Status, terminal};
use crate::analysis::{Merger, Recurrence, Tally};
use crate::error::{Result, fail};
use crate::files::{Inputs, Outputs, Source};
use crate::render;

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

pub(super) fn run(args: &Args) -> Result<Status> {
    let inputs = Inputs::list_tallies(&args.files);
    let outputs = Outputs::check(args.totals.outputs(), &inputs, terminal::warning)?;
    // A tally of logs has no ranges to give it away.
    if let Some(path) = inputs.named_twice() {
        let how = inputs.how_repeated(path);
        fail!("{}: this tally is {how} twice, so its games would overlap", path.display());
    }
    // A last shard that is unfinished leaves no gap to show it.
    inputs.left_out.iter().for_each(terminal::warning);
    let totals = args.totals.create(&outputs)?;
    let (mut merger, mut status) = (Merger::default(), Status::Fine);
    for (path, error) in &inputs.files {
        let source = error.clone().map_or_else(|| Source::open(path, &inputs.reading), Err);
        match source.and_then(Tally::read) {
            Ok(tally) => merger.add(&path.display().to_string(), tally)?,
            Err(error) => {
                terminal::error(error.at(path.display()));
                status = Status::Trouble;
            }
        }
    }
    if status != Status::Fine {
        return Ok(status);
    }
    let tally = merger.finish(args.allow_gaps)?;
    totals.write(&tally)?;
    if outputs.leave_text() {
        terminal::print(&render::summary::table(&tally.summary, &Recurrence::default()))?;
    }
    if tally.runs.len() > 1 {
        let count = tally.runs.len();
        terminal::remark(format!(
            "The tallies are of {count} runs, which differ in game, rules, seed, players or deals."
        ));
    }
    Ok(status)
}
