//! Setting and reading the switches that a [`CardGame`] declares.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use super::declared::CardGame;
use super::settings::{MOST_SWITCHES, Settings};
use crate::error::{Error, Result};
use crate::rulebook::switches::{Setting, Switch, Switches};
use crate::words::position_of;

impl<G: CardGame> Settings<G> {
    const STANDARD: Self = Self { chosen: [0; MOST_SWITCHES], game: PhantomData };

    /// These settings with one switch changed, as `--rule switch=value` does.
    ///
    /// # Errors
    /// If the game has no such switch, or the switch no such value.
    pub fn with(mut self, switch: &str, value: &str) -> Result<Self> {
        self.set(switch, value)?;
        Ok(self)
    }

    /// The value of a switch, as [`Switch::new`] listed it.
    ///
    /// # Panics
    /// If the game has no such switch, so that a slip in the name cannot pass for a switch that is off.
    #[track_caller]
    pub fn value(self, switch: &str) -> &'static str {
        match Self::place_of(switch) {
            Ok(place) => self.value_at(place),
            Err(error) => panic!("{error}"),
        }
    }

    fn value_at(self, place: usize) -> &'static str {
        let chosen = usize::from(self.chosen[place]);
        G::SWITCHES[place].listed_values().nth(chosen).expect("only listed values are set")
    }
}

impl<G: CardGame> Switches for Settings<G> {
    const SWITCHES: &'static [Switch] = G::SWITCHES;
    const PRESETS: &'static [(&'static str, Self)] = &[("standard", Self::STANDARD)];

    fn set_at(&mut self, place: usize, value: &str) -> Result<()> {
        let values: Vec<&str> = G::SWITCHES[place].listed_values().collect();
        self.chosen[place] = position_of("value", value, &values)? as u16;
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        (0..G::SWITCHES.len()).map(|place| Setting::of_word(self.value_at(place))).collect()
    }
}

impl<G: CardGame> Default for Settings<G> {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl<G: CardGame> FromStr for Settings<G> {
    type Err = Error;

    fn from_str(preset: &str) -> Result<Self> {
        Self::preset(preset)
    }
}

impl<G: CardGame> fmt::Debug for Settings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(G::SWITCHES.iter().map(|switch| switch.name).zip(self.settings())).finish()
    }
}
