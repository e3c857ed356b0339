//! `kibitzer stats`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::meta::MetaArgs;
use super::reading::{FileArgs, survey};
use super::select::{SelectArgs, game_columns, game_row};
use super::totals::{TotalArgs, Totals};
use super::{Status, terminal};
use crate::analysis::{By, DealCounter, DealInGroup, GroupId, Summary, Tally};
use crate::engine::AnyRecord;
use crate::error::{Result, fail};
use crate::files::{Content, Output, Outputs};
use crate::formats::Entry;
use crate::render;
use crate::render::csv::Rows;
use crate::rulebook::About;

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
    deals: Vec<DealInGroup>,
    /// The games of all its records, kept or not.
    games_read: Vec<&'static About>,
    /// The games that the rows are of.
    games: Vec<&'static About>,
    /// The rows of `--per-game` and of `--per-event`.
    rows: [Vec<u8>; 2],
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    args.select.check(&args.meta.keys)?;
    let inputs = args.files.inputs();
    let [csv, tally] = args.totals.outputs();
    let wanted = [csv, tally, (Content::Csv, &args.per_game), (Content::Csv, &args.per_event)];
    let outputs = Outputs::check(wanted, &inputs, terminal::warning)?;
    let totals = args.totals.create(&outputs)?;
    let mut tables = [outputs.create(&args.per_game)?, outputs.create(&args.per_event)?];
    let (mut summary, mut game) = (Summary::new(args.by.unwrap_or_default()), None);
    let mut deals = DealCounter::default();
    let mut games_read = Vec::new();
    let census = survey(
        &inputs,
        jobs,
        &[args.meta.keys.clone(), args.select.meta_keys()].concat(),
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
            part.games_read.iter().for_each(|game| note_game(&mut games_read, game));
            part.deals.iter().for_each(|&deal| deals.add(deal));
            summary.merge(part.summary);
            summary.refuse_too_many_groups()?;
            write_each(&mut tables, part.rows)
        },
    )?;
    if census.found_nothing() {
        return Ok(census.status());
    }
    if game.is_none() {
        write_headers(args, args.select.game_among(&games_read), &mut tables)?;
    }
    tables.into_iter().filter_map(|table| census.sparing_earlier(table)).try_for_each(Output::finish)?;
    let tally = Tally::of_logs(summary);
    Totals { csv: census.sparing_earlier(totals.csv), tally: census.sparing_earlier(totals.tally) }
        .write(&tally)?;
    let recurrence = deals.recurrence();
    if outputs.leave_text() {
        terminal::print(&render::summary::table(&tally.summary, &recurrence))?;
    }
    if let Some(warning) = recurrence.warning(&tally.summary) {
        terminal::warning(warning);
    }
    census.report_parts_of_deals("the statistics of deals");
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
        run.iter().for_each(|record| record.count(counters));
    }
    summary
}

/// The deal of each record, once for each group that [`tally`] counts it in.
pub(super) fn deals(records: &[&dyn AnyRecord], by: By) -> Vec<DealInGroup> {
    let mut deals = Vec::with_capacity(records.len());
    for run in records.chunk_by(|a, b| Arc::ptr_eq(a.header(), b.header())) {
        let header = run[0].header();
        let names: BTreeSet<String> = match by {
            By::Nothing => [String::new()].into(),
            By::Lineup => [header.players.join(";")].into(),
            By::Player => header.seats.iter().map(|seat| header.player(seat.index()).to_owned()).collect(),
        };
        let groups: Vec<GroupId> = names
            .iter()
            .map(|players| GroupId::new(header.game.name, &header.rules_label, players))
            .collect();
        let counted = run.iter().filter(|record| by != By::Player || record.close().end().is_some());
        for dealt in counted.filter_map(|record| record.dealt()) {
            deals.extend(groups.iter().map(|group| group.with(&dealt)));
        }
    }
    deals
}

fn note_game(games: &mut Vec<&'static About>, game: &'static About) {
    if games.iter().all(|other| other.name != game.name) {
        games.push(game);
    }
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
    let mut games_read = Vec::new();
    entries.iter().filter_map(Entry::game).for_each(|game| note_game(&mut games_read, game));
    Part {
        summary: tally(&records, args.by.unwrap_or_default()),
        deals: deals(&records, args.by.unwrap_or_default()),
        games_read,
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
