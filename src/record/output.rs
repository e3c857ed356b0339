//! Output files that are whole or absent, and never overwrite an input.

use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Inputs;
use super::partial::{Partial, partial_of};
use crate::error::{Error, Result, fail};
use crate::words::printable;

/// How much is gathered before it is written.
const BUFFER: usize = 256 << 10;

/// How an output is packed, which its name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    None,
    Gzip,
    Zstd,
}

impl Compression {
    pub(crate) fn of(name: &Path) -> Self {
        match name.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gz" => Self::Gzip,
            Some(extension) if extension == "zst" => Self::Zstd,
            _ => Self::None,
        }
    }

    /// Packs `text` as one member. Members can be packed in any thread, and joined.
    pub(crate) fn pack(self, text: Vec<u8>) -> Result<Vec<u8>> {
        Ok(match self {
            Self::None => text,
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(3));
                encoder.write_all(&text)?;
                encoder.finish()?
            }
            Self::Zstd => {
                let mut encoder = zstd::bulk::Compressor::new(1)?;
                encoder.include_checksum(true)?;
                encoder.compress(&text)?
            }
        })
    }
}

/// The outputs of one command, checked against its inputs and each other before any is opened.
pub(crate) struct Outputs {
    uses_stdout: bool,
}

impl Outputs {
    pub(crate) fn check<'a>(
        names: impl IntoIterator<Item = &'a Option<PathBuf>>,
        inputs: &Inputs,
    ) -> Result<Self> {
        let (mut uses_stdout, mut taken) = (false, Vec::new());
        for name in names.into_iter().flatten() {
            let written = match Target::of(name).map_err(|error| error.at(name.display()))? {
                Target::Stdout if std::mem::replace(&mut uses_stdout, true) => {
                    fail!("only one output can go to standard output")
                }
                Target::Stdout => vec![Handle::stdout()],
                Target::Device => continue,
                Target::File(path) => {
                    let paths = [partial_of(&partial_of(&path)), partial_of(&path), path];
                    if paths.iter().any(|path| taken.contains(path)) {
                        fail!("{}: two outputs would write this file", name.display());
                    }
                    taken.extend(paths.clone());
                    paths.iter().filter(|path| path.is_file()).map(Handle::from_path).collect()
                }
            };
            let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|about| about.is_file());
            if written.into_iter().flatten().filter(is_file).any(|written| is_among(&written, inputs)) {
                fail!("{}: this output is also an input; nothing was written", name.display());
            }
        }
        Ok(Self { uses_stdout })
    }

    /// Whether standard output is free for text.
    pub(crate) fn leave_text(&self) -> bool {
        !self.uses_stdout
    }

    pub(crate) fn create(&self, name: &Option<PathBuf>) -> Result<Option<Output>> {
        name.as_deref().map(Output::create).transpose()
    }
}

fn is_among(file: &Handle, inputs: &Inputs) -> bool {
    // Opening a named pipe would wait for its writer, or use it up.
    let mut files = inputs.files.iter().map(|input| &input.0).filter(|path| *path == "-" || path.is_file());
    files.any(|path| {
        if path == "-" { Handle::stdin() } else { Handle::from_path(path) }.is_ok_and(|input| input == *file)
    })
}

enum Target {
    Stdout,
    Device,
    /// A regular file, at its full path behind any symlinks.
    File(PathBuf),
}

impl Target {
    fn of(name: &Path) -> Result<Self> {
        if name == "-" || name == "/dev/stdout" {
            return Ok(Self::Stdout);
        }
        match name.metadata() {
            Ok(about) if about.is_dir() => fail!("this is a folder, not a file"),
            Ok(about) if !about.is_file() || name.starts_with("/dev/fd") || name == "/dev/stderr" => {
                return Ok(Self::Device);
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
        let mut path = std::path::absolute(name)?;
        while let Ok(link) = path.read_link() {
            path.pop();
            path.push(link);
        }
        match (path.parent().map(Path::canonicalize), path.file_name()) {
            (Some(Ok(folder)), Some(file)) => Ok(Self::File(folder.join(file))),
            _ => fail!("its folder does not exist"),
        }
    }
}

/// A file being written. A regular one is `NAME.partial` until [`Output::finish`].
pub(crate) struct Output {
    name: PathBuf,
    writer: Box<dyn Write + Send>,
    /// Set for a regular file.
    pub partial: Option<Partial>,
    to_terminal: bool,
    pub compression: Compression,
    pending: Vec<u8>,
    is_empty: bool,
}

impl Output {
    pub(crate) fn create(name: &Path) -> Result<Self> {
        let mut output = Self::open(name)?;
        output.continue_at(0)?;
        Ok(output)
    }

    /// Opens an output whose partial file outlives a failure, and leaves that as it is for now.
    pub(crate) fn reopen(name: &Path) -> Result<Self> {
        let mut output = Self::open(name)?;
        output.partial.iter_mut().for_each(Partial::keep_on_failure);
        Ok(output)
    }

    fn open(name: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let (writer, partial, to_terminal): (Box<dyn Write + Send>, _, _) = match Target::of(name)? {
                Target::Stdout => (Box::new(io::stdout()), None, io::stdout().is_terminal()),
                Target::Device => {
                    let device = OpenOptions::new().append(true).open(name)?;
                    let to_terminal = device.is_terminal();
                    (Box::new(device), None, to_terminal)
                }
                Target::File(path) => {
                    let partial = Partial::open(path)?;
                    (Box::new(partial.file.try_clone()?), Some(partial), false)
                }
            };
            let (name, compression) = (name.to_owned(), Compression::of(name));
            Ok(Self { name, writer, partial, to_terminal, compression, pending: Vec::new(), is_empty: true })
        };
        open().map_err(|error| error.at(name.display()))
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display {
        self.name.display()
    }

    /// The partial file's name, for messages.
    pub(crate) fn partial_name(&self) -> String {
        let behind_link = self.partial.as_ref().filter(|_| self.name.is_symlink());
        partial_of(behind_link.map_or(&self.name, |partial| &partial.target)).display().to_string()
    }

    /// Whether the partial file holds anything.
    pub(crate) fn has_earlier_work(&self) -> bool {
        self.partial.as_ref().is_some_and(|partial| partial.len() > 0)
    }

    /// Keeps this many bytes of the partial file, and writes on after them.
    pub(crate) fn continue_at(&mut self, length: u64) -> Result<()> {
        self.is_empty = length == 0;
        self.partial
            .as_mut()
            .map_or(Ok(()), |partial| partial.trim(length))
            .map_err(|error| self.failure(error))
    }

    /// Makes `text` all that the partial file holds, in one step.
    pub(crate) fn save(&mut self, text: Vec<u8>) -> Result<()> {
        let Some(partial) = &mut self.partial else { return Ok(()) };
        (self.writer, self.is_empty) = (Box::new(io::sink()), false);
        partial.replace(&self.compression.pack(text)?).map_err(|error| self.failure(error))
    }

    /// Finishes with `text` in place of anything that was saved.
    pub(crate) fn finish_as(mut self, text: Vec<u8>) -> Result<()> {
        if self.partial.is_some() { self.save(text) } else { self.write(&text) }?;
        self.finish()
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<()> {
        self.pending.extend_from_slice(text);
        if self.pending.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    /// Writes what [`Compression::pack`] made.
    pub(crate) fn write_packed(&mut self, member: &[u8]) -> Result<()> {
        if !self.pending.is_empty() {
            self.flush()?;
        }
        self.is_empty &= member.is_empty();
        let written = if self.to_terminal {
            String::from_utf8_lossy(member)
                .lines()
                .try_for_each(|line| writeln!(self.writer, "{}", printable(line)))
        } else {
            self.writer.write_all(member)
        };
        written.and_then(|()| self.writer.flush()).map_err(|error| self.failure(error))
    }

    fn flush(&mut self) -> Result<()> {
        let member = self.compression.pack(std::mem::take(&mut self.pending))?;
        self.write_packed(&member)
    }

    pub(crate) fn finish_with(mut self, text: &[u8]) -> Result<()> {
        self.write(text)?;
        self.finish()
    }

    /// Gives a regular file its name.
    pub(crate) fn finish(mut self) -> Result<()> {
        // Even an empty compressed file has one member.
        if self.is_empty || !self.pending.is_empty() {
            self.flush()?;
        }
        self.partial.as_mut().map_or(Ok(()), Partial::publish).map_err(|error| self.failure(error))
    }

    fn failure(&self, error: impl Into<Error>) -> Error {
        error
            .into()
            .at(if self.name == Path::new("-") { Path::new("standard output") } else { &self.name }.display())
    }
}
