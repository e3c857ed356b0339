//! `kibitzer merge`

use std::path::PathBuf;

use super::totals::TotalArgs;
use super::{Status, terminal};
use crate::error::{Result, fail};
use crate::record::{Inputs, Outputs, Source};
use crate::render;
use crate::tally::{Merger, Tally};
use crate::words::counted;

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

/// A last shard that is unfinished leaves no gap to show it.
fn warn_of_unfinished(names: &[PathBuf]) {
    let folders: Vec<PathBuf> = names.iter().filter(|name| name.is_dir()).cloned().collect();
    let mut partials = Inputs::list_by(&folders, &[".partial"]).files;
    partials.retain(|(_, error)| error.is_none());
    if let Some((first, _)) = partials.first() {
        let count = counted(partials.len() as u64, "unfinished file");
        terminal::warning(format!("left out {count}, starting with {}", first.display()));
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let inputs = Inputs::list_by(&args.files, &[".json", ".tally"]);
    let outputs = Outputs::check([&args.totals.csv, &args.totals.tally], &inputs)?;
    // A tally of logs has no ranges to give it away.
    if let Some(path) = inputs.named_twice() {
        fail!("{}: this tally is named twice, so its games would overlap", path.display());
    }
    warn_of_unfinished(&args.files);
    let totals = args.totals.create(&outputs)?;
    let (mut merger, mut status) = (Merger::default(), Status::Fine);
    for (path, error) in &inputs.files {
        let source = error.clone().map_or_else(|| Source::open(path, &inputs.bytes_read), Err);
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
