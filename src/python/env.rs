//! The batched environment: its slots, threads and log, and the arrays that a step returns.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyReadonlyArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::arrays::Array;
use super::crew::Crew;
use super::games::choose;
use super::reader::Reader;
use super::slots::{AnySlots, Order, Refusal, Shown};
use crate::error::{Result, fail};
use crate::files::{AppendedLog, Durability};

/// `seat`, `actions`, `offsets`, `done` and `reward`.
type Arrays<'py> = (Array<'py, i32>, Array<'py, i32>, Array<'py, i32>, Array<'py, bool>, Array<'py, i64>);

#[pyclass(module = "kibitzer._native")]
pub(super) struct Env {
    slots: Box<dyn AnySlots>,
    crew: Crew,
    log: Option<AppendedLog>,
    /// The lines that are yet to be logged. After a failed write they wait for the next step.
    unlogged: Vec<u8>,
}

impl Env {
    fn work(&mut self, actions: Option<&[i64]>, observations: &mut [i8]) -> Result<Shown> {
        self.crew.run(self.slots.tasks(actions, observations))?;
        let shown = self.slots.shown();
        self.unlogged.extend(&shown.log);
        if let Some(log) = &mut self.log
            && !self.unlogged.is_empty()
        {
            log.append(&self.unlogged)?;
            self.unlogged.clear();
        }
        if shown.is_stuck {
            fail!("the opponents end every game before one of your seats moves");
        }
        Ok(shown)
    }
}

#[pymethods]
impl Env {
    #[new]
    fn new(
        game: &str,
        rules: &str,
        slots: usize,
        threads: usize,
        opponents: Vec<(String, Option<String>)>,
        deals: Option<PathBuf>,
        log: Option<PathBuf>,
    ) -> Result<Self> {
        let deals = deals.map(|path| Reader::new(vec![path], None, None)).transpose()?;
        let slots =
            choose(game, rules)?.slots(Order { slots, opponents, deals, is_logged: log.is_some() })?;
        let log = log.as_deref().map(|name| AppendedLog::open(name, Durability::Cached)).transpose()?;
        Ok(Self { slots, crew: Crew::new(threads), log, unlogged: Vec::new() })
    }

    fn start_over(&mut self, seed: u64) {
        self.slots.start_over(seed);
    }

    fn change_seed(&mut self, seed: u64) {
        self.slots.change_seed(seed);
    }

    /// Only the slots that `moves` marks are checked, if it is given.
    fn first_refused(
        &self,
        actions: PyReadonlyArray1<i64>,
        moves: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Option<usize>> {
        let moves = moves.as_ref().map(PyReadonlyArray1::as_slice).transpose()?;
        Ok(self.slots.first_refused(actions.as_slice()?, moves))
    }

    fn place_of(&self, seat: &str) -> Result<usize> {
        self.slots.place_of(seat)
    }

    /// The rule and the message for an action that is not legal. It may be of any of NumPy's integer types.
    fn refusal(&self, slot: usize, action: i128) -> (&'static str, String) {
        let Refusal { rule, message } = self.slots.refusal(slot, action);
        (rule, message)
    }

    /// Makes actions that have no refusal, or without any starts new games. A game whose action is -1 waits.
    /// It fills in `observations`.
    fn advance<'py>(
        &mut self,
        python: Python<'py>,
        actions: Option<PyReadonlyArray1<i64>>,
        mut observations: PyReadwriteArray2<i8>,
    ) -> PyResult<Arrays<'py>> {
        let actions = actions.as_ref().map(PyReadonlyArray1::as_slice).transpose()?;
        let observations = observations.as_slice_mut()?;
        let shown = python.detach(|| self.work(actions, observations))?;
        Ok((
            shown.seats.into_pyarray(python),
            shown.actions.into_pyarray(python),
            shown.ends.into_pyarray(python),
            shown.done.into_pyarray(python),
            shown.rewards.into_pyarray(python),
        ))
    }
}
