//! `NAME.partial`: a regular file until it is whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::{Result, fail};

pub(super) fn partial_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

/// A partial file, locked against a second run.
pub(crate) struct Partial {
    /// The name that it gets when whole.
    pub target: PathBuf,
    pub file: File,
    /// Whether a later run can go on from what this one writes.
    pub(super) is_resumable: bool,
    /// Whether this run has written to it. Until then all that it holds is an earlier run's.
    is_ours: bool,
    is_published: bool,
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
        Ok(Self { target, file, is_resumable: false, is_ours: false, is_published: false })
    }

    pub(crate) fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |about| about.len())
    }

    /// Cuts the file at `length`, and writes on from there.
    pub(crate) fn trim(&mut self, length: u64) -> Result<()> {
        self.is_ours = true;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        Ok(())
    }

    /// Swaps in new content. Whatever goes wrong, the file has either the old or the new.
    pub(super) fn replace(&mut self, content: &[u8]) -> Result<()> {
        let mut draft = Self::open(partial_of(&self.target))?;
        draft.trim(0)?;
        draft.file.write_all(content)?;
        draft.publish()?;
        std::mem::swap(&mut self.file, &mut draft.file);
        Ok(())
    }

    /// Gives the file its name. Its content is on the disk first, or a power cut could leave that name empty.
    pub(super) fn publish(&mut self) -> Result<()> {
        self.file.sync_data()?;
        fs::rename(partial_of(&self.target), &self.target)?;
        self.is_published = true;
        Ok(())
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        let is_useless = self.len() == 0 || (self.is_ours && !self.is_resumable);
        if is_useless && !self.is_published {
            let _ = fs::remove_file(partial_of(&self.target));
        }
    }
}
