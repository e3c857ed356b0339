//! Turning records into a summary, and into tables of games and of events.

use std::sync::Arc;

use super::job::Job;
use super::meta::MetaColumns;
use super::reading::{Census, survey};
use super::totals::Totals;
use crate::analysis::{By, Selection, Summary, Tally, game_columns, game_row};
use crate::engine::AnyRecord;
use crate::error::{Result, fail};
use crate::files::{Inputs, Output};
use crate::formats::Entry;
use crate::render::csv::Rows;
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
    pub recurrence: crate::analysis::Recurrence,
    /// Whether any record that was counted has a move.
    pub has_moves: bool,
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

impl Stats<'_> {
    /// If there is no record at all, nothing is written.
    pub(crate) fn run(
        &self,
        inputs: &Inputs,
        totals: Totals,
        mut tables: Tables,
        job: &Job,
    ) -> Result<Counted> {
        let has_per_game = tables.per_game.is_some();
        let has_per_event = tables.per_event.is_some();
        let meta_keys = [self.meta.keys, &self.selection.meta_keys()].concat();
        let mut summary = Summary::new(self.by);
        let mut games_read = Vec::new();
        let mut game_of_tables = None;
        let mut has_moves = false;
        let digest = |entries: Vec<Entry>| self.digest(&entries, has_per_game, has_per_event);
        let census = survey(inputs, job, &meta_keys, digest, |part| {
            for game in part.games_in_rows {
                match game_of_tables.replace(game) {
                    None => self.write_headers(Some(game), &mut tables)?,
                    Some(first) => refuse_second_game(first, game)?,
                }
            }
            for game in part.games_read {
                note_game(&mut games_read, game);
            }
            has_moves |= part.has_moves;
            summary.merge(part.summary);
            summary.refuse_too_many_groups()?;
            tables.write(&part.per_game, &part.per_event)
        })?;

        let tally = Tally::of_logs(summary);
        if !census.found_nothing() {
            if game_of_tables.is_none() {
                self.write_headers(self.selection.game_among(&games_read), &mut tables)?;
            }
            for table in [tables.per_game, tables.per_event] {
                if let Some(table) = census.sparing_earlier(table, job) {
                    table.finish()?;
                }
            }
            let totals = Totals {
                csv: census.sparing_earlier(totals.csv, job),
                tally: census.sparing_earlier(totals.tally, job),
            };
            totals.write(&tally)?;
        }
        Ok(Counted { census, summary: tally.summary, recurrence: crate::analysis::Recurrence, has_moves })
    }

    fn digest(&self, entries: &[Entry], has_per_game: bool, has_per_event: bool) -> Part {
        let mut records = Vec::new();
        let mut games_read = Vec::new();
        let mut games_in_rows = Vec::new();
        let mut per_game = Rows::default();
        let mut per_event = Rows::default();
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
                row.extend(
                    (0..self.deal_columns(Some(record.header().game)).len())
                        .map(|place| record.deal_cell(place)),
                );
                per_game.push(row.iter().chain(&meta));
            }
            if has_per_event {
                let start = [entry.location.file.to_string(), entry.location.record.to_string()];
                for row in &record.event_rows() {
                    per_event.push(start.iter().chain(row).chain(&meta));
                }
            }
        }
        Part {
            summary: summary_of(&records, self.by),
            has_moves: records.iter().any(|record| record.turns() > 0),
            games_read,
            games_in_rows,
            per_game: per_game.into_bytes(),
            per_event: per_event.into_bytes(),
        }
    }

    fn deal_columns(&self, game: Option<&About>) -> Vec<String> {
        let columns = game.filter(|_| self.has_deal_columns).map(|game| (game.deal_columns)());
        columns.into_iter().flatten().map(|(name, _)| name).collect()
    }

    fn write_headers(&self, game: Option<&About>, tables: &mut Tables) -> Result<()> {
        let own_columns = game.map_or(&[][..], |game| game.event_columns);
        let event_columns = EVENT_COLUMNS.iter().chain(own_columns).map(|&column| column.to_owned());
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
