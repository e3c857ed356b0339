//! `NAME.partial`: a regular file until it is whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::{Result, fail};

pub(super) fn partial_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// What becomes of a partial file that is dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Removed,
    /// Stays, unless it is empty, for a later run to go on from.
    Kept,
    Published,
}

/// A partial file, locked against a second run.
pub(crate) struct Partial {
    /// The name that it gets when whole.
    pub target: PathBuf,
    pub file: File,
    fate: Fate,
}

impl Partial {
    /// Opens the file as it is.
    pub(super) fn open(target: PathBuf) -> Result<Self> {
        let path = partial_of(&target);
        if path.is_symlink() {
            fs::remove_file(&path)?;
        }
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            fail!("another run is writing this file");
        }
        // A private file must not become readable by being written again.
        if let Ok(earlier) = target.metadata() {
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok(Self { target, file, fate: Fate::Removed })
    }

    pub(crate) fn keep_on_failure(&mut self) {
        self.fate = Fate::Kept;
    }

    pub(crate) fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |about| about.len())
    }

    /// Cuts the file at `length`, and writes on from there.
    pub(crate) fn trim(&mut self, length: u64) -> Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        Ok(())
    }

    /// Swaps in new content. Whatever goes wrong, the file has either the old or the new.
    pub(super) fn replace(&mut self, content: &[u8]) -> Result<()> {
        let mut draft = Self::open(partial_of(&self.target))?;
        draft.trim(0)?;
        draft.file.write_all(content)?;
        draft.file.sync_data()?;
        draft.publish()?;
        std::mem::swap(&mut self.file, &mut draft.file);
        Ok(())
    }

    /// Gives the file its name.
    pub(super) fn publish(&mut self) -> Result<()> {
        fs::rename(partial_of(&self.target), &self.target)?;
        self.fate = Fate::Published;
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        if self.fate == Fate::Removed || self.fate == Fate::Kept && self.len() == 0 {
            let _ = fs::remove_file(partial_of(&self.target));
        }
    }
}
