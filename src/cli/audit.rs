//! `kibitzer audit`

use std::path::{Path, PathBuf};

use super::reading::{FileArgs, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::{next_command, shard, terminal};
use crate::analysis::Selection;
use crate::error::{Error, Result};
use crate::files::{Content, Inputs, Outputs};
use crate::render;
use crate::run::audit::{Audited, audit};
use crate::run::cluster::{Cluster, ShardReport};
use crate::run::watching::Watching;
use crate::run::{Job, Status};
use crate::words::counted;

/// Test whether a log's deals look fair, and with --play whether its players do
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer audit games.jsonl
  kibitzer audit games.jsonl --by player
  kibitzer audit games.jsonl --play
  kibitzer audit archive/ --alpha 0.01 --csv audit.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// List the tests of each player, and not only those that fail
    #[arg(long, value_parser = ["player"])]
    by: Option<String>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    tests: TestArgs,
    /// Write a row for each test; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct TestArgs {
    /// Also look for players who see hidden cards, give games away, or answer like a machine
    #[arg(long)]
    play: bool,
    /// The chance that an honest log fails the audit
    #[arg(long, value_name = "A", default_value = "0.001", value_parser = probability)]
    alpha: f64,
}

impl TestArgs {
    pub(super) fn watching<'a>(&self, inputs: &'a Inputs, selection: &'a Selection) -> Watching<'a> {
        Watching { inputs, selection, alpha: self.alpha, has_play: self.play }
    }
}

fn probability(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|&chance| 0.0 < chance && chance < 1.0)
        .ok_or_else(|| Error::is_not(text, "a number between 0 and 1"))
}

pub(super) fn run(args: &Args, cluster: Option<&mut Cluster>, job: &Job) -> Result<Status> {
    let selection = args.select.selection(&[])?;
    let inputs = args.select.beside(args.files.inputs()?);
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let csv = outputs.create(&args.csv)?;

    let watching = args.tests.watching(&inputs, &selection);
    if shard::is_one() {
        let census = watching.each_conduct(job, |conduct| shard::report(&ShardReport::Conduct(conduct)))?;
        return Ok(census.status());
    }
    let Audited { census, findings, play, unsound } = match cluster {
        Some(cluster) => cluster.audit(watching, args.by.is_some(), job)?,
        None => audit(watching, args.by.is_some(), job)?,
    };
    let has_failure = findings.has_failure() || play.iter().any(|play| play.failures().next().is_some());

    if census.found_nothing() {
        return Ok(census.status());
    }
    // A record whose play is unreadable may still have given its deal.
    let csv = if findings.groups.is_empty() { census.sparing_earlier(csv, job) } else { csv };
    if let Some(csv) = csv {
        csv.finish_with(&render::audit::csv(&findings, play.as_ref()))?;
    }
    if outputs.leave_text() {
        let replay = |file: &str| next_command::on_file("replay", Path::new(file), &inputs.reading);
        let of_play = play.as_ref().map(|play| render::cheats::text(play, &replay));
        terminal::print(&(render::audit::text(&findings) + &of_play.unwrap_or_default()))?;
    }
    job.warn_of_each(&findings.warning);
    if args.select.has_conditions() && has_failure {
        terminal::warning(
            "--where chose these deals, and choosing by the cards or the result can make a fair dealer fail",
        );
    }
    warn_of_parts_of_deals(&census, "the audit");
    if unsound > 0 {
        terminal::warning(format!("left out {} without a sound deal", counted(unsound, "record")));
    }
    Ok(match census.status() {
        Status::Trouble => Status::Trouble,
        _ if unsound > 0 || has_failure => Status::Finding,
        _ => Status::Fine,
    })
}
