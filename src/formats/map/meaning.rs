//! A map, once it has been read and checked.

use regex::Regex;

use super::template::{Field, Part, Template};
use crate::engine::AnyGame;
use crate::error::{Error, Result};
use crate::json::Key;
use crate::rulebook::{About, Item};
use crate::seat::Seat;
use crate::words::{is_same_word, named_enum, without_zero_fraction};

named_enum! {
    pub(crate) enum LogFormat as "format" {
        Json = "json",
        Csv = "csv",
        Text = "text",
    }
}

pub(crate) struct Map {
    pub(super) game: &'static dyn AnyGame,
    pub(super) about: &'static About,
    pub format: LogFormat,
    pub(super) rules: GivenRules,
    pub(super) id: Option<Template>,
    pub(super) time: Option<Template>,
    /// What the log calls each seat. If there are none, it calls them as records do.
    pub(super) seats: Vec<String>,
    pub(super) numbering: Option<Numbering>,
    pub(super) rake: Option<f64>,
    pub(super) lines: Vec<LineKind>,
    /// The names of the fields that the map asks a line for.
    pub(super) names: Vec<Key>,
    /// Whether any line gives scores, the winner of a trick, and a `stop`.
    pub(super) has_scores: bool,
    pub(super) has_trick_winners: bool,
    pub(super) has_stops: bool,
}

/// A preset, and then some switches as `KEY=VALUE`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct GivenRules {
    pub preset: Option<String>,
    pub switches: Vec<String>,
}

/// The cards that the numbers from `first` on stand for.
pub(super) struct Numbering {
    pub first: i64,
    pub cards: Vec<Option<Item>>,
}

/// One `[[line]]`.
#[derive(Default)]
pub(super) struct LineKind {
    /// Each field must have one of its values.
    pub when: Vec<(Field, Vec<String>)>,
    pub pattern: Option<Regex>,
    /// For each of the map's names, the pattern's group of that name.
    pub groups: Vec<Option<usize>>,
    pub seat: Option<Template>,
    /// In the order in which they take effect.
    pub settings: Vec<Setting>,
    pub has_time: bool,
    pub role: Role,
    pub usual: Option<UsualFields>,
}

pub(super) struct Setting {
    /// As the map spells it, for messages.
    pub key: String,
    pub topic: Topic,
    pub value: Template,
}

/// What a key of a line is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Rules,
    Switch(String),
    Players,
    Player,
    Opener,
    Dealer,
    Vulnerable,
    /// With its key in quotes.
    Meta(String),
    Hands,
    Hand,
    /// The kitty, the stock or the board.
    Pile,
    Move,
    TrickWinner,
    Scores,
    Score,
    Stop,
}

/// What a line does to the course of its game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Role {
    /// It gives all the hands, or the board.
    pub deals_all: bool,
    pub deals_hand: bool,
    pub deals_pile: bool,
    pub moves: bool,
    /// It has a move, the winner of a trick, a score or a `stop`.
    pub plays: bool,
}

impl Role {
    pub(super) fn deals(self) -> bool {
        self.deals_all || self.deals_hand
    }
}

impl LineKind {
    pub(super) fn is_passed_over(&self) -> bool {
        self.settings.is_empty() && self.seat.is_none()
    }
}

impl Map {
    pub(crate) fn has_id(&self) -> bool {
        self.id.is_some()
    }

    /// The seat that the log calls so.
    #[inline]
    pub(super) fn seat(&self, name: &str) -> Option<Seat> {
        let place = self.seats.iter().position(|seat| is_same_word(seat, name));
        place.map(|place| self.about.seats[place]).or_else(|| self.seat_in_any_spelling(name))
    }

    fn seat_in_any_spelling(&self, name: &str) -> Option<Seat> {
        if self.seats.is_empty() {
            return Seat::named(name, self.about.seats);
        }
        let name = without_zero_fraction(name);
        self.seats
            .iter()
            .position(|seat| seat.eq_ignore_ascii_case(name))
            .map(|place| self.about.seats[place])
    }

    pub(super) fn unknown_seat(&self, name: &str) -> Error {
        if self.seats.is_empty() {
            let error = Error::unknown("seat", name, self.about.seats.iter().map(|seat| seat.name()));
            return error.with_advice("the map's `seats` can say what the log calls them");
        }
        Error::unknown("seat", name, self.seats.iter().map(String::as_str))
    }

    /// The seat at a place of a list.
    pub(super) fn seat_at(&self, place: usize) -> Result<Seat> {
        let too_many =
            || Error::new(format!("the list has more items than the {} seats", self.about.seats.len()));
        self.about.seats.get(place).copied().ok_or_else(too_many)
    }
}

/// The fields of a usual line, which is one seat's move, as places among the map's names.
pub(super) struct UsualFields {
    pub id: Vec<Part>,
    pub seat: usize,
    pub time: Option<usize>,
    pub choice: Template,
    /// Each seat, with what the log calls it as one number.
    pub seats: Vec<(u64, Seat)>,
}
