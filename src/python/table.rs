//! One game, move by move.

use std::any::Any;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::numbering::{Actions, Numbering};
use crate::engine::{self, Judge};
use crate::error::{Error, Result, fail};
use crate::rulebook::{Checked, Observed, Playable, Row};
use crate::seat::Seat;
use crate::thinking::Playouts;
use crate::words::position_of;

type Numbers<'py> = Bound<'py, PyArray1<i8>>;

pub(super) trait AnyTable: Any + Send + Sync {
    fn seats(&self) -> &'static [Seat];
    fn to_act(&self) -> Option<Seat>;
    fn legal(&self) -> Vec<String>;
    fn view(&self, seat: Seat) -> String;
    fn observation(&self, seat: Seat) -> Vec<i8>;
    fn enter(&mut self, text: &str) -> Checked<()>;
    fn scores(&self) -> Option<Vec<i64>>;
    fn to_json(&self) -> String;
    fn copy(&self) -> Box<dyn AnyTable>;
    /// A seat's observation, and a 1 for each action that it may take now.
    fn observation_and_mask(&self, seat: Seat, actions: &Actions) -> Result<(Vec<i8>, Vec<i8>)>;
    fn sample(&self, seat: Seat, seed: u64) -> Box<dyn AnyTable>;
    /// The move that a built-in player would make.
    fn ask(&mut self, player: &str) -> Result<String>;
    fn values(&self, judge: Option<&str>, effort: Option<u32>) -> Result<Vec<(String, Option<f64>)>>;
}

impl<G: Playable + Observed + Playouts> AnyTable for engine::Table<G> {
    fn seats(&self) -> &'static [Seat] {
        self.position().seats()
    }

    fn to_act(&self) -> Option<Seat> {
        self.position().to_act()
    }

    fn legal(&self) -> Vec<String> {
        self.position().legal().iter().map(ToString::to_string).collect()
    }

    fn view(&self, seat: Seat) -> String {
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

    fn observation_and_mask(&self, seat: Seat, actions: &Actions) -> Result<(Vec<i8>, Vec<i8>)> {
        let Some(numbering) = actions.0.downcast_ref::<Numbering<G>>() else {
            fail!("the actions are not those of {}", G::NAME)
        };
        let (mut observation, mut mask) = (vec![0; numbering.width], vec![0; numbering.moves.len()]);
        Row::fill(&self.position().view_of(seat), &mut observation);
        if self.position().to_act() == Some(seat) {
            for choice in self.position().legal() {
                mask[numbering.action(choice) as usize] = 1;
            }
        }
        Ok((observation, mask))
    }

    fn sample(&self, seat: Seat, seed: u64) -> Box<dyn AnyTable> {
        Box::new(engine::Table::sample(self, seat, seed))
    }

    fn ask(&mut self, player: &str) -> Result<String> {
        let mut player = crate::player::<G>(player)?;
        if self.position().to_act().is_none() {
            fail!("the game is over, so there is no move to ask for");
        }
        let choice = self.choice_among(&mut *player, &self.position().legal());
        choice.map(|choice| choice.to_string()).map_err(|forfeit| Error::new(forfeit.message))
    }

    fn values(&self, judge: Option<&str>, effort: Option<u32>) -> Result<Vec<(String, Option<f64>)>> {
        let names = Vec::from_iter(G::JUDGES.iter().map(|listed| listed.about.name));
        let place = judge.map(|judge| position_of("judge", judge, &names)).transpose()?;
        let judge = place.map_or_else(Judge::default, |place| Judge::named(names[place]));
        let values = self.position().values(effort.map_or(judge, |effort| judge.with_effort(effort)))?;
        Ok(values.into_iter().map(|(choice, value)| (choice.to_string(), value)).collect())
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
        Ok(self.0.view(self.seat(seat)?))
    }

    fn observation<'py>(&self, python: Python<'py>, seat: &str) -> Result<Numbers<'py>> {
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

    fn observation_and_mask<'py>(
        &self,
        python: Python<'py>,
        seat: &str,
        actions: &Actions,
    ) -> Result<(Numbers<'py>, Numbers<'py>)> {
        let (observation, mask) = self.0.observation_and_mask(self.seat(seat)?, actions)?;
        Ok((observation.into_pyarray(python), mask.into_pyarray(python)))
    }

    fn sample(&self, seat: &str, seed: u64) -> Result<Self> {
        Ok(Self(self.0.sample(self.seat(seat)?, seed)))
    }

    fn ask(&mut self, python: Python, player: &str) -> Result<String> {
        python.detach(|| self.0.ask(player))
    }

    fn values(
        &self,
        python: Python,
        judge: Option<&str>,
        effort: Option<u32>,
    ) -> Result<Vec<(String, Option<f64>)>> {
        python.detach(|| self.0.values(judge, effort))
    }
}
