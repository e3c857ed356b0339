//! Choosing records by their game, their per-game row, their deal, their rules and their `meta`.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::per_game::{game_row, typed_columns};
use crate::conditions::{Comparison, Condition, Evaluation, Formula, Numbers, Subjects, Vocabulary, compile};
use crate::engine::{AnyRecord, is_called, registry};
use crate::error::Result;
use crate::formats::Entry;
use crate::record::{Header, Location, typed_meta_entry};
use crate::rulebook::{About, AboutColumn, Holds, Switch};
use crate::words::joined;

/// The column that stands for the names in all the seats.
const ANY_PLAYER: &str = "player";

/// Where the records of one game have the cell that a condition asks about.
#[derive(Clone)]
enum Source {
    Row(usize),
    Deal(usize),
    Rules(&'static Switch),
    AnyPlayer,
    /// By the column's name.
    Meta(String),
    /// The game has the column, but only another game's can hold the value.
    NeverEqual,
}

/// The columns of one game, each with where it is.
struct Columns(Vec<(AboutColumn, Source)>);

impl Columns {
    /// A key of `--meta` outranks the columns that came later than that flag.
    fn of(game: &About, meta_columns: &[String]) -> Self {
        let column = |name: String, holds| AboutColumn { name, holds, is_slow: false };
        let mut columns = Vec::new();
        for (place, (name, holds)) in typed_columns(Some(game)).enumerate() {
            columns.push((column(name, holds), Source::Row(place)));
        }
        for key in meta_columns {
            columns.push((column(key.clone(), Holds::Text), Source::Meta(key.clone())));
        }
        for (place, about) in (game.deal_columns)().into_iter().enumerate() {
            if columns.iter().all(|(earlier, _)| earlier.name != about.name) {
                columns.push((about, Source::Deal(place)));
            }
        }
        for switch in game.switches {
            columns.push((
                column(format!("rules.{}", switch.name), Holds::of_switch(switch)),
                Source::Rules(switch),
            ));
        }
        columns.push((column(ANY_PLAYER.to_owned(), Holds::Text), Source::AnyPlayer));
        Self(columns)
    }

    /// A column that the game lacks is looked for in `meta`.
    fn find(&self, name: &str) -> (Source, Holds) {
        let found = self.0.iter().find(|(column, _)| column.name == name);
        found.map_or_else(
            || (Source::Meta(name.to_owned()), Holds::Text),
            |(column, source)| (source.clone(), column.holds),
        )
    }

    fn test(&self, typed: &Comparison) -> Test {
        let (source, holds) = self.find(&typed.column);
        let other = typed.other_column.as_ref().map(|name| self.find(name).0);
        let asks_for_cards = matches!(holds, Holds::Cards(_));
        match typed.for_column(holds) {
            _ if other.is_some() => Test { source, other, asks_for_cards, comparison: typed.clone() },
            Ok(comparison) => Test { source, other, asks_for_cards, comparison },
            Err(_) => Test { source: Source::NeverEqual, other, asks_for_cards, comparison: typed.clone() },
        }
    }
}

/// What a record's rules set a switch to, with 1 and 0 for true and false.
fn switch_cell<'a>(header: &'a Header, switch: &'static Switch) -> &'a str {
    let written =
        header.rules_label.split(';').find_map(|pair| pair.strip_prefix(switch.name)?.strip_prefix('='));
    // A switch that is not written is at its default, which is listed first.
    let setting = written.or_else(|| switch.listed_values().next()).unwrap_or_default();
    match (Holds::of_switch(switch), setting) {
        (Holds::YesOrNo, "true") => "1",
        (Holds::YesOrNo, _) => "0",
        _ => setting,
    }
}

/// A comparison, made ready for the records of one game.
struct Test {
    source: Source,
    other: Option<Source>,
    asks_for_cards: bool,
    comparison: Comparison,
}

impl Test {
    /// `player!=NAME` asks that no seat be NAME's.
    fn fits_players(&self, players: &[String]) -> bool {
        let comparison = &self.comparison;
        let is_named = |player: &String| is_called(player, &comparison.value);
        if comparison.operator.is_negative() {
            return players.iter().all(|player| comparison.fits(player) && !is_named(player));
        }
        players.iter().any(|player| {
            comparison.fits(player) || (comparison.operator.asks_for_equal() && is_named(player))
        })
    }
}

/// The tests and the columns of the formula, for the records of one game.
struct GameFilter {
    game: &'static About,
    tests: Vec<Test>,
    columns: Vec<(Source, Holds)>,
}

/// One record, as the only lane of an evaluation.
struct Candidate<'a> {
    filter: &'a GameFilter,
    record: &'a dyn AnyRecord,
    row: LazyCell<Vec<String>, &'a dyn Fn() -> Vec<String>>,
}

impl Candidate<'_> {
    /// There is none in a column that the record's game lacks.
    fn cell(&self, source: &Source) -> Option<Cow<'_, str>> {
        let header = self.record.header();
        let entry = |key| typed_meta_entry(header.meta.as_deref()?, key);
        match source {
            Source::Row(place) => Some(self.row[*place].as_str().into()),
            Source::Deal(place) => Some(self.record.deal().cell(*place).into()),
            Source::Rules(switch) => Some(switch_cell(header, switch).into()),
            Source::Meta(name) => match name.strip_prefix("meta.") {
                Some(key) => Some(entry(key).unwrap_or_default().into()),
                None => entry(name).map(Cow::from),
            },
            Source::AnyPlayer | Source::NeverEqual => None,
        }
    }

    fn passes(&self, test: &Test) -> bool {
        let (comparison, players) = (&test.comparison, &self.record.header().players);
        let is_negative = comparison.operator.is_negative();
        match (&test.source, test.other.as_ref().map(|other| self.cell(other))) {
            (_, Some(None)) => false,
            (Source::AnyPlayer, Some(Some(other))) => {
                players.iter().any(|player| comparison.fits_cells(player, &other) != is_negative)
                    != is_negative
            }
            (source, Some(Some(other))) => {
                self.cell(source).is_some_and(|cell| comparison.fits_cells(&cell, &other))
            }
            (Source::AnyPlayer, None) => test.fits_players(players),
            (Source::NeverEqual, None) => is_negative,
            (Source::Deal(place), None) if test.asks_for_cards => {
                comparison.value.parse().is_ok_and(|cards| self.record.deal().has_cards(*place, cards))
                    != is_negative
            }
            (source, None) => self.cell(source).is_some_and(|cell| comparison.fits(&cell)),
        }
    }
}

impl Subjects for Candidate<'_> {
    fn passing(&mut self, test: usize, lanes: u64) -> u64 {
        if self.passes(&self.filter.tests[test]) { lanes } else { 0 }
    }

    fn numbers(&mut self, column: usize, _: u64, numbers: &mut Numbers) {
        let (source, holds) = &self.filter.columns[column];
        numbers[0] = self.cell(source).map_or(f64::NAN, |cell| holds.count(&cell));
    }
}

/// Which records are wanted. The default wants all.
#[derive(Default)]
pub(crate) struct Selection {
    pub game: Option<&'static About>,
    formula: Formula,
    filters: Vec<GameFilter>,
}

impl Selection {
    /// Refuses a column that no game has, or a value that it cannot hold. `meta_columns` are the keys that `--meta` has made columns.
    pub(crate) fn new(
        game: Option<&'static About>,
        conditions: &[Condition],
        meta_columns: &[String],
    ) -> Result<Self> {
        if conditions.is_empty() {
            return Ok(Self { game, ..Self::default() });
        }
        let games = game.map_or_else(
            || registry::games().into_iter().map(|game| game.about()).collect(),
            |game| vec![game],
        );
        let columns = Vec::from_iter(games.iter().map(|game| Columns::of(game, meta_columns)));
        let all = columns.iter().flat_map(|columns| &columns.0).map(|(column, _)| column.clone());
        let formula = compile(conditions, &Vocabulary(all.collect()))?;
        let filter = |(game, columns): (&'static About, Columns)| GameFilter {
            game,
            tests: formula.tests.iter().map(|test| columns.test(test)).collect(),
            columns: formula.columns.iter().map(|name| columns.find(name)).collect(),
        };
        let filters = games.into_iter().zip(columns).map(filter).collect();
        Ok(Self { game, formula, filters })
    }

    fn filter_of(&self, game: &About) -> Option<&GameFilter> {
        self.filters.iter().find(|filter| filter.game.name == game.name)
    }

    pub(crate) fn remarks(&self) -> &[String] {
        &self.formula.remarks
    }

    /// The keys of `meta` that the conditions ask about.
    pub(crate) fn meta_keys(&self) -> Vec<String> {
        self.formula.column_names().filter_map(|name| name.strip_prefix("meta.")).map(str::to_owned).collect()
    }

    pub(crate) fn names_column(&self, name: &str) -> bool {
        self.formula
            .column_names()
            .any(|column| column.trim_start_matches("meta.").eq_ignore_ascii_case(name))
    }

    /// False if a condition names another game, or a column that only other games have.
    fn could_fit(&self, game: &About) -> bool {
        let Some(filter) = self.filter_of(game) else { return true };
        let is_in_meta =
            |filter: &GameFilter, test: usize| matches!(filter.tests[test].source, Source::Meta(_));
        let could_pass = |test: usize| match &filter.tests[test].comparison {
            comparison if comparison.column == "game" => comparison.fits(game.name),
            _ => !is_in_meta(filter, test) || self.filters.iter().all(|other| is_in_meta(other, test)),
        };
        let mut demands = self.formula.demands().iter().filter_map(|&part| self.formula.alternatives(part));
        demands.all(|tests| tests.into_iter().any(could_pass))
    }

    /// The game whose columns a table gets when no record is kept: the one of `games` that the filter is about.
    pub(crate) fn game_among(&self, games: &[&'static About]) -> Option<&'static About> {
        let fitting: Vec<&About> = games.iter().copied().filter(|game| self.could_fit(game)).collect();
        match (self.game, fitting.as_slice(), games) {
            (Some(game), _, _) | (None, &[game], _) | (None, _, &[game]) => Some(game),
            _ => None,
        }
    }

    /// The filter in words, if there is one.
    pub(crate) fn describe(&self) -> Option<String> {
        let game = self.game.map(|game| format!("game={}", game.name));
        let texts = Vec::from_iter(game.iter().chain(self.formula.conditions.iter().map(|(text, _)| text)));
        let needs_brackets = |text: &str| texts.len() > 1 && text.to_lowercase().contains(" or ");
        let clear =
            |text: &&String| if needs_brackets(text) { format!("({text})") } else { text.to_string() };
        Some(joined(texts.iter().map(clear), " and ")).filter(|text| !text.is_empty())
    }

    /// The conditions as a dealer takes them, for a selection of one game.
    pub(crate) fn into_formula(mut self) -> Formula {
        let tests = self.filters.into_iter().flat_map(|filter| filter.tests);
        self.formula.tests = tests.map(|test| test.comparison).collect();
        self.formula
    }

    /// The record of an entry, if it is legal or partial and every condition holds.
    pub(crate) fn keep<'a>(&self, entry: &'a Entry) -> Option<&'a dyn AnyRecord> {
        entry.sound().filter(|&record| self.fits(&entry.location, record))
    }

    /// Whether an entry is wanted, whatever its verdict. One that is unreadable meets no condition.
    pub(crate) fn includes(&self, entry: &Entry) -> bool {
        match &entry.judged {
            Ok(record) => self.fits(&entry.location, &**record),
            Err(_) => self.game.is_none() && self.filters.is_empty(),
        }
    }

    pub(crate) fn fits(&self, location: &Location, record: &dyn AnyRecord) -> bool {
        let game = record.header().game;
        if self.filters.is_empty() {
            return self.game.is_none_or(|chosen| chosen.name == game.name);
        }
        let Some(filter) = self.filter_of(game) else { return false };
        let row = || game_row(location, record);
        let mut candidate = Candidate { filter, record, row: LazyCell::new(&row) };
        Evaluation::new(&self.formula).passing_all(self.formula.demands(), 1, &mut candidate) == 1
    }
}
