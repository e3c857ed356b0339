//! Choosing a built-in game and its rules by name.

use std::any::Any;

use pyo3::prelude::*;

use super::encoder::Encoder;
use super::numbering::{Actions, Numbering, layout};
use super::slots::{AnySlots, Order, Slots};
use super::table::{self, AnyTable};
use crate::engine::registry::{self, with_every_game};
use crate::engine::{AnyRecord, Setup, Table};
use crate::error::{Result, fail};
use crate::json::Value;
use crate::record::read_rules;
use crate::rulebook::{Description, Game, Observed, Parts, Playable};
use crate::thinking::Playouts;

#[pymethods]
impl Actions {
    #[new]
    fn new(game: &str, rules: &str) -> Result<Self> {
        Ok(Self(choose(game, rules)?.numbering()))
    }
}

/// A built-in game with its rules chosen.
pub(super) trait ChosenGame {
    fn table(&self, seed: u64, index: u64) -> Box<dyn AnyTable>;
    fn table_of_deal(&self, deal: &str, seed: u64) -> Result<Box<dyn AnyTable>>;
    /// See [`Table::within`].
    fn table_within(
        &self,
        record: &dyn AnyRecord,
        event: Option<usize>,
        seed: u64,
    ) -> Result<Box<dyn AnyTable>>;
    fn slots(&self, order: Order) -> Result<Box<dyn AnySlots>>;
    fn encoder(&self) -> Box<dyn Encoder>;
    fn numbering(&self) -> Box<dyn Any + Send + Sync>;
    fn seats(&self) -> Vec<&'static str>;
    /// The move of each action.
    fn moves(&self) -> Vec<String>;
    fn layout(&self) -> Parts;
    fn describe(&self, text: &str) -> Result<Description>;
}

impl<G: Playable + Observed + Playouts> ChosenGame for Setup<G> {
    fn table(&self, seed: u64, index: u64) -> Box<dyn AnyTable> {
        Box::new(Table::<G>::deal(self.rules, seed, index))
    }

    fn table_of_deal(&self, deal: &str, seed: u64) -> Result<Box<dyn AnyTable>> {
        Ok(Box::new(Table::<G>::from_deal(self.rules, deal, seed).map_err(|error| error.at("deal"))?))
    }

    fn table_within(
        &self,
        record: &dyn AnyRecord,
        event: Option<usize>,
        seed: u64,
    ) -> Result<Box<dyn AnyTable>> {
        let Some(record) = record.of_game::<G>() else { fail!("the record is not of {}", G::NAME) };
        Ok(Box::new(Table::within(record, event, seed)?))
    }

    fn slots(&self, order: Order) -> Result<Box<dyn AnySlots>> {
        Ok(Box::new(Slots::<G>::new(self.rules, order)?))
    }

    fn encoder(&self) -> Box<dyn Encoder> {
        Box::new(Numbering::<G>::new(self.rules))
    }

    fn numbering(&self) -> Box<dyn Any + Send + Sync> {
        Box::new(Numbering::<G>::new(self.rules))
    }

    fn seats(&self) -> Vec<&'static str> {
        G::seats(&self.rules).iter().map(|seat| seat.name()).collect()
    }

    fn moves(&self) -> Vec<String> {
        G::actions(&self.rules).iter().map(ToString::to_string).collect()
    }

    fn layout(&self) -> Parts {
        layout::<G>(self.rules)
    }

    fn describe(&self, text: &str) -> Result<Description> {
        G::describe(&self.rules, text.trim().parse()?)
    }
}

fn with_rules<G: Playable + Observed + Playouts>(rules: &str) -> Result<Box<dyn ChosenGame>> {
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

/// The start of a deal that is given as JSON.
#[pyfunction]
pub(super) fn from_deal(game: &str, rules: &str, deal: &str, seed: u64) -> Result<table::Table> {
    Ok(table::Table(choose(game, rules)?.table_of_deal(deal, seed)?))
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
