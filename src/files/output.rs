//! Output files that are whole or absent.

use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::compression::Compression;
use super::partial::{Partial, partial_of};
use crate::error::{Error, ErrorKind, Result, fail};
use crate::words::{list, printable};

/// How much is gathered before it is written.
const BUFFER: usize = 256 << 10;

/// Where an output goes.
pub(super) enum Target {
    Stdout,
    Device,
    /// A regular file, at its full path behind any symlinks.
    File(PathBuf),
}

impl Target {
    pub(super) fn of(name: &Path) -> Result<Self> {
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
///
/// What an earlier run left in that partial file stays until there is something to put in its place, and is then set aside.
pub(crate) struct Output {
    name: PathBuf,
    writer: Box<dyn Write + Send>,
    /// Set for a regular file.
    pub partial: Option<Partial>,
    pub compression: Compression,
    is_stdout: bool,
    to_terminal: bool,
    /// The command's outputs that do not go to standard output, and are lost if that is closed.
    others: Vec<PathBuf>,
    warn: fn(String),
    pending: Vec<u8>,
    is_empty: bool,
    has_started: bool,
    is_finishing: bool,
}

impl Output {
    pub(super) fn open(name: &Path, others: Vec<PathBuf>, warn: fn(String)) -> Result<Self> {
        let mut output = Self {
            name: name.to_owned(),
            writer: Box::new(io::stdout()),
            partial: None,
            compression: Compression::of(name),
            is_stdout: false,
            to_terminal: false,
            others,
            warn,
            pending: Vec::new(),
            is_empty: true,
            has_started: false,
            is_finishing: false,
        };
        match Target::of(name)? {
            Target::Stdout => {
                output.is_stdout = true;
                output.to_terminal = io::stdout().is_terminal();
            }
            Target::Device => {
                let device = OpenOptions::new().append(true).open(name)?;
                output.to_terminal = device.is_terminal();
                output.writer = Box::new(device);
            }
            Target::File(path) => {
                let partial = Partial::open(path)?;
                output.writer = Box::new(partial.file.try_clone()?);
                output.partial = Some(partial);
            }
        }
        Ok(output)
    }

    /// Has the partial file outlive a failure, for `--resume`.
    pub(crate) fn resumable(mut self) -> Self {
        if let Some(partial) = &mut self.partial {
            partial.is_resumable = true;
        }
        self
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display {
        self.name.display()
    }

    /// The partial file's name, for messages.
    pub(crate) fn partial_name(&self) -> String {
        let target = match &self.partial {
            Some(partial) if self.name.is_symlink() => &partial.target,
            _ => &self.name,
        };
        partial_of(target).display().to_string()
    }

    /// Whether the partial file holds anything.
    pub(crate) fn has_earlier_work(&self) -> bool {
        self.partial.as_ref().is_some_and(|partial| partial.len() > 0)
    }

    /// Whether finishing would replace a file, finished or not, that an earlier run wrote.
    pub(crate) fn would_replace(&self) -> bool {
        let is_finished = self.partial.as_ref().is_some_and(|partial| partial.target.exists());
        is_finished || (!self.has_started && self.has_earlier_work())
    }

    /// Keeps this many bytes of the partial file, and writes on after them.
    pub(crate) fn continue_at(&mut self, length: u64) -> Result<()> {
        self.has_started = true;
        self.is_empty = length == 0;
        let Some(partial) = &mut self.partial else { return Ok(()) };
        partial.trim(length).map_err(|error| error.at(self.name.display()))
    }

    /// Says that what the partial file holds has been taken up, so that replacing it needs no warning.
    pub(crate) fn take_over(&mut self) {
        self.has_started = true;
    }

    /// Says that the finished file will hold all the games of an earlier run's partial file, which can then go.
    pub(crate) fn supersede_earlier_work(&mut self) {
        if let Some(partial) = &mut self.partial {
            partial.supersedes = true;
        }
    }

    /// Begins with an empty file, unless it has begun. What an earlier run left is set aside.
    pub(crate) fn start(&mut self) -> Result<()> {
        if self.has_started {
            return Ok(());
        }
        if self.has_earlier_work() {
            self.set_aside().map_err(|error| error.at(self.partial_name()))?;
        }
        self.continue_at(0)
    }

    fn set_aside(&mut self) -> Result<()> {
        let name = self.partial_name();
        let Some(partial) = &mut self.partial else { return Ok(()) };
        let aside = partial.set_aside()?;
        self.writer = Box::new(partial.file.try_clone()?);
        let aside = aside.file_name().unwrap_or_default().display();
        (self.warn)(format!(
            "starting afresh; {name}, which an earlier run left unfinished, is kept as {aside} \
             unless this run repeats all of it"
        ));
        Ok(())
    }

    /// Makes `text` all that the partial file holds, in one step.
    pub(crate) fn save(&mut self, text: Vec<u8>) -> Result<()> {
        self.start()?;
        let Some(partial) = &mut self.partial else { return Ok(()) };
        self.writer = Box::new(io::sink());
        self.is_empty = false;
        partial.replace(&self.compression.pack(text)?).map_err(|error| error.at(self.name.display()))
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
        self.start()?;
        self.is_empty &= member.is_empty();
        self.send(member).or_else(|error| self.handle_write_error(error))
    }

    fn send(&mut self, member: &[u8]) -> io::Result<()> {
        if self.to_terminal {
            for line in String::from_utf8_lossy(member).lines() {
                writeln!(self.writer, "{}", printable(line))?;
            }
        } else {
            self.writer.write_all(member)?;
        }
        self.writer.flush()
    }

    /// A closed standard output ends a run quietly, unless that costs another output.
    fn handle_write_error(&self, error: io::Error) -> Result<()> {
        if !self.is_stdout {
            return Err(Error::from(error).at(self.name.display()));
        }
        if error.kind() != io::ErrorKind::BrokenPipe {
            return Err(Error::from(error).at("standard output"));
        }
        // The work is done, so the other outputs can still be finished.
        if self.is_finishing {
            return Ok(());
        }
        if self.others.is_empty() {
            return Err(Error::new("standard output was closed").of_kind(ErrorKind::ClosedOutput));
        }
        let others = list(self.others.iter().map(|name| name.display()), "and");
        fail!("standard output was closed before {others} could be written");
    }

    fn flush(&mut self) -> Result<()> {
        let member = self.compression.pack(std::mem::take(&mut self.pending))?;
        self.write_packed(&member)
    }

    /// Finishes with `text` in place of anything that was saved.
    pub(crate) fn finish_as(mut self, text: Vec<u8>) -> Result<()> {
        if self.partial.is_none() {
            return self.finish_with(&text);
        }
        self.save(text)?;
        self.finish()
    }

    pub(crate) fn finish_with(self, text: &[u8]) -> Result<()> {
        self.finish_with_all([text])
    }

    pub(crate) fn finish_with_all(mut self, texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<()> {
        self.is_finishing = true;
        for text in texts {
            self.write(text.as_ref())?;
        }
        self.finish()
    }

    /// Gives a regular file its name.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.is_finishing = true;
        // Even an empty compressed file has one member.
        if self.is_empty || !self.pending.is_empty() {
            self.flush()?;
        }
        let Some(partial) = &mut self.partial else { return Ok(()) };
        partial.publish().map_err(|error| error.at(self.name.display()))
    }
}
