//! `NAME.partial`: a regular file until it is whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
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
    /// Where an earlier run's partial file was moved, to make room for this one.
    set_aside: Option<PathBuf>,
    /// Whether the finished file will hold all that the earlier one does, though in other bytes.
    pub(super) supersedes: bool,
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
        Ok(Self {
            target,
            file,
            is_resumable: false,
            is_ours: false,
            is_published: false,
            set_aside: None,
            supersedes: false,
        })
    }

    pub(crate) fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |about| about.len())
    }

    /// Moves what an earlier run left to a free name, which it returns, and begins an empty file.
    pub(super) fn set_aside(&mut self) -> Result<PathBuf> {
        let mut number = 1;
        let aside = loop {
            // With this ending, no command takes it for a finished file of its folder.
            let aside = partial_of(&self.target.with_added_extension(format!("earlier-{number}")));
            if aside.symlink_metadata().is_err() {
                break aside;
            }
            number += 1;
        };
        fs::rename(partial_of(&self.target), &aside)?;
        let mut empty = Self::open(self.target.clone())?;
        std::mem::swap(&mut self.file, &mut empty.file);
        self.set_aside = Some(aside.clone());
        Ok(aside)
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
        // A run that is simply repeated should leave nothing behind.
        if let Some(aside) = self.set_aside.take()
            && (self.supersedes || self.starts_with(&aside).unwrap_or(false))
        {
            let _ = fs::remove_file(aside);
        }
        Ok(())
    }

    /// Whether this file begins with all the bytes of another.
    fn starts_with(&mut self, other: &Path) -> io::Result<bool> {
        let mut other = BufReader::new(File::open(other)?);
        let mut ours = Vec::new();
        self.file.rewind()?;
        while let theirs @ [_, ..] = other.fill_buf()? {
            ours.resize(theirs.len(), 0);
            self.file.read_exact(&mut ours)?;
            if ours != theirs {
                return Ok(false);
            }
            other.consume(ours.len());
        }
        Ok(true)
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
