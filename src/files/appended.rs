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

/// Records that were added to anything but JSON Lines, packed as the name says, could not be read back.
fn refuse_other_content(file: &File, compression: Compression) -> Result<()> {
    let cannot_grow = |cause: Error| cause.with_advice("games cannot be added to it, so name another file");
    let mut text = compression.unpack(file)?;
    let mut start = Vec::new();
    (&mut text).take(64).read_to_end(&mut start).map_err(|error| cannot_grow(error.into()))?;
    let start = String::from_utf8_lossy(&start);
    let start = start.trim_start_matches('\u{FEFF}').trim_start();
    if !(start.is_empty() || start.starts_with('{')) || start.contains('\0') {
        return Err(cannot_grow(Error::new("this is no log of JSON Lines in UTF-8")));
    }
    if compression != Compression::None {
        std::io::copy(&mut text, &mut std::io::sink()).map_err(|error| cannot_grow(error.into()))?;
    }
    Ok(())
}

impl AppendedLog {
    pub(crate) fn open(name: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(name)?;
            let compression = Compression::of(name);
            if file.metadata()?.len() > 0 {
                refuse_other_content(&file, compression)?;
            }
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
