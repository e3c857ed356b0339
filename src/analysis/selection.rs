//! Choosing records by their game, their per-game row, their deal, their rules and their `meta`.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::conditions::{Comparison, Condition};
use super::per_game::{game_row, typed_columns};
use crate::engine::{AnyRecord, CellTest, Demand, is_called, registry};
use crate::error::{Error, Result, fail};
use crate::formats::Entry;
use crate::record::{Header, Location, typed_meta_entry};
use crate::rulebook::{About, Holds, Switch};
use crate::words::joined;

/// The column that stands for the names in all the seats.
const ANY_PLAYER: &str = "player";

/// Where the records of one game have the cell that a comparison asks about.
#[derive(Clone, Copy)]
enum Source {
    Row(usize),
    Deal(usize),
    Rules(&'static Switch),
    AnyPlayer,
    Meta,
    /// The game has the column, but only another game's can hold the value.
    NeverEqual,
}

/// Every column of a game, with where it is and what it holds. A key of `--meta` outranks those that came later than that flag.
fn columns_of(game: &About, meta_columns: &[String]) -> Vec<(String, Source, Holds)> {
    let of_row =
        typed_columns(Some(game)).enumerate().map(|(place, (name, holds))| (name, Source::Row(place), holds));
    let of_meta = meta_columns.iter().map(|key| (key.clone(), Source::Meta, Holds::Text));
    let of_deal = (game.deal_columns)()
        .into_iter()
        .enumerate()
        .map(|(place, (name, holds))| (name, Source::Deal(place), holds));
    let of_rules = game
        .switches
        .iter()
        .map(|switch| (format!("rules.{}", switch.name), Source::Rules(switch), Holds::of_switch(switch)));
    of_row
        .chain(of_meta)
        .chain(of_deal)
        .chain(of_rules)
        .chain([(ANY_PLAYER.to_owned(), Source::AnyPlayer, Holds::Text)])
        .collect()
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
    comparison: Comparison,
}

/// The columns of the games that a selection is about.
struct Columns(Vec<Vec<(String, Source, Holds)>>);

impl Columns {
    /// A test for each of the games. It is an error if no game has the column, or none can hold the value.
    fn tests(&self, comparison: &Comparison) -> Result<Vec<Test>> {
        let name = &comparison.column;
        let found: Vec<_> =
            self.0.iter().map(|columns| columns.iter().find(|(other, ..)| other == name)).collect();
        let spellings: Vec<Option<Result<Comparison>>> =
            found.iter().map(|column| column.map(|&(_, _, holds)| comparison.for_column(holds))).collect();
        let suits_some_game = spellings.iter().flatten().any(Result::is_ok);
        if !suits_some_game && !name.starts_with("meta.") {
            let refusals: BTreeSet<String> = spellings
                .iter()
                .flatten()
                .filter_map(|spelling| Some(spelling.as_ref().err()?.to_string()))
                .collect();
            if refusals.is_empty() {
                return Err(self.unknown(name));
            }
            fail!("--where {name}: {}", joined(refusals, "; in another game, "));
        }
        let mut tests = Vec::new();
        for (column, spelling) in found.into_iter().zip(spellings) {
            tests.push(match column.zip(spelling) {
                Some((&(_, source, _), Ok(comparison))) => Test { source, comparison },
                Some((_, Err(_))) => Test { source: Source::NeverEqual, comparison: comparison.clone() },
                None => Test { source: Source::Meta, comparison: comparison.clone() },
            });
        }
        Ok(tests)
    }

    fn unknown(&self, name: &str) -> Error {
        let mut known: Vec<&str> = Vec::new();
        for (other, ..) in self.0.iter().flatten() {
            if !known.contains(&other.as_str()) {
                known.push(other);
            }
        }
        Error::unknown("column", name, known.into_iter().chain(["meta.KEY"])).at("--where")
    }

    /// For each game, the tests of which a record must pass one.
    fn alternatives(&self, condition: &Condition) -> Result<Vec<Vec<Test>>> {
        let literal = self.tests(&condition.literal);
        let is_literal =
            condition.alternatives.is_empty() || (condition.literal.operator == "==" && literal.is_ok());
        let mut readings = Vec::new();
        // A text that has ` or ` in it is still found as a whole.
        if is_literal || (condition.literal.operator == "=" && literal.is_ok()) {
            readings.push(literal?);
        }
        for part in condition.alternatives.iter().filter(|_| !is_literal) {
            readings.push(self.tests(part)?);
        }
        let mut by_game: Vec<Vec<Test>> = self.0.iter().map(|_| Vec::new()).collect();
        for reading in readings {
            by_game.iter_mut().zip(reading).for_each(|(tests, test)| tests.push(test));
        }
        Ok(by_game)
    }
}

impl Test {
    fn fits_meta(&self, meta: Option<&str>) -> bool {
        let entry = |key| typed_meta_entry(meta?, key);
        let column = &self.comparison.column;
        match column.strip_prefix("meta.") {
            Some(key) => self.comparison.fits(&entry(key).unwrap_or_default()),
            // A record of a game without the column fits no condition on it.
            None => entry(column).is_some_and(|cell| self.comparison.fits(&cell)),
        }
    }

    /// `player!=NAME` asks that no seat be NAME's.
    fn fits_players(&self, players: &[String]) -> bool {
        let comparison = &self.comparison;
        let is_named = |player: &String| is_called(player, &comparison.value);
        match comparison.operator {
            "!=" => players.iter().all(|player| comparison.fits(player) && !is_named(player)),
            "=" | "==" => players.iter().any(|player| comparison.fits(player) || is_named(player)),
            _ => players.iter().any(|player| comparison.fits(player)),
        }
    }
}

/// The conditions for the records of one game. Each is met if any of its tests passes.
struct GameFilter {
    game: &'static About,
    conditions: Vec<Vec<Test>>,
}

/// Which records are wanted. The default wants all.
#[derive(Default)]
pub(crate) struct Selection {
    pub game: Option<&'static About>,
    /// The conditions as they were typed.
    texts: Vec<String>,
    filters: Vec<GameFilter>,
}

impl Selection {
    /// Refuses a column that no game has, or a value that it cannot hold. `meta_columns` are the keys that `--meta` has made columns.
    pub(crate) fn new(
        game: Option<&'static About>,
        conditions: &[Condition],
        meta_columns: &[String],
    ) -> Result<Self> {
        let games = game.map_or_else(
            || registry::games().into_iter().map(|game| game.about()).collect(),
            |game| vec![game],
        );
        let columns = Columns(games.iter().map(|game| columns_of(game, meta_columns)).collect());
        let mut filters: Vec<GameFilter> =
            games.into_iter().map(|game| GameFilter { game, conditions: Vec::new() }).collect();
        for condition in conditions {
            for (filter, tests) in filters.iter_mut().zip(columns.alternatives(condition)?) {
                filter.conditions.push(tests);
            }
        }
        Ok(Self { game, texts: conditions.iter().map(|condition| condition.text.clone()).collect(), filters })
    }

    fn filter_of(&self, game: &About) -> Option<&GameFilter> {
        self.filters.iter().find(|filter| filter.game.name == game.name)
    }

    /// The keys of `meta` that the conditions ask about.
    pub(crate) fn meta_keys(&self) -> Vec<String> {
        let tests = self.filters.iter().take(1).flat_map(|filter| filter.conditions.iter().flatten());
        tests.filter_map(|test| test.comparison.column.strip_prefix("meta.")).map(str::to_owned).collect()
    }

    /// False if a condition names another game, or a column that only other games have.
    fn could_fit(&self, game: &About) -> bool {
        let is_column_of_some_game = |name: &str| {
            let mut tests = self.filters.iter().flat_map(|filter| filter.conditions.iter().flatten());
            tests.any(|test| test.comparison.column == name && !matches!(test.source, Source::Meta))
        };
        let could_pass = |test: &Test| match test.source {
            _ if test.comparison.column == "game" => test.comparison.fits(game.name),
            Source::Meta => !is_column_of_some_game(&test.comparison.column),
            _ => true,
        };
        self.filter_of(game)
            .is_none_or(|filter| filter.conditions.iter().all(|tests| tests.iter().any(could_pass)))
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
        Some(joined(game.iter().chain(&self.texts), " and ")).filter(|text| !text.is_empty())
    }

    /// The conditions as a dealer takes them, for a selection of one game.
    pub(crate) fn into_demands(self) -> Vec<Demand> {
        let by_column = |Test { comparison, .. }: Test| {
            (comparison.column.clone(), Box::new(move |cell: &str| comparison.fits(cell)) as CellTest)
        };
        let conditions = self.filters.into_iter().flat_map(|filter| filter.conditions);
        let demand = |(text, tests): (String, Vec<Test>)| Demand {
            text,
            any_of: tests.into_iter().map(by_column).collect(),
        };
        self.texts.into_iter().zip(conditions).map(demand).collect()
    }

    /// The record of an entry, if it is legal or partial and every condition holds.
    pub(crate) fn keep<'a>(&self, entry: &'a Entry) -> Option<&'a dyn AnyRecord> {
        entry.sound().filter(|&record| self.fits(&entry.location, record))
    }

    /// Whether an entry is wanted, whatever its verdict. One that is unreadable meets no condition.
    pub(crate) fn includes(&self, entry: &Entry) -> bool {
        match &entry.judged {
            Ok(record) => self.fits(&entry.location, &**record),
            Err(_) => self.game.is_none() && self.texts.is_empty(),
        }
    }

    pub(crate) fn fits(&self, location: &Location, record: &dyn AnyRecord) -> bool {
        let header = record.header();
        if self.texts.is_empty() {
            return self.game.is_none_or(|chosen| chosen.name == header.game.name);
        }
        let row = LazyCell::new(|| game_row(location, record));
        let passes = |test: &Test| match test.source {
            Source::Row(place) => test.comparison.fits(&row[place]),
            Source::Deal(place) => test.comparison.fits(&record.deal().cell(place)),
            Source::Rules(switch) => test.comparison.fits(switch_cell(header, switch)),
            Source::NeverEqual => test.comparison.is_negative(),
            Source::AnyPlayer => test.fits_players(&header.players),
            Source::Meta => test.fits_meta(header.meta.as_deref()),
        };
        self.filter_of(header.game)
            .is_some_and(|filter| filter.conditions.iter().all(|tests| tests.iter().any(passes)))
    }
}
