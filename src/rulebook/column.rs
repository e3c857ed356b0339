//! The columns of `--per-game`, and the values that each can hold.

use crate::error::{Error, Result};
use crate::words::position_of;

/// A column, which `--where` can also ask about.
#[derive(Clone, Copy)]
pub(crate) struct Column(pub &'static str, pub Holds);

/// What the cells of a column hold, unless they are empty.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Text,
    Number,
    YesOrNo,
    OneOf(&'static [&'static str]),
    /// The values that this function can spell.
    Spelled(fn(&str) -> Result<String>),
}

impl Holds {
    /// A value as a cell has it. One that no cell could be compared with is an error.
    pub(crate) fn spell(self, value: &str) -> Result<String> {
        match self {
            Self::Text => Ok(value.to_owned()),
            Self::Number if value.parse().is_ok_and(f64::is_finite) => Ok(value.to_owned()),
            Self::Number => Err(Error::is_not(value, "a number")),
            Self::YesOrNo => position_of("value", value, &["0", "1", "no", "yes", "false", "true"])
                .map(|place| (place % 2).to_string()),
            Self::OneOf(words) => position_of("value", value, words).map(|place| words[place].to_owned()),
            Self::Spelled(spell) => spell(value),
        }
    }
}
