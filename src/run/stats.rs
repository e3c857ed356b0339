//! Turning records into a summary, and into tables of games and of events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::meta::MetaColumns;
use super::reading::{Census, survey};
use super::totals::Totals;
use crate::analysis::{By, Selection, Summary, Tally, game_columns, game_row};
use crate::engine::{AnyRecord, RowFrame, registry};
use crate::error::{Result, fail};
use crate::files::{Inputs, Output};
use crate::formats::Entry;
use crate::json::Out;
use crate::record::Location;
use crate::render::csv::{Rows, write_cell};
use crate::rulebook::About;

const EVENT_COLUMNS: [&str; 7] = ["file", "record", "event", "type", "seat", "player", "move"];

/// What to count.
pub(crate) struct Stats<'a> {
    pub selection: &'a Selection,
    pub by: By,
    /// Whether `--per-game` gets the columns of the deal.
    pub has_deal_columns: bool,
    pub meta: MetaColumns<'a>,
}

/// The tables of rows that are wanted.
pub(crate) struct Tables {
    pub per_game: Option<Output>,
    pub per_event: Option<Output>,
}

impl Tables {
    fn write(&mut self, per_game: &[u8], per_event: &[u8]) -> Result<()> {
        if let Some(table) = &mut self.per_game {
            table.write(per_game)?;
        }
        if let Some(table) = &mut self.per_event {
            table.write(per_event)?;
        }
        Ok(())
    }
}

/// What the input came to.
pub(crate) struct Counted {
    pub census: Census,
    pub summary: Summary,
    pub overview: Overview,
}

/// What a summary does not tell about its input.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Overview {
    /// Whether any record that was counted has a move.
    pub has_moves: bool,
    /// The games of all the records, kept or not.
    games_read: Vec<String>,
    game_of_tables: Option<String>,
}

/// What one chunk of the input came to.
struct Part {
    summary: Summary,
    has_moves: bool,
    /// The games of all its records, kept or not.
    games_read: Vec<&'static About>,
    /// The games that the rows are of.
    games_in_rows: Vec<&'static About>,
    per_game: Vec<u8>,
    per_event: Vec<u8>,
}

/// What the parts of the input so far came to.
pub(super) struct Counting<'a> {
    stats: &'a Stats<'a>,
    pub tables: Tables,
    summary: Summary,
    has_moves: bool,
    games_read: Vec<&'static About>,
    game_of_tables: Option<&'static About>,
}

impl<'a> Counting<'a> {
    pub(super) fn new(stats: &'a Stats, tables: Tables) -> Self {
        let summary = Summary::new(stats.by);
        Self { stats, tables, summary, has_moves: false, games_read: Vec::new(), game_of_tables: None }
    }

    fn add(&mut self, part: Part) -> Result<()> {
        for game in part.games_in_rows {
            match self.game_of_tables.replace(game) {
                None => self.stats.write_headers(Some(game), &mut self.tables)?,
                Some(first) => refuse_second_game(first, game)?,
            }
        }
        for game in part.games_read {
            note_game(&mut self.games_read, game);
        }
        self.has_moves |= part.has_moves;
        self.summary.merge(part.summary);
        self.summary.refuse_too_many_groups()?;
        self.tables.write(&part.per_game, &part.per_event)
    }

    /// Adds what another job has counted. Its rows can then be written to the tables.
    pub(super) fn add_counted(&mut self, summary: Summary, overview: &Overview) -> Result<()> {
        self.add(Part {
            summary,
            has_moves: overview.has_moves,
            games_read: games_named(&overview.games_read)?,
            games_in_rows: games_named(overview.game_of_tables.as_slice())?,
            per_game: Vec::new(),
            per_event: Vec::new(),
        })
    }

    /// If there is no record at all, nothing is written.
    pub(super) fn finish(self, census: Census, totals: Totals, job: &Job) -> Result<Counted> {
        let Self { stats, mut tables, summary, has_moves, games_read, game_of_tables } = self;
        let tally = Tally::of_logs(summary);
        if !census.found_nothing() {
            if game_of_tables.is_none() {
                stats.write_headers(stats.selection.game_among(&games_read), &mut tables)?;
            }
            census.finish_table(tables.per_game, job)?;
            census.finish_table(tables.per_event, job)?;
            let totals = Totals {
                csv: census.sparing_earlier(totals.csv, job),
                tally: census.sparing_earlier(totals.tally, job),
            };
            totals.write(&tally)?;
        }
        let overview = Overview {
            has_moves,
            games_read: games_read.iter().map(|game| game.name.to_owned()).collect(),
            game_of_tables: game_of_tables.map(|game| game.name.to_owned()),
        };
        Ok(Counted { census, summary: tally.summary, overview })
    }
}

fn games_named(names: &[String]) -> Result<Vec<&'static About>> {
    names.iter().map(|name| Ok(registry::find(name)?.about())).collect()
}

fn write_event_rows(location: &Location, record: &dyn AnyRecord, meta: &[String], out: &mut Vec<u8>) {
    let mut start = Vec::with_capacity(location.file.len() + 24);
    write_cell(&location.file, &mut start);
    start.letter(b',');
    start.number(location.record as i64);
    start.letter(b',');
    let mut end = Vec::new();
    for cell in meta {
        end.letter(b',');
        write_cell(cell, &mut end);
    }
    end.letter(b'\n');
    record.figures().write_event_rows(RowFrame { start: &start, end: &end, escape: write_cell }, out);
}

impl Stats<'_> {
    pub(crate) fn run(&self, inputs: &Inputs, totals: Totals, tables: Tables, job: &Job) -> Result<Counted> {
        let has_per_game = tables.per_game.is_some();
        let has_per_event = tables.per_event.is_some();
        let meta_keys = [self.meta.keys, &self.selection.meta_keys()].concat();
        let mut counting = Counting::new(self, tables);
        let digest = |entries: Vec<Entry>| self.digest(&entries, has_per_game, has_per_event);
        let census = survey(inputs, job, &meta_keys, digest, |part| counting.add(part))?;
        counting.finish(census, totals, job)
    }

    fn digest(&self, entries: &[Entry], has_per_game: bool, has_per_event: bool) -> Part {
        let mut records = Vec::new();
        let mut games_read = Vec::new();
        let mut games_in_rows = Vec::new();
        let mut per_game = Rows::default();
        let mut per_event = Vec::new();
        for entry in entries {
            if let Some(game) = entry.game() {
                note_game(&mut games_read, game);
            }
            let Some(record) = self.selection.keep(entry) else { continue };
            records.push(record);
            if !has_per_game && !has_per_event {
                continue;
            }
            note_game(&mut games_in_rows, record.header().game);
            let meta: Vec<String> = self.meta.cells(record.header().meta.as_deref()).collect();
            if has_per_game {
                let mut row = game_row(&entry.location, record);
                let added = if self.has_deal_columns { record.header().game.added_deal_columns } else { 0 };
                row.extend((0..added).map(|place| record.deal().cell(place)));
                per_game.push(row.iter().chain(&meta));
            }
            if has_per_event {
                write_event_rows(&entry.location, record, &meta, &mut per_event);
            }
        }
        Part {
            summary: summary_of(&records, self.by),
            has_moves: records.iter().any(|record| record.turns() > 0),
            games_read,
            games_in_rows,
            per_game: per_game.into_bytes(),
            per_event,
        }
    }

    fn deal_columns(&self, game: Option<&About>) -> Vec<String> {
        let Some(game) = game.filter(|_| self.has_deal_columns) else { return Vec::new() };
        (game.deal_columns)().into_iter().take(game.added_deal_columns).map(|column| column.name).collect()
    }

    fn write_headers(&self, game: Option<&About>, tables: &mut Tables) -> Result<()> {
        let own_columns = game.map_or(&[][..], |game| game.event_columns);
        let event_columns = EVENT_COLUMNS
            .iter()
            .chain(own_columns)
            .chain(&["time", "think_ms"])
            .map(|&column| column.to_owned());
        let per_game = Rows::line(self.meta.after([game_columns(game), self.deal_columns(game)].concat()));
        let per_event = Rows::line(self.meta.after(event_columns.collect()));
        tables.write(&per_game, &per_event)
    }
}

fn refuse_second_game(first: &About, next: &About) -> Result<()> {
    if first.name != next.name {
        fail!(
            "--per-game and --per-event take one game at a time, and the input has {} and {}; pick one with --game",
            first.name,
            next.name
        );
    }
    Ok(())
}

/// Counts legal and partial records.
pub(super) fn summary_of(records: &[&dyn AnyRecord], by: By) -> Summary {
    let mut summary = Summary::new(by);
    if by == By::Player {
        for &record in records {
            summary.add_players(record);
        }
        return summary;
    }
    // The records of a run share their header, so their group is looked up once.
    for run in records.chunk_by(|a, b| Arc::ptr_eq(a.header(), b.header())) {
        let totals = summary.totals(run[0].header());
        for &record in run {
            totals.add(record);
        }
    }
    summary
}

fn note_game(games: &mut Vec<&'static About>, game: &'static About) {
    if games.iter().all(|other| other.name != game.name) {
        games.push(game);
    }
}
