//! Choosing a built-in game and its rules by name.

use pyo3::prelude::*;

use super::slots::{AnySlots, Order, Slots};
use super::table::{self, AnyTable};
use crate::engine::registry::{self, with_every_game};
use crate::engine::{Position, Setup, Table};
use crate::error::{Result, fail};
use crate::json::Value;
use crate::record::read_rules;
use crate::rulebook::{Description, Game, Observed, Parts, Playable, Row};

/// A built-in game with its rules chosen.
pub(super) trait ChosenGame {
    fn table(&self, seed: u64, index: u64) -> Box<dyn AnyTable>;
    fn slots(&self, order: Order) -> Result<Box<dyn AnySlots>>;
    fn seats(&self) -> Vec<&'static str>;
    /// The move of each action.
    fn moves(&self) -> Vec<String>;
    fn layout(&self) -> Parts;
    fn describe(&self, text: &str) -> Result<Description>;
}

impl<G: Playable + Observed> ChosenGame for Setup<G> {
    fn table(&self, seed: u64, index: u64) -> Box<dyn AnyTable> {
        Box::new(Table::<G>::deal(self.rules, seed, index))
    }

    fn slots(&self, order: Order) -> Result<Box<dyn AnySlots>> {
        let width = self.layout().iter().map(|(_, length)| length).sum();
        Ok(Box::new(Slots::<G>::new(self.rules, width, order)?))
    }

    fn seats(&self) -> Vec<&'static str> {
        G::seats(&self.rules).iter().map(|seat| seat.name()).collect()
    }

    fn moves(&self) -> Vec<String> {
        G::actions(&self.rules).iter().map(ToString::to_string).collect()
    }

    fn layout(&self) -> Parts {
        Row::of(&Position::<G>::deal(self.rules, 0, 0).view_of(G::SEATS[0])).1
    }

    fn describe(&self, text: &str) -> Result<Description> {
        G::describe(&self.rules, text.trim().parse()?)
    }
}

fn with_rules<G: Playable + Observed>(rules: &str) -> Result<Box<dyn ChosenGame>> {
    let rules = Value::read(rules, read_rules).map_err(|error| error.at("rules"))?;
    Ok(Box::new(Setup::<G> { rules }))
}

macro_rules! declare_choose {
    ($($module:ident: $game:ty,)+) => {
        /// `rules` is JSON: a preset's name, or an object of switches.
        pub(super) fn choose(game: &str, rules: &str) -> Result<Box<dyn ChosenGame>> {
            match registry::find(game)?.about().name {
                $(<$game>::NAME => with_rules::<$game>(rules),)+
                other => fail!("{other} is not built in"),
            }
        }
    };
}
with_every_game!(declare_choose);

/// Game `index` of `seed`.
#[pyfunction]
pub(super) fn deal(game: &str, rules: &str, seed: u64, index: u64) -> Result<table::Table> {
    Ok(table::Table(choose(game, rules)?.table(seed, index)))
}

/// The seats, the move of each action, and the parts of an observation.
#[pyfunction]
pub(super) fn spaces(game: &str, rules: &str) -> Result<(Vec<&'static str>, Vec<String>, Parts)> {
    let game = choose(game, rules)?;
    Ok((game.seats(), game.moves(), game.layout()))
}

/// A play's kind, rank and length.
#[pyfunction]
pub(super) fn describe(game: &str, rules: &str, play: &str) -> Result<(&'static str, u8, u8)> {
    let Description { kind, rank, length } = choose(game, rules)?.describe(play)?;
    Ok((kind, rank, length))
}
