//! A copy of a pipe, which can be read more than once.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

/// A temporary file without a name. Each clone reads on from its own place.
#[derive(Clone)]
pub(super) struct Spool {
    file: Arc<Mutex<File>>,
    place: u64,
}

impl Spool {
    pub(super) fn of(mut pipe: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut pipe, &mut file)?;
        Ok(Self { file: Arc::new(Mutex::new(file)), place: 0 })
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.place))?;
        let count = file.read(buffer)?;
        self.place += count as u64;
        Ok(count)
    }
}
