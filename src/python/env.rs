//! The batched environment: its slots, threads and log, and the arrays that a step returns.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::crew::Crew;
use super::games::choose;
use super::slots::{AnySlots, Order, Shown};
use crate::error::Result;
use crate::files::AppendedLog;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
/// `seat`, `actions`, `offsets`, `done` and `reward`.
type Arrays<'py> = (Array<'py, i32>, Array<'py, i32>, Array<'py, i32>, Array<'py, bool>, Array<'py, i64>);

#[pyclass(module = "kibitzer._native")]
pub(super) struct Env {
    slots: Box<dyn AnySlots>,
    crew: Crew,
    log: Option<AppendedLog>,
}

impl Env {
    fn work(&mut self, actions: Option<&[i64]>, observations: &mut [i8]) -> Result<Shown> {
        self.crew.run(self.slots.tasks(actions, observations))?;
        let mut shown = self.slots.shown();
        if let Some(log) = &mut self.log
            && !shown.log.is_empty()
        {
            log.append(std::mem::take(&mut shown.log))?;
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
        opponents: Vec<(String, String)>,
        log: Option<PathBuf>,
    ) -> Result<Self> {
        let slots = choose(game, rules)?.slots(Order { slots, opponents, is_logged: log.is_some() })?;
        let log = log.as_deref().map(AppendedLog::open).transpose()?;
        Ok(Self { slots, crew: Crew::new(threads), log })
    }

    fn start_over(&mut self, seed: u64) {
        self.slots.start_over(seed);
    }

    /// The rule and the message for the first action that is not legal.
    fn refusal(&self, actions: PyReadonlyArray1<i64>) -> PyResult<Option<(&'static str, String)>> {
        Ok(self.slots.refusal(actions.as_slice()?).map(|refusal| (refusal.rule, refusal.message)))
    }

    /// Makes actions that have no refusal, or without any starts new games. It fills in `observations`.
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
