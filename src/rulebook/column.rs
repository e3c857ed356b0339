//! The columns of `--per-game`, and the values that each can hold.

use super::switches::Switch;
use crate::error::{Error, Result};
use crate::words::position_of;

/// A column, which `--where` can also ask about.
#[derive(Clone, Copy)]
pub(crate) struct Column(pub &'static str, pub Holds);

/// A column under its full name.
#[derive(Clone)]
pub(crate) struct AboutColumn {
    pub name: String,
    pub holds: Holds,
    /// Whether a cell needs a solver.
    pub is_slow: bool,
}

/// What the cells of a column hold, unless they are empty.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Text,
    Number,
    YesOrNo,
    /// One of some words that have no order.
    OneOf(&'static [&'static str]),
    /// The values that this function can spell. They have no order.
    Spelled(fn(&str) -> Result<String>),
    /// The lengths of four suits, as in `5-4-2-2`. The function spells a value, which may have `x` for any length.
    Lengths(fn(&str) -> Result<String>),
    /// Cards that a hand may have among others. The function gives them as a number that the game understands.
    Cards(fn(&str) -> Result<u64>),
    /// Values that have an order. The function gives a value's place in it.
    Ordered(fn(&str) -> Result<usize>),
    /// One of the words that a switch lists. They have no order.
    WordOf(&'static Switch),
}

impl Holds {
    pub(crate) fn of_switch(switch: &'static Switch) -> Self {
        let is_flag = |word: &str| word.parse::<bool>().is_ok();
        let is_number = |word: &str| word.parse::<u32>().is_ok() || word.starts_with("or any of ");
        match switch.order {
            Some(place_of) => Self::Ordered(place_of),
            None if switch.listed_values().all(is_flag) => Self::YesOrNo,
            None if switch.listed_values().all(is_number) => Self::Number,
            None => Self::WordOf(switch),
        }
    }

    /// Whether one value can be below or above another.
    pub(crate) fn has_order(self) -> bool {
        matches!(self, Self::Text | Self::Number | Self::YesOrNo | Self::Ordered(_))
    }

    /// A cell in arithmetic: its number, or its place in the column's order. Any other is NaN.
    pub(crate) fn count(self, cell: &str) -> f64 {
        let number = match self {
            Self::Ordered(place_of) => place_of(cell).ok().map(|place| place as f64),
            _ => cell.parse().ok(),
        };
        number.unwrap_or(f64::NAN)
    }

    /// A value as it is compared: in a cell's spelling, or as its place in the column's order.
    /// One that no cell could be compared with is an error.
    pub(crate) fn spell(self, value: &str) -> Result<String> {
        match self {
            Self::Text => Ok(value.to_owned()),
            Self::Number if value.parse().is_ok_and(f64::is_finite) => Ok(value.to_owned()),
            Self::Number => Err(Error::is_not(value, "a number")),
            Self::YesOrNo => position_of("value", value, &["0", "1", "no", "yes", "false", "true"])
                .map(|place| (place % 2).to_string()),
            Self::OneOf(words) => position_of("value", value, words).map(|place| words[place].to_owned()),
            Self::Spelled(spell) | Self::Lengths(spell) => spell(value),
            Self::Cards(read) => read(value).map(|cards| cards.to_string()),
            Self::Ordered(place_of) => place_of(value).map(|place| place.to_string()),
            Self::WordOf(switch) => {
                let words: Vec<&str> = switch.listed_values().collect();
                position_of("value", value, &words).map(|place| words[place].to_owned())
            }
        }
    }
}
