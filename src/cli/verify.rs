//! `kibitzer verify`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::reading::FileArgs;
use super::{shard, terminal};
use crate::error::{Result, excerpt};
use crate::files::{Content, Outputs};
use crate::formats::Entry;
use crate::record::{Skipped, Verdict};
use crate::render::story;
use crate::run::cluster::{Cluster, ShardReport};
use crate::run::verify::verify;
use crate::run::{Census, Job, MetaColumns, Status};
use crate::words::{counted, grouped};

const USUALLY_EXPLAINED: usize = 20;

/// Replay records against the rules, and say exactly where one is not legal
#[derive(clap::Args)]
#[command(after_help = "\
To check a log of your own as it is, describe its lines in a map. This one reads a line for each action:

  game = \"doudizhu\"
  id = \"{table}\"
  seats = [0, 1, 2]

  [[line]]
  when = { op = \"deal\" }
  hands = \"{hands}\"

  [[line]]
  when = { op = \"play\" }
  seat = \"{seat}\"
  move = \"{move}\"

The manual's page on maps has every key, also for CSV and text.

Examples:
  kibitzer verify games.jsonl
  kibitzer verify server.log --map server.toml
  kibitzer verify archive/ --csv verdicts.csv --meta id
  kibitzer simulate beast -n 1000 --log - | kibitzer verify -")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// Write a row for every record; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    meta: MetaArgs,
    /// How many illegal records to explain, each with its values of --meta [default: 20]
    #[arg(long, value_name = "N")]
    explain: Option<usize>,
}

pub(super) fn run(args: &Args, cluster: Option<&mut Cluster>, job: &Job) -> Result<Status> {
    let mut inputs = args.files.inputs()?;
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let csv = outputs.create(&args.csv)?;
    let meta = args.meta.columns();
    inputs.reading.skipped = Skipped { times: true, legal_records: csv.is_none() && meta.keys.is_empty() };
    let to_explain = if outputs.leave_text() { args.explain.unwrap_or(USUALLY_EXPLAINED) } else { 0 };
    if args.explain.is_some() && !outputs.leave_text() {
        terminal::idle_flag("--explain", "the table takes the place of the text on standard output");
    }
    if to_explain == 0 && csv.is_none() {
        args.meta.warn_as_idle("it adds to --csv and to the explanations");
    }

    let census = match cluster {
        Some(cluster) => cluster.verify(&inputs, csv, meta, to_explain, terminal::print, job)?,
        None => verify(&inputs, csv, meta, to_explain, |entry| explain(entry, meta), job)?,
    };

    shard::report(&ShardReport::Census(census));
    if outputs.leave_text() && !census.found_nothing() {
        terminal::print(&conclusion(&census, to_explain as u64))?;
    }
    Ok(census.status())
}

fn explain(entry: &Entry, meta: MetaColumns) -> Result<()> {
    let text = explanation(entry, meta);
    shard::report(&ShardReport::Explanation(text.clone()));
    terminal::print(&text)
}

fn explanation(entry: &Entry, meta: MetaColumns) -> String {
    let Ok(record) = &entry.judged else { return String::new() };
    let mut place = format!("{}, record {}", entry.location, entry.location.record);
    for (key, value) in meta.keys.iter().zip(meta.cells(entry.meta())) {
        if !value.is_empty() {
            place += &format!(", {key}={}", excerpt(&value));
        }
    }
    story::ending(&record.text().story(), &place, None) + "\n"
}

fn conclusion(census: &Census, explained: u64) -> String {
    let mut text = format!("{}: {}.\n", counted(census.records(), "record"), census.describe(Verdict::ALL));
    text += &match census.seed_checked {
        1 => "1 deal was checked against its seed.\n".to_owned(),
        count => format!("{} deals were checked against their seed.\n", grouped(count)),
    };
    if census.count(Verdict::Illegal) > explained && explained > 0 {
        text += &format!(
            "The first {explained} illegal ones are explained above; --explain N shows more, and --csv lists all.\n"
        );
    }
    text
}
