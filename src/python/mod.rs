//! The extension `kibitzer._native`. The package in `python/` checks types and gives it its public face.

mod arrays;
mod crew;
mod douzero;
mod encoder;
mod env;
mod games;
mod log;
mod numbering;
mod reader;
mod records;
mod slots;
mod table;

use std::ffi::OsString;
use std::io::Write;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::{Error, ErrorKind};

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error.kind() {
            // This picks the subclass of `OSError`, such as `FileNotFoundError`.
            ErrorKind::Io => std::io::Error::new(error.io_kind(), error.to_string()).into(),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

/// Runs the `kibitzer` command as all that is left of this process, and returns its exit code.
#[pyfunction]
fn run_command_line(python: Python, arguments: Vec<OsString>) -> u8 {
    // As in the binary, a panic ends the command. Other threads would wait for the one that unwound.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort();
    }));
    let exit_code = python.detach(|| crate::cli::run_arguments(arguments));
    let _ = std::io::stdout().flush();
    exit_code
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arrays::ArrayReader;
    #[pymodule_export]
    use super::douzero::douzero_observation;
    #[pymodule_export]
    use super::env::Env;
    #[pymodule_export]
    use super::games::{deal, describe, from_deal, spaces};
    #[pymodule_export]
    use super::log::Log;
    #[pymodule_export]
    use super::numbering::Actions;
    #[pymodule_export]
    use super::records::{Reader, Record, verify};
    #[pymodule_export]
    use super::run_command_line;
    #[pymodule_export]
    use super::table::Table;

    #[pymodule_export]
    const MOST_GAMES_WITHOUT_THE_LEARNER: usize = crate::python::slots::MOST_GAMES_WITHOUT_THE_LEARNER;
}
