//! `kibitzer audit`

use std::path::PathBuf;

use super::reading::{FileArgs, survey};
use super::{Status, terminal};
use crate::analysis::{Audit, AuditedDeal};
use crate::error::{Error, Result};
use crate::files::{Content, Outputs};
use crate::formats::Entry;
use crate::render;
use crate::words::counted;

/// The unsound deals that get a message each.
const UNSOUND_SHOWN: u64 = 10;

/// Test whether a log's deals look fair: all equally likely, and independent
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer audit games.jsonl
  kibitzer audit archive/ --alpha 0.01 --csv audit.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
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

/// The deal of an entry, if it has a sound one.
pub(super) fn sighting(entry: &Entry) -> Option<AuditedDeal> {
    let record = entry.readable_part()?;
    AuditedDeal::of(record, &entry.location)
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let inputs = args.files.inputs();
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let (csv, mut audit, mut unsound) = (outputs.create(&args.csv)?, Audit::new(), 0);
    let digest = |entries: Vec<Entry>| {
        let complaint = |entry: &Entry| {
            let record = entry.judged.as_ref().ok().filter(|record| record.has_whole_deal())?;
            Some(format!("{}: {}", entry.location, record.close().fault()?.message))
        };
        entries
            .iter()
            .filter_map(|entry| sighting(entry).map(Ok).or_else(|| complaint(entry).map(Err)))
            .collect::<Vec<_>>()
    };
    let census = survey(&inputs, jobs, &[], digest, |deals| {
        for deal in deals {
            unsound += u64::from(deal.is_err());
            match deal {
                Ok(sighting) => audit.add(&sighting),
                Err(complaint) if unsound <= UNSOUND_SHOWN => terminal::warning(complaint),
                Err(_) => {}
            }
        }
        Ok(())
    })?;
    if census.found_nothing() {
        return Ok(census.status());
    }
    let findings = audit.findings(args.alpha.value);
    // A record whose play is unreadable may still have given its deal.
    let csv = if findings.groups.is_empty() { census.sparing_earlier(csv) } else { csv };
    csv.map(|csv| csv.finish_with(&render::audit::csv(&findings))).transpose()?;
    if outputs.leave_text() {
        terminal::print(&render::audit::text(&findings))?;
    }
    findings.warning.iter().for_each(terminal::warning);
    census.report_parts_of_deals("the audit");
    if unsound > 0 {
        terminal::warning(format!("left out {} without a sound deal", counted(unsound, "record")));
    }
    Ok(match census.status() {
        Status::Trouble => Status::Trouble,
        _ if unsound > 0 || findings.has_failure() => Status::Finding,
        _ => Status::Fine,
    })
}
