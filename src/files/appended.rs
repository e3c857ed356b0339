//! A log that grows by a record at a time. Its program may be killed at any moment, and others may rotate the file.

use std::fs::{File, Metadata, OpenOptions, Permissions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::appendable::check_appendable;
use super::compression::Compression;
use super::output::Target;
use crate::error::{Error, Result};

/// When added lines must be on the disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Durability {
    /// Before they count as added, so that they outlast a power cut.
    Synced,
    /// When the system sees fit, which is far quicker. They still outlast the program.
    #[cfg(feature = "python")]
    Cached,
}

/// Lines go to the file that has the name at that moment. What a file already holds is never changed.
pub(crate) struct AppendedLog {
    name: PathBuf,
    compression: Compression,
    sink: Sink,
}

enum Sink {
    /// A pipe or a device. It stays open, since closing a pipe ends its reader.
    Stream(File),
    File(NamedFile),
}

impl AppendedLog {
    pub(crate) fn open(name: &Path, durability: Durability) -> Result<Self> {
        let compression = Compression::of(name);
        let sink = match Target::of(name) {
            Ok(Target::Device | Target::Stdout) => open_stream(name).map(Sink::Stream),
            _ => NamedFile::open(name, compression, durability).map(Sink::File),
        };
        Ok(Self { name: name.to_owned(), compression, sink: sink.map_err(|error| error.at(name.display()))? })
    }

    /// Adds whole lines, or else nothing.
    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<()> {
        let appended = self.compression.pack(lines.to_vec()).and_then(|member| match &mut self.sink {
            Sink::Stream(stream) => Ok(stream.write_all(&member)?),
            Sink::File(file) => file.append(&member),
        });
        appended.map_err(|error| error.at(self.name.display()))
    }
}

fn open_stream(name: &Path) -> Result<File> {
    Ok(OpenOptions::new().append(true).create(true).open(name)?)
}

/// Tells whether a file has changed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(about: &Metadata) -> Self {
        Self { length: about.len(), modified: about.modified().ok() }
    }
}

/// A regular file, which is opened by its name for each addition.
struct NamedFile {
    /// It is absolute, since a Python program may change its folder.
    path: PathBuf,
    compression: Compression,
    durability: Durability,
    /// The file as we left it. If it still looks so, it needs no check.
    left_as: Stamp,
    /// Those of the latest file, so that a private log is followed by a private one.
    permissions: Option<Permissions>,
    /// The latest file. Closing it frees a descriptor for the next, even if a server's clients have all the others.
    spare: Option<File>,
}

impl NamedFile {
    fn open(name: &Path, compression: Compression, durability: Durability) -> Result<Self> {
        let path = std::path::absolute(name)?;
        let left_as = Stamp::default();
        let mut file = Self { path, compression, durability, left_as, permissions: None, spare: None };
        // Adding nothing makes the file, or finds out that it cannot be added to.
        file.append(b"")?;
        Ok(file)
    }

    fn append(&mut self, member: &[u8]) -> Result<()> {
        self.spare = None;
        let file = self.open_or_create()?;
        // Other processes may add to the same log. A file system without locks is still worth writing to.
        let _ = file.lock();
        let appended = self.append_to(&file, member);
        let _ = file.unlock();
        self.spare = Some(file);
        appended
    }

    fn open_or_create(&self) -> Result<File> {
        let mut options = OpenOptions::new();
        // Windows refuses to shorten a file that was opened for appending, which a failed write needs.
        options.read(true).write(true).append(cfg!(unix));
        if let Ok(file) = options.open(&self.path) {
            return Ok(file);
        }
        let file = options.create(true).open(&self.path)?;
        if let Some(permissions) = &self.permissions {
            let _ = file.set_permissions(permissions.clone());
        }
        Ok(file)
    }

    fn append_to(&mut self, mut file: &File, member: &[u8]) -> Result<()> {
        let about = file.metadata()?;
        let mut line_end: &[u8] = b"";
        if Stamp::of(&about) != self.left_as {
            check_appendable(file, self.compression, self.left_as.length)?;
            // A last line without its end would take the first new record with it.
            if self.compression == Compression::None && ends_in_mid_line(file)? {
                line_end = b"\n";
            }
        }
        let length = file.seek(SeekFrom::End(0))?;
        if let Err(error) = self.write(file, &[line_end, member], length == 0) {
            let _ = cut_back(file, length);
            return Err(error);
        }
        self.left_as = Stamp::of(&file.metadata()?);
        self.permissions = Some(about.permissions());
        Ok(())
    }

    fn write(&self, mut file: &File, parts: &[&[u8]], is_new: bool) -> Result<()> {
        for part in parts {
            file.write_all(part)?;
        }
        if self.durability == Durability::Synced {
            file.sync_data()?;
            if is_new {
                // The name is kept in the folder. Not every system can sync one.
                let _ = sync_folder_of(&self.path);
            }
        }
        Ok(())
    }
}

fn ends_in_mid_line(mut file: &File) -> Result<bool> {
    let Some(last_place) = file.metadata()?.len().checked_sub(1) else { return Ok(false) };
    let mut last_byte = [0];
    file.seek(SeekFrom::Start(last_place))?;
    file.read_exact(&mut last_byte)?;
    Ok(last_byte != *b"\n")
}

/// Removes what a failed write left. A file that was emptied meanwhile must not be filled up with zeros.
fn cut_back(file: &File, length: u64) -> Result<()> {
    Ok(file.set_len(length.min(file.metadata()?.len()))?)
}

fn sync_folder_of(path: &Path) -> Result<()> {
    let path = path.canonicalize()?;
    let folder = path.parent().ok_or_else(|| Error::new("the file is in no folder"))?;
    Ok(File::open(folder)?.sync_all()?)
}
