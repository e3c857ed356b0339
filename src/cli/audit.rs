//! `kibitzer audit`

use std::path::PathBuf;

use super::reading::{FileArgs, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::terminal;
use crate::error::{Error, Result};
use crate::files::{Content, Outputs};
use crate::render;
use crate::run::audit::{Audited, audit};
use crate::run::{Job, Status};
use crate::words::counted;

/// Test whether a log's deals look fair: all equally likely, and independent
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer audit games.jsonl
  kibitzer audit games.jsonl --by player
  kibitzer audit archive/ --alpha 0.01 --csv audit.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// List the tests of what each player was dealt, and not only those that fail
    #[arg(long, value_parser = ["player"])]
    by: Option<String>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    alpha: AlphaArgs,
    /// Write a row for each test; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct AlphaArgs {
    /// The chance that a fair dealer fails the audit
    #[arg(long = "alpha", value_name = "A", default_value = "0.001", value_parser = probability)]
    pub value: f64,
}

fn probability(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|&chance| 0.0 < chance && chance < 1.0)
        .ok_or_else(|| Error::is_not(text, "a number between 0 and 1"))
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let selection = args.select.selection(&[])?;
    let inputs = args.files.inputs()?;
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let csv = outputs.create(&args.csv)?;

    let Audited { census, findings, unsound } =
        audit(&inputs, &selection, args.alpha.value, args.by.is_some(), job)?;

    if census.found_nothing() {
        return Ok(census.status());
    }
    // A record whose play is unreadable may still have given its deal.
    let csv = if findings.groups.is_empty() { census.sparing_earlier(csv, job) } else { csv };
    if let Some(csv) = csv {
        csv.finish_with(&render::audit::csv(&findings))?;
    }
    if outputs.leave_text() {
        terminal::print(&render::audit::text(&findings))?;
    }
    job.warn_of_each(&findings.warning);
    if args.select.has_conditions() && findings.has_failure() {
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
        _ if unsound > 0 || findings.has_failure() => Status::Finding,
        _ => Status::Fine,
    })
}
