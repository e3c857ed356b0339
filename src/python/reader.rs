//! Reading files of records, one record at a time.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::error::Result;
use crate::files::encoding_of_label;
use crate::formats::{Entries, Entry, list_inputs};

/// The records of some files and folders.
pub(super) struct Reader {
    /// Python asks that any thread may look at an object.
    entries: Mutex<Entries>,
    warnings: Vec<String>,
}

impl Reader {
    pub(super) fn new(paths: Vec<PathBuf>, encoding: Option<&str>, map: Option<PathBuf>) -> Result<Self> {
        let mut inputs = list_inputs(&paths, map.as_deref())?;
        inputs.reading.encoding = encoding.map(encoding_of_label).transpose()?;
        Ok(Self { entries: Mutex::new(Entries::new(&inputs)), warnings: inputs.warnings() })
    }

    pub(super) fn next_entry(&mut self) -> Result<Option<Entry>> {
        let entries = self.entries.get_mut().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.next();
        self.warnings.extend(entries.take_warnings().iter().map(ToString::to_string));
        entry.transpose()
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}
