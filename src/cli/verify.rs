//! `kibitzer verify`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::reading::{Census, FileArgs, survey};
use super::{Status, terminal};
use crate::error::{Result, excerpt};
use crate::files::{Content, Output, Outputs};
use crate::formats::Entry;
use crate::record::{Close, Verdict};
use crate::render::csv::Rows;
use crate::render::story;
use crate::words::{counted, grouped};

const COLUMNS: [&str; 8] = ["file", "record", "line", "game", "verdict", "rule", "event", "message"];

/// Replay records against the rules, and say exactly where one is not legal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer verify games.jsonl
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
    /// How many illegal records to explain, each with its values of --meta
    #[arg(long, value_name = "N", default_value_t = 20)]
    explain: usize,
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let inputs = args.files.inputs();
    let outputs = Outputs::check([(Content::Csv, &args.csv)], &inputs, terminal::warning)?;
    let mut csv = outputs.create(&args.csv)?;
    if let Some(csv) = &mut csv {
        csv.write(&Rows::line(args.meta.after(COLUMNS.map(str::to_owned).into())))?;
    }
    let mut to_explain = if outputs.leave_text() { args.explain } else { 0 };
    let digest = |mut entries: Vec<Entry>| {
        let mut rows = Rows::default();
        if args.csv.is_some() {
            entries
                .iter()
                .for_each(|entry| rows.push(row(entry).into_iter().chain(args.meta.cells(entry.meta()))));
        }
        entries.retain(|entry| entry.verdict() == Verdict::Illegal);
        entries.truncate(args.explain);
        (rows.into_bytes(), entries)
    };
    let census = survey(&inputs, jobs, &args.meta.keys, digest, |(rows, illegal)| {
        for entry in illegal.iter().take(to_explain) {
            terminal::print(&explanation(entry, &args.meta))?;
            to_explain -= 1;
        }
        csv.as_mut().map_or(Ok(()), |csv| csv.write(&rows))
    })?;
    if census.found_nothing() {
        return Ok(census.status());
    }
    census.sparing_earlier(csv).map(Output::finish).transpose()?;
    if outputs.leave_text() {
        terminal::print(&conclusion(&census, args.explain as u64))?;
    }
    Ok(census.status())
}

fn row(entry: &Entry) -> [String; 8] {
    let (rule, event, message) = match entry.judged.as_ref().map(|record| (record.close(), record.header())) {
        Ok((Close::Fault(fault), header)) => {
            let board = header.meta("board").map(|board| format!("board {board}: ")).unwrap_or_default();
            (fault.rule.to_string(), fault.event.to_string(), board + &fault.message)
        }
        Ok(_) => Default::default(),
        Err(unreadable) => (String::new(), String::new(), unreadable.error.to_string()),
    };
    let (place, game) = (&entry.location, entry.game().map_or("", |game| game.name).to_owned());
    [
        place.file.to_string(),
        place.record.to_string(),
        place.line.to_string(),
        game,
        entry.verdict().to_string(),
        rule,
        event,
        message,
    ]
}

fn explanation(entry: &Entry, meta: &MetaArgs) -> String {
    let Ok(record) = &entry.judged else { return String::new() };
    let mut place = format!("{}, record {}", entry.location, entry.location.record);
    for (key, value) in meta.keys.iter().zip(meta.cells(entry.meta())) {
        if !value.is_empty() {
            place += &format!(", {key}={}", excerpt(&value));
        }
    }
    story::ending(&record.story(), &place, None) + "\n"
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
