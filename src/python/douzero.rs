//! The dictionary that DouZero's models take.

use std::any::Any;

use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::table::Table;
use crate::engine;
use crate::error::Error;
use crate::games::doudizhu::Doudizhu;
use crate::games::doudizhu::douzero::{CARDS, Features, encode_move, features, numbers};

/// The latest moves come in rows of three.
const RECENT_SHAPE: [usize; 2] = [5, 3 * CARDS];

#[pyfunction]
pub(super) fn douzero_observation<'py>(python: Python<'py>, table: &Table) -> PyResult<Bound<'py, PyDict>> {
    let table: &engine::Table<Doudizhu> =
        (&*table.0 as &dyn Any).downcast_ref().ok_or_else(|| Error::new("DouZero plays only doudizhu"))?;
    let seat = table.to_act().ok_or_else(|| Error::new("the game is over, so no seat has an observation"))?;
    let Features { position, state, recent } = features(&table.position().view_of(seat))?;
    let legal = table.legal();

    let as_floats = |numbers: &[i8]| -> Vec<f32> { numbers.iter().copied().map(f32::from).collect() };
    let state_floats = as_floats(&state);
    let mut x_batch = Vec::with_capacity(legal.len() * (state.len() + CARDS));
    for &choice in &legal {
        x_batch.extend(&state_floats);
        x_batch.extend(encode_move(choice).map(f32::from));
    }
    let z_batch = as_floats(&recent).repeat(legal.len());
    // A `Vec<u8>` would become `bytes`.
    let legal_actions: Vec<Vec<u32>> =
        legal.iter().map(|&choice| numbers(choice).map(u32::from).collect()).collect();

    let [rows, columns] = RECENT_SHAPE;
    let observation = PyDict::new(python);
    observation.set_item("position", position)?;
    observation
        .set_item("x_batch", x_batch.into_pyarray(python).reshape([legal.len(), state.len() + CARDS])?)?;
    observation.set_item("z_batch", z_batch.into_pyarray(python).reshape([legal.len(), rows, columns])?)?;
    observation.set_item("legal_actions", legal_actions)?;
    observation.set_item("x_no_action", state.into_pyarray(python))?;
    observation.set_item("z", recent.into_pyarray(python).reshape(RECENT_SHAPE)?)?;
    Ok(observation)
}
