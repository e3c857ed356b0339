//! `kibitzer stats`

use std::path::PathBuf;
use std::sync::Arc;

use super::reading::{FileArgs, survey};
use super::select::{MetaArgs, SelectArgs, game_columns, game_row};
use super::totals::TotalArgs;
use super::{Status, terminal};
use crate::analysis::{By, Summary};
use crate::engine::AnyRecord;
use crate::error::{Result, fail};
use crate::game::About;
use crate::input::Entry;
use crate::record::{Output, Outputs};
use crate::render;
use crate::render::csv::Rows;
use crate::tally::Tally;

const EVENT_COLUMNS: [&str; 7] = ["file", "record", "event", "type", "seat", "player", "move"];

/// Turn records into statistics and tables
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer stats games.jsonl --csv summary.csv
  kibitzer stats games.jsonl --by player
  kibitzer stats archive/ --game doudizhu --where 'bombs>2' --per-game wild.csv")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// Split the summary by who played
    #[arg(long)]
    by: Option<By>,
    #[command(flatten)]
    totals: TotalArgs,
    /// Write a row for each game
    #[arg(long, value_name = "FILE")]
    per_game: Option<PathBuf>,
    /// Write a row for each event
    #[arg(long, value_name = "FILE")]
    per_event: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    meta: MetaArgs,
}

/// What one stretch of the input came to.
struct Part {
    summary: Summary,
    /// The games that the rows are of.
    games: Vec<&'static About>,
    /// The rows of `--per-game` and of `--per-event`.
    rows: [Vec<u8>; 2],
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    args.select.check(&args.meta.keys)?;
    let inputs = args.files.inputs();
    let outputs =
        Outputs::check([&args.totals.csv, &args.totals.tally, &args.per_game, &args.per_event], &inputs)?;
    let totals = args.totals.create(&outputs)?;
    let mut tables = [outputs.create(&args.per_game)?, outputs.create(&args.per_event)?];
    let (mut summary, mut game) = (Summary::new(args.by.unwrap_or_default()), None);
    let census = survey(
        &inputs,
        jobs,
        |entries| digest(args, &entries),
        |part| {
            for next in part.games {
                match game.replace(next) {
                    None => write_headers(args, game, &mut tables)?,
                    Some(first) if first.name == next.name => {}
                    Some(first) => fail!(
                        "--per-game and --per-event take one game at a time, and the input has {} and {}; pick one with --game",
                        first.name,
                        next.name
                    ),
                }
            }
            summary.merge(part.summary);
            summary.refuse_too_many_groups()?;
            write_each(&mut tables, part.rows)
        },
    )?;
    if census.found_nothing() {
        return Ok(census.status());
    }
    if game.is_none() {
        write_headers(args, args.select.game(), &mut tables)?;
    }
    tables.into_iter().flatten().try_for_each(Output::finish)?;
    let tally = Tally::of_logs(summary);
    totals.write(&tally)?;
    if outputs.leave_text() {
        terminal::print(&render::summary::table(&tally.summary))?;
    }
    if tally.summary.groups.is_empty() && census.status() == Status::Fine {
        terminal::warning("no record was counted");
    }
    census.report_left_out();
    Ok(census.status())
}

/// Counts legal and partial records.
pub(super) fn tally(records: &[&dyn AnyRecord], by: By) -> Summary {
    let mut summary = Summary::new(by);
    if by == By::Player {
        records.iter().for_each(|record| {
            record.close().end().iter().for_each(|end| summary.add_players(record.header(), end))
        });
        return summary;
    }
    // The records of a run share their header, so their group is looked up once.
    for run in records.chunk_by(|a, b| Arc::ptr_eq(a.header(), b.header())) {
        let counters = summary.counters(run[0].header());
        run.iter().for_each(|record| record.tally(counters));
    }
    summary
}

fn digest(args: &Args, entries: &[Entry]) -> Part {
    let (mut records, mut games) = (Vec::new(), Vec::new());
    let (mut per_game, mut per_event) = (Rows::default(), Rows::default());
    for (place, record) in
        entries.iter().filter_map(|entry| Some((&entry.location, args.select.keep(entry)?)))
    {
        records.push(record);
        if args.per_game.is_none() && args.per_event.is_none() {
            continue;
        }
        games.push(record.header().game);
        let meta: Vec<String> = args.meta.cells(record.header().meta.as_deref()).collect();
        if args.per_game.is_some() {
            per_game.push(game_row(place, record).iter().chain(&meta));
        }
        if args.per_event.is_some() {
            let start = [place.file.to_string(), place.record.to_string()];
            record.event_rows().iter().for_each(|row| per_event.push(start.iter().chain(row).chain(&meta)));
        }
    }
    Part {
        summary: tally(&records, args.by.unwrap_or_default()),
        games,
        rows: [per_game.into_bytes(), per_event.into_bytes()],
    }
}

fn write_headers(args: &Args, game: Option<&About>, tables: &mut [Option<Output>; 2]) -> Result<()> {
    let per_event = EVENT_COLUMNS.iter().chain(game.into_iter().flat_map(|game| game.event_columns));
    let columns = [game_columns(game), per_event.map(|&column| column.to_owned()).collect()];
    write_each(tables, columns.map(|columns| Rows::line(args.meta.after(columns))))
}

fn write_each(tables: &mut [Option<Output>; 2], texts: [Vec<u8>; 2]) -> Result<()> {
    tables
        .iter_mut()
        .zip(texts)
        .try_for_each(|(table, text)| table.as_mut().map_or(Ok(()), |table| table.write(&text)))
}
