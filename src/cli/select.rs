//! The per-game row of a record, and choosing records by it.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::setup::GameName;
use crate::engine::{AnyGame, AnyRecord, registry};
use crate::error::{Error, Result};
use crate::formats::Entry;
use crate::record::{Location, typed_meta_entry};
use crate::rulebook::{About, Column, Holds};
use crate::words::{joined, position_of};

const COMMON_COLUMNS: [Column; 7] = [
    Column("file", Holds::Text),
    Column("record", Holds::Number),
    Column("game", Holds::Spelled(|name| Ok(registry::find(name)?.about().name.to_owned()))),
    Column("seed", Holds::Number),
    Column("index", Holds::Number),
    Column("reason", Holds::Spelled(spell_reason)),
    Column("turns", Holds::Number),
];

fn spell_reason(text: &str) -> Result<String> {
    let reasons: BTreeSet<&str> = registry::games()
        .into_iter()
        .flat_map(|game| game.about().reasons)
        .copied()
        .chain(["stop"])
        .collect();
    position_of("value", text, &Vec::from_iter(reasons)).map(|_| text.to_owned())
}

/// The columns of `--per-game`. With no game they are those that all games have.
pub(super) fn game_columns(game: Option<&About>) -> Vec<String> {
    typed_columns(game).map(|column| column.0).collect()
}

fn typed_columns(game: Option<&About>) -> impl Iterator<Item = (String, Holds)> {
    let owned = |&Column(name, holds): &Column| (name.to_owned(), holds);
    let seats = game.map_or(&[][..], |game| game.seats);
    let by_seat = |name, holds| seats.iter().map(move |seat| (format!("{name}_{seat}"), holds));
    COMMON_COLUMNS
        .iter()
        .map(owned)
        .chain(by_seat("player", Holds::Text))
        .chain(by_seat("score", Holds::Number))
        .chain(game.into_iter().flat_map(|game| game.game_columns).map(owned))
}

/// The cells under [`game_columns`].
pub(super) fn game_row(location: &Location, record: &dyn AnyRecord) -> Vec<String> {
    let (header, end) = (record.header(), record.close().end());
    let optional = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut row = vec![
        location.file.to_string(),
        location.record.to_string(),
        header.game.name.to_owned(),
        optional(header.seed),
        optional(record.index()),
        end.map_or("stop", |end| header.game.reasons[end.reason]).to_owned(),
        record.turns().to_string(),
    ];
    let seats = 0..header.game.seats.len();
    let score =
        |seat: usize| end.filter(|_| seat < header.seats.len()).map(|end| end.scores[seat].to_string());
    row.extend(seats.clone().map(|seat| header.player(seat).to_owned()));
    row.extend(seats.map(|seat| score(seat).unwrap_or_default()));
    row.extend(record.game_cells());
    row
}

/// A value as the games that have this column spell it.
fn spell(column: &str, value: &str) -> Result<String> {
    let columns = registry::games().into_iter().flat_map(|game| typed_columns(Some(game.about())));
    let mut refusals = BTreeSet::new();
    for (_, holds) in columns.filter(|found| found.0 == column && !value.is_empty()) {
        match holds.spell(value) {
            Ok(spelled) => return Ok(spelled),
            Err(error) => refusals.insert(error.to_string()),
        };
    }
    if refusals.is_empty() {
        Ok(value.to_owned())
    } else {
        Err(Error::new(joined(refusals, "; in another game, ")))
    }
}

/// One `--where`.
#[derive(Clone, Debug)]
struct Condition {
    text: String,
    column: String,
    /// How a cell may compare with the value.
    accepted: &'static [Ordering],
    value: String,
    /// The value as a per-game column of this name spells it, or why none can hold it.
    spelled: Result<String>,
}

impl Condition {
    fn parse(text: &str) -> Result<Self> {
        use Ordering::{Equal, Greater, Less};
        const OPERATORS: [(&str, &[Ordering]); 7] = [
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("==", &[Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let (column, rest) = text.split_at(text.find(['=', '<', '>', '!']).unwrap_or(text.len()));
        let found =
            OPERATORS.iter().find_map(|&(operator, accepted)| Some((accepted, rest.strip_prefix(operator)?)));
        let expected = "a condition such as made=0 or 'level>5' (a shell needs quotes around < and >)";
        let (accepted, value) = found.ok_or_else(|| Error::is_not(text, expected))?;
        let (column, value) = (column.trim().to_owned(), value.trim().to_owned());
        if value.starts_with(['<', '>']) {
            return Err(Error::is_not(text, "a condition: the operators are =, !=, <, <=, > and >="));
        }
        Ok(Self { text: text.to_owned(), spelled: spell(&column, &value), column, accepted, value })
    }

    /// False if the condition names another game, or a column that only other games have.
    fn could_fit(&self, game: &About) -> bool {
        if self.column == "game" {
            return self.fits(game.name, &self.value);
        }
        let has_column = |game: &About| game_columns(Some(game)).contains(&self.column);
        has_column(game) || !registry::games().into_iter().any(|other| has_column(other.about()))
    }

    fn is_order(&self) -> bool {
        self.accepted.contains(&Ordering::Less) != self.accepted.contains(&Ordering::Greater)
    }

    /// Numbers compare as numbers, and other text in any letter case. An empty cell is neither below nor above anything.
    fn fits(&self, cell: &str, value: &str) -> bool {
        let whole = || Some(cell.parse::<i128>().ok()?.cmp(&value.parse().ok()?));
        let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        match whole().or_else(|| number(cell)?.partial_cmp(&number(value)?)) {
            Some(order) => self.accepted.contains(&order),
            None if self.is_order() && (cell.is_empty() || number(value).is_some()) => false,
            None => self.accepted.contains(&cell.to_lowercase().cmp(&value.to_lowercase())),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct SelectArgs {
    /// Keep only the records of this game
    #[arg(long, value_parser = GameName)]
    game: Option<&'static dyn AnyGame>,
    /// Keep only the records whose per-game column, or meta.KEY, fits; also <, >, <=, >= and !=
    #[arg(long = "where", value_name = "KEY=VALUE", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
}

impl SelectArgs {
    pub(super) fn game(&self) -> Option<&'static About> {
        self.game.map(AnyGame::about)
    }

    /// The keys of `meta` that the conditions ask about.
    pub(super) fn meta_keys(&self) -> Vec<String> {
        let keys = self.conditions.iter().filter_map(|condition| condition.column.strip_prefix("meta."));
        keys.map(str::to_owned).collect()
    }

    /// The game whose columns a table gets when no record is kept: the one of `games` that the filter is about.
    pub(super) fn game_among(&self, games: &[&'static About]) -> Option<&'static About> {
        let could_fit = |game: &&About| self.conditions.iter().all(|condition| condition.could_fit(game));
        let fitting: Vec<&About> = games.iter().copied().filter(could_fit).collect();
        match (self.game(), fitting.as_slice(), games) {
            (Some(game), _, _) | (None, &[game], _) | (None, _, &[game]) => Some(game),
            _ => None,
        }
    }

    /// The filter in words, if there is one.
    pub(super) fn describe(&self) -> Option<String> {
        let game = self.game().map(|game| format!("game={}", game.name));
        let parts = game.into_iter().chain(self.conditions.iter().map(|condition| condition.text.clone()));
        Some(joined(parts, " and ")).filter(|text| !text.is_empty())
    }

    /// Refuses a column that no game has, or a value that it cannot hold. `meta` are the keys that `--meta` has made columns.
    pub(super) fn check(&self, meta: &[String]) -> Result<()> {
        let games = registry::games()
            .into_iter()
            .map(|game| game.about())
            .filter(|game| self.game().is_none_or(|chosen| chosen.name == game.name));
        let mut columns = Vec::new();
        for column in games.flat_map(|game| game_columns(Some(game))).chain(meta.iter().cloned()) {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        for Condition { column, spelled, .. } in &self.conditions {
            if column.starts_with("meta.") || meta.contains(column) {
                continue;
            }
            if !columns.contains(column) {
                let known = columns.iter().map(String::as_str).chain(["meta.KEY"]);
                return Err(Error::unknown("column", column, known).at("--where"));
            }
            spelled.clone().map_err(|error| error.at(format!("--where {column}")))?;
        }
        Ok(())
    }

    /// The record of an entry, if it is legal or partial and every condition holds.
    pub(super) fn keep<'a>(&self, entry: &'a Entry) -> Option<&'a dyn AnyRecord> {
        entry.sound().filter(|&record| self.fits(&entry.location, record))
    }

    pub(super) fn fits(&self, location: &Location, record: &dyn AnyRecord) -> bool {
        let game = record.header().game;
        if self.game().is_some_and(|chosen| chosen.name != game.name) {
            return false;
        }
        if self.conditions.is_empty() {
            return true;
        }
        let (columns, row) = (game_columns(Some(game)), game_row(location, record));
        self.conditions.iter().all(|condition| {
            match columns.iter().position(|column| *column == condition.column) {
                Some(place) => {
                    condition.spelled.as_ref().is_ok_and(|value| condition.fits(&row[place], value))
                }
                None => {
                    let key = condition.column.strip_prefix("meta.").unwrap_or(&condition.column);
                    let in_meta = record.header().meta.as_ref().and_then(|meta| typed_meta_entry(meta, key));
                    // A record of a game without the column fits no condition on it.
                    in_meta
                        .or_else(|| condition.column.starts_with("meta.").then(String::new))
                        .is_some_and(|cell| condition.fits(&cell, &condition.value))
                }
            }
        })
    }
}
