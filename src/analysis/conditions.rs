//! Choosing records by their game, their per-game row and their `meta`.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::per_game::{game_columns, game_row, typed_columns};
use crate::engine::{AnyRecord, registry};
use crate::error::{Error, Result};
use crate::formats::Entry;
use crate::record::{Location, typed_meta_entry};
use crate::rulebook::About;
use crate::words::joined;

/// A value as the games that have this column spell it.
fn spell(column: &str, value: &str) -> Result<String> {
    let columns = registry::games().into_iter().flat_map(|game| typed_columns(Some(game.about())));
    let mut refusals = BTreeSet::new();
    for (_, holds) in columns.filter(|(name, _)| name == column && !value.is_empty()) {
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

/// A comparison of a column with a value, such as `level>5`.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    text: String,
    column: String,
    /// How a cell may compare with the value.
    accepted: &'static [Ordering],
    value: String,
    /// The value as a per-game column of this name spells it, or why none can hold it.
    spelled: Result<String>,
}

impl Condition {
    pub(crate) fn parse(text: &str) -> Result<Self> {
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
        let column = column.trim().to_owned();
        let value = value.trim().to_owned();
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

    fn fits_column(&self, cell: &str) -> bool {
        self.spelled.as_ref().is_ok_and(|value| self.fits(cell, value))
    }

    fn fits_meta(&self, meta: Option<&str>) -> bool {
        let entry = |key| typed_meta_entry(meta?, key);
        match self.column.strip_prefix("meta.") {
            Some(key) => self.fits(&entry(key).unwrap_or_default(), &self.value),
            // A record of a game without the column fits no condition on it.
            None => entry(&self.column).is_some_and(|cell| self.fits(&cell, &self.value)),
        }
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

/// Which records are wanted.
pub(crate) struct Selection {
    pub game: Option<&'static About>,
    pub conditions: Vec<Condition>,
}

impl Selection {
    /// The keys of `meta` that the conditions ask about.
    pub(crate) fn meta_keys(&self) -> Vec<String> {
        let keys = self.conditions.iter().filter_map(|condition| condition.column.strip_prefix("meta."));
        keys.map(str::to_owned).collect()
    }

    /// The game whose columns a table gets when no record is kept: the one of `games` that the filter is about.
    pub(crate) fn game_among(&self, games: &[&'static About]) -> Option<&'static About> {
        let could_fit = |game: &&About| self.conditions.iter().all(|condition| condition.could_fit(game));
        let fitting: Vec<&About> = games.iter().copied().filter(could_fit).collect();
        match (self.game, fitting.as_slice(), games) {
            (Some(game), _, _) | (None, &[game], _) | (None, _, &[game]) => Some(game),
            _ => None,
        }
    }

    /// The filter in words, if there is one.
    pub(crate) fn describe(&self) -> Option<String> {
        let game = self.game.map(|game| format!("game={}", game.name));
        let parts = game.into_iter().chain(self.conditions.iter().map(|condition| condition.text.clone()));
        Some(joined(parts, " and ")).filter(|text| !text.is_empty())
    }

    /// Refuses a column that no game has, or a value that it cannot hold. `meta` are the keys that `--meta` has made columns.
    pub(crate) fn check(&self, meta: &[String]) -> Result<()> {
        let games = registry::games()
            .into_iter()
            .map(|game| game.about())
            .filter(|game| self.game.is_none_or(|chosen| chosen.name == game.name));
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
    pub(crate) fn keep<'a>(&self, entry: &'a Entry) -> Option<&'a dyn AnyRecord> {
        entry.sound().filter(|&record| self.fits(&entry.location, record))
    }

    pub(crate) fn fits(&self, location: &Location, record: &dyn AnyRecord) -> bool {
        let game = record.header().game;
        if self.game.is_some_and(|chosen| chosen.name != game.name) {
            return false;
        }
        if self.conditions.is_empty() {
            return true;
        }
        let columns = game_columns(Some(game));
        let row = game_row(location, record);
        let meta = record.header().meta.as_deref();
        self.conditions.iter().all(|condition| {
            match columns.iter().position(|column| *column == condition.column) {
                Some(place) => condition.fits_column(&row[place]),
                None => condition.fits_meta(meta),
            }
        })
    }
}
