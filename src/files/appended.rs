//! A log that grows by a record at a time, for a program that may be killed at any moment.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::compression::Compression;
use crate::error::{Error, Result};

/// What the file already holds is never changed.
pub(crate) struct AppendedLog {
    name: PathBuf,
    file: File,
    compression: Compression,
}

impl AppendedLog {
    pub(crate) fn open(name: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(name)?;
            let compression = Compression::of(name);
            let mut last_byte = [b'\n'];
            if compression == Compression::None && file.metadata()?.len() > 0 {
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last_byte)?;
            }
            // A last line without its end would take the first new record with it.
            if last_byte != [b'\n'] {
                file.write_all(b"\n")?;
            }
            Ok(Self { name: name.to_owned(), file, compression })
        };
        open().map_err(|error| error.at(name.display()))
    }

    /// Adds whole lines, or else nothing.
    pub(crate) fn append(&mut self, lines: Vec<u8>) -> Result<()> {
        let append = || -> Result<()> {
            let member = self.compression.pack(lines)?;
            let length = self.file.metadata()?.len();
            let written = (&self.file).write_all(&member);
            if written.is_err() {
                let _ = self.file.set_len(length);
            }
            Ok(written?)
        };
        append().map_err(|error: Error| error.at(self.name.display()))
    }
}
