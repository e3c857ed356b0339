//! The file of a `Recorder`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

use crate::error::Result;
use crate::files::{AppendedLog, Durability};

#[pyclass(frozen, module = "kibitzer._native")]
pub(super) struct Log(Mutex<AppendedLog>);

#[pymethods]
impl Log {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        Ok(Self(Mutex::new(AppendedLog::open(&path, Durability::Synced)?)))
    }

    fn append(&self, python: Python, lines: &[u8]) -> Result<()> {
        python.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).append(lines))
    }
}
