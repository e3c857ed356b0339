//! `kibitzer merge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::totals::TotalArgs;
use super::{Status, terminal};
use crate::error::{Result, fail};
use crate::record::{Inputs, Outputs, Source};
use crate::render;
use crate::tally::{Merger, Tally};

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
    let inputs = Inputs::list_by(&args.files, &[".json", ".tally"]);
    let outputs = Outputs::check([&args.totals.csv, &args.totals.tally], &inputs)?;
    let totals = args.totals.create(&outputs)?;
    let (mut merger, mut seen, mut status) = (Merger::default(), BTreeSet::new(), Status::Fine);
    for (path, error) in &inputs.files {
        let source = error.clone().map_or_else(|| Source::open(path, &inputs.bytes_read), Err);
        match source.and_then(Tally::read) {
            // A tally of logs has no ranges to give it away.
            Ok(_) if path.canonicalize().is_ok_and(|path| !seen.insert(path)) => {
                fail!("{}: this tally is named twice, so its games would overlap", path.display())
            }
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
        terminal::print(&render::summary::table(&tally.summary))?;
    }
    if tally.runs.len() > 1 {
        let count = tally.runs.len();
        terminal::remark(format!(
            "The tallies are of {count} runs, which differ in game, rules, seed, players or deals."
        ));
    }
    Ok(status)
}
