//! One game, move by move.

use std::any::Any;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::engine;
use crate::error::Result;
use crate::rulebook::{Checked, Observed, Playable, Row};
use crate::seat::Seat;

pub(super) trait AnyTable: Any + Send + Sync {
    fn seats(&self) -> &'static [Seat];
    fn to_act(&self) -> Option<Seat>;
    fn legal(&self) -> Vec<String>;
    fn view(&self, seat: Seat) -> serde_json::Value;
    fn observation(&self, seat: Seat) -> Vec<i8>;
    fn enter(&mut self, text: &str) -> Checked<()>;
    fn scores(&self) -> Option<Vec<i64>>;
    fn to_json(&self) -> String;
    fn copy(&self) -> Box<dyn AnyTable>;
}

impl<G: Playable + Observed> AnyTable for engine::Table<G> {
    fn seats(&self) -> &'static [Seat] {
        self.position().seats()
    }

    fn to_act(&self) -> Option<Seat> {
        self.position().to_act()
    }

    fn legal(&self) -> Vec<String> {
        self.position().legal().iter().map(ToString::to_string).collect()
    }

    fn view(&self, seat: Seat) -> serde_json::Value {
        self.position().view_json(seat)
    }

    fn observation(&self, seat: Seat) -> Vec<i8> {
        Row::of(&self.position().view_of(seat)).0
    }

    fn enter(&mut self, text: &str) -> Checked<()> {
        engine::Table::enter(self, text, None)
    }

    fn scores(&self) -> Option<Vec<i64>> {
        self.position().scores()
    }

    fn to_json(&self) -> String {
        engine::Table::to_json(self)
    }

    fn copy(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }
}

#[pyclass(module = "kibitzer._native")]
pub(super) struct Table(pub Box<dyn AnyTable>);

impl Table {
    fn seat(&self, name: &str) -> Result<Seat> {
        Seat::among(name, self.0.seats())
    }
}

#[pymethods]
impl Table {
    fn seats(&self) -> Vec<&'static str> {
        self.0.seats().iter().map(|seat| seat.name()).collect()
    }

    fn to_act(&self) -> Option<&'static str> {
        self.0.to_act().map(Seat::name)
    }

    fn legal(&self) -> Vec<String> {
        self.0.legal()
    }

    /// As JSON.
    fn view(&self, seat: &str) -> Result<String> {
        Ok(self.0.view(self.seat(seat)?).to_string())
    }

    fn observation<'py>(&self, python: Python<'py>, seat: &str) -> Result<Bound<'py, PyArray1<i8>>> {
        Ok(self.0.observation(self.seat(seat)?).into_pyarray(python))
    }

    /// Makes the move, or else returns the rule that refuses it and a sentence on why.
    fn play(&mut self, text: &str) -> Option<(&'static str, String)> {
        self.0.enter(text).err().map(|violation| (violation.rule.name, violation.message))
    }

    fn scores(&self) -> Option<Vec<i64>> {
        self.0.scores()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn copy(&self) -> Self {
        Self(self.0.copy())
    }
}
