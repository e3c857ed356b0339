//! `kibitzer report`

use std::path::PathBuf;

use super::audit::TestArgs;
use super::reading::{FileArgs, warn_of_left_out, warn_of_parts_of_deals};
use super::select::SelectArgs;
use super::terminal;
use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::record::Verdict;
use crate::render::html;
use crate::run::report::report;
use crate::run::{Job, Status};
use crate::words::{counted, joined, printable};

/// Write one page about a whole log: verdicts, charts, the audit, and notable games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer report games.jsonl -o report.html
  kibitzer report archive/ --game contract-bridge --where 'level>5' -o slams.html")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// The page to write; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    tests: TestArgs,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let selection = args.select.selection(&[])?;
    let inputs = args.select.beside(args.files.inputs()?);
    let outputs = Outputs::check([(Content::Html, &Some(args.output.clone()))], &inputs, terminal::warning)?;
    let page = outputs.open(&args.output)?;

    let (census, report) = report(args.tests.watching(&inputs, &selection), job)?;

    if census.found_nothing() {
        return Ok(census.status());
    }
    let Some(page) = census.sparing_earlier(Some(page), job) else { return Ok(census.status()) };
    page.finish_with(html::report(&report).as_bytes())?;
    if outputs.leave_text() {
        let records = counted(census.records(), "record");
        let verdicts = census.describe(Verdict::ALL);
        let audited = match &report.filter {
            Some(filter) => format!(
                "Its figures and audit cover only those with {}. Choosing deals can make a fair dealer fail.",
                printable(filter)
            ),
            None => joined(
                [&report.findings.conclusion().sentence].into_iter().chain(&report.findings.notes),
                "\n",
            ),
        };
        let of_play = report.play.as_ref().map(|play| play.conclusion().sentence + "\n").unwrap_or_default();
        terminal::print(&format!("Wrote a report on {records}: {verdicts}.\n{audited}\n{of_play}"))?;
    }
    if let Some(warning) = report.summary.recurrence_warning() {
        terminal::warning(warning);
    }
    warn_of_parts_of_deals(&census, "the audit and the statistics of deals");
    warn_of_left_out(&census, "the statistics and the ratings");
    Ok(census.status())
}
