//! A game's switches and presets, as text sets and shows them.

use std::fmt;

use crate::error::{Error, Result};
use crate::words::{joined, position_of};

/// The most for the switch `base`, which multiplies every score.
pub(crate) const TOP_BASE: u32 = 100_000;

/// A house rule that can be set, as `kibitzer rules` lists it.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub(crate) name: &'static str,
    pub(crate) values: &'static str,
    /// A sentence for a player; may be empty.
    pub(crate) help: &'static str,
    /// Whether records and tables name it also when it is at its default.
    is_always_written: bool,
    /// For words that have an order, the place of each in it.
    pub(super) order: Option<fn(&str) -> Result<usize>>,
}

impl Switch {
    /// A switch with its values, the default first: `Switch::new("aces", "high, low")`.
    pub const fn new(name: &'static str, values: &'static str) -> Self {
        Self { name, values, help: "", is_always_written: true, order: None }
    }

    /// Leaves the switch out of records while it is at its default. Adding such a switch to a game changes no log.
    #[must_use]
    pub const fn written_only_when_set(self) -> Self {
        Self { is_always_written: false, ..self }
    }

    /// Gives the switch a sentence, which the lobby of `serve` shows beside it.
    #[must_use]
    pub const fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Lets conditions compare the switch's words with `<` and `>`.
    pub(crate) const fn ordered_by(self, place_of: fn(&str) -> Result<usize>) -> Self {
        Self { order: Some(place_of), ..self }
    }

    pub(crate) fn listed_values(&self) -> impl Iterator<Item = &'static str> {
        self.values.split(", ")
    }
}

/// The value of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Flag(bool),
    Number(u32),
    Name(&'static str),
}

impl Setting {
    /// A word as the kind of JSON value that has that very spelling.
    pub(crate) fn of_word(word: &'static str) -> Self {
        match (word.parse(), word.parse::<u32>()) {
            (Ok(flag), _) => Self::Flag(flag),
            (_, Ok(number)) if number.to_string() == word => Self::Number(number),
            _ => Self::Name(word),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The rules of one game. Defaults and presets never change.
pub(crate) trait Switches: Copy + Default + 'static {
    /// In the order that a log writes them.
    const SWITCHES: &'static [Switch];
    /// The first is `standard`, the default.
    const PRESETS: &'static [(&'static str, Self)];

    /// Sets the switch at `place` in [`Self::SWITCHES`].
    fn set_at(&mut self, place: usize, value: &str) -> Result<()>;

    /// One for each of [`Self::SWITCHES`].
    fn settings(&self) -> Vec<Setting>;

    fn place_of(switch: &str) -> Result<usize> {
        let names: Vec<&str> = Self::SWITCHES.iter().map(|switch| switch.name).collect();
        position_of("switch", switch, &names)
    }

    fn set(&mut self, switch: &str, value: &str) -> Result<()> {
        let place = Self::place_of(switch)?;
        self.set_at(place, value.trim()).map_err(|error| error.at(Self::SWITCHES[place].name))
    }

    fn preset(name: &str) -> Result<Self> {
        let names: Vec<&str> = Self::PRESETS.iter().map(|preset| preset.0).collect();
        Ok(Self::PRESETS[position_of("preset", name, &names)?].1)
    }

    /// The switches that records and tables name, with their values.
    fn written(&self) -> Vec<(&'static str, Setting)> {
        let defaults = Self::default().settings();
        let mut written = Vec::new();
        for (place, setting) in self.settings().into_iter().enumerate() {
            let switch = &Self::SWITCHES[place];
            if switch.is_always_written || setting != defaults[place] {
                written.push((switch.name, setting));
            }
        }
        written
    }

    /// The sorted `key=value` pairs joined by `;`.
    fn label(&self) -> String {
        let mut pairs = self.written();
        pairs.sort_by_key(|(name, _)| *name);
        joined(pairs.iter().map(|(name, setting)| format!("{name}={setting}")), ";")
    }

    /// The `rules` object of a record.
    fn json(&self) -> String {
        let pairs = self.written().into_iter().map(|(name, setting)| match setting {
            Setting::Name(word) => format!(r#""{name}":"{word}""#),
            _ => format!(r#""{name}":{setting}"#),
        });
        format!("{{{}}}", joined(pairs, ","))
    }
}

/// Gives a type that implements [`Switches`] its public face.
macro_rules! public_rules {
    ($rules:ty) => {
        impl $rules {
            /// These rules with one switch changed, as `--rule switch=value` does.
            ///
            /// # Errors
            /// If the game has no such switch, or the switch no such value.
            pub fn with(mut self, switch: &str, value: &str) -> Result<Self> {
                self.set(switch, value).map(|()| self)
            }
        }

        impl Default for $rules {
            fn default() -> Self {
                Self::PRESETS[0].1
            }
        }

        impl std::str::FromStr for $rules {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> Result<Self> {
                Self::preset(name)
            }
        }
    };
}
pub(crate) use public_rules;

/// Reads the value of a switch that is on or off.
pub(crate) fn yes_or_no(text: &str) -> Result<bool> {
    Ok(position_of("value", text, &["false", "true"])? == 1)
}

/// The rules of a game that has no switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoSwitches {}

public_rules!(NoSwitches);

impl Switches for NoSwitches {
    const SWITCHES: &'static [Switch] = &[];
    const PRESETS: &'static [(&'static str, Self)] = &[("standard", Self {})];

    fn set_at(&mut self, _: usize, _: &str) -> Result<()> {
        Err(Error::new("the game has no switches"))
    }

    fn settings(&self) -> Vec<Setting> {
        Vec::new()
    }
}
