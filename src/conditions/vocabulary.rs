//! The columns that conditions may name, in all the games that a command is about.

use std::collections::BTreeSet;

use super::comparison::Comparison;
use crate::error::{Error, Result, nearest};
use crate::rulebook::{AboutColumn, Holds};
use crate::seat::Seat;
use crate::words::joined;

const META: &str = "meta.";
const SUITS: [&str; 4] = ["spades", "hearts", "diamonds", "clubs"];

/// A name may come once for each game.
pub(crate) struct Vocabulary(pub Vec<AboutColumn>);

/// The name of a column and its like, such as `hcp_SUIT_SEAT`.
fn family(name: &str) -> String {
    let word = |(place, word)| match word {
        _ if SUITS.contains(&word) => "SUIT",
        _ if place > 0 && Seat::COMPASS.iter().chain(&Seat::NUMBERED).any(|seat| seat.name() == word) => {
            "SEAT"
        }
        _ => word,
    };
    let family = joined(name.split('_').enumerate().map(word), "_");
    // After the seat, `S` stands for spades.
    if family.starts_with("tricks_SEAT_") { "tricks_SEAT_STRAIN".to_owned() } else { family }
}

impl Vocabulary {
    /// What a column holds, in each game that has it.
    fn holds(&self, name: &str) -> Vec<Holds> {
        let of_games = self.0.iter().filter(|column| column.name == name).map(|column| column.holds);
        of_games.chain(name.starts_with(META).then_some(Holds::Text)).collect()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        !self.holds(name).is_empty()
    }

    pub(super) fn is_slow(&self, name: &str) -> bool {
        self.0.iter().any(|column| column.name == name && column.is_slow)
    }

    pub(super) fn is_text(&self, name: &str) -> bool {
        self.holds(name).iter().any(|holds| matches!(holds, Holds::Text))
    }

    pub(super) fn is_yes_or_no(&self, name: &str) -> bool {
        self.holds(name).iter().any(|holds| matches!(holds, Holds::YesOrNo))
    }

    /// Of free text, `meta` and `board` may be numbers.
    pub(super) fn is_countable(&self, name: &str) -> bool {
        let is_name = name == "file" || name.starts_with("player");
        let is_number = |holds: &Holds| matches!(holds, Holds::Number | Holds::YesOrNo);
        self.holds(name).iter().any(is_number) || (self.is_text(name) && !is_name)
    }

    /// Whether both hold the same kind of value, which has an order of its own.
    pub(super) fn share_an_order(&self, names: [&str; 2]) -> bool {
        let has_order = |name| self.holds(name).iter().any(|holds| matches!(holds, Holds::Ordered(_)));
        names.into_iter().all(has_order)
    }

    /// Whether two columns of words could ever be equal.
    pub(super) fn are_alike(&self, [one, other]: [&str; 2]) -> bool {
        let is_alike = |pair| match pair {
            (Holds::Text, words) | (words, Holds::Text) => !matches!(words, Holds::Number | Holds::YesOrNo),
            (Holds::OneOf(words), Holds::OneOf(others)) => words.iter().any(|word| others.contains(word)),
            _ => family(one) == family(other),
        };
        self.holds(one)
            .into_iter()
            .any(|holds| self.holds(other).into_iter().any(|of_other| is_alike((holds, of_other))))
    }

    /// Refuses a comparison unless some game has its column, and that can hold its value.
    pub(super) fn admit(&self, comparison: &Comparison) -> Result<()> {
        let mut refusals = BTreeSet::new();
        for holds in self.holds(&comparison.column) {
            match comparison.for_column(holds) {
                Ok(_) => return Ok(()),
                Err(error) => refusals.insert(error.to_string()),
            };
        }
        if refusals.is_empty() {
            return Err(self.unknown(&comparison.column, &[]));
        }
        Err(Error::new(joined(refusals, "; in another game, ")).at(&comparison.column))
    }

    /// The column that a name looks like a slip for.
    pub(super) fn nearest(&self, name: &str) -> Option<&str> {
        let shorten = |name: String, seat: &Seat| {
            name.replace(&format!("_{}", seat.word().to_lowercase()), &format!("_{seat}"))
        };
        let name = Seat::COMPASS.iter().fold(name.to_lowercase(), shorten);
        nearest(&name, self.0.iter().map(|column| column.name.as_str()))
    }

    /// `defined` are the names that the conditions have made.
    pub(super) fn unknown(&self, name: &str, defined: &[&str]) -> Error {
        let mut families = Vec::new();
        for family in self.0.iter().map(|column| family(&column.name)).chain([format!("{META}KEY")]) {
            if !families.contains(&family) {
                families.push(family);
            }
        }
        let hint = nearest(name, defined.iter().copied()).or_else(|| self.nearest(name));
        Error::unknown_with_hint("column", name, hint, &Vec::from_iter(families.iter().map(String::as_str)))
    }
}
