//! The outputs of one command, checked against its inputs and each other before any is opened.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::compression::Compression;
use super::listing::Inputs;
use super::output::{Output, Target};
use super::partial::partial_of;
use crate::error::{Result, fail};

/// What an output holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Csv,
    Json,
    Pbn,
    Lin,
    Html,
    #[cfg(feature = "train")]
    Weights,
}

/// Extensions of formats that no command writes.
const FOREIGN: &str = "parquet pq arrow feather orc avro xlsx xls xlsm ods tsv db sqlite sqlite3 duckdb \
                       h5 pkl npy npz pdf dup bri dge dlm rbn rbx ber zip xz bz2 lz4 7z tar";

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::Csv => "CSV",
            Self::Json => "JSON",
            Self::Pbn => "PBN",
            Self::Lin => "LIN",
            Self::Html => "HTML",
            #[cfg(feature = "train")]
            Self::Weights => "the weights of a network",
        }
    }

    /// What a file's extension promises, if it is one of these.
    pub(crate) fn of_name(name: &Path) -> Option<Self> {
        match extension(name).as_str() {
            "csv" => Some(Self::Csv),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "pbn" => Some(Self::Pbn),
            "lin" => Some(Self::Lin),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Whether a file's extension promises something else.
    fn is_belied_by(self, name: &Path) -> bool {
        let is_foreign = || FOREIGN.split(' ').any(|foreign| foreign == extension(name));
        Self::of_name(name).map_or_else(is_foreign, |promised| promised != self)
    }
}

/// In lower case, and without that of any compression.
fn extension(name: &Path) -> String {
    let is_packed = Compression::of(name) != Compression::None;
    let unpacked = if is_packed { name.with_extension("") } else { name.to_owned() };
    unpacked.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Outputs that are safe to write.
pub(crate) struct Outputs {
    uses_stdout: bool,
    /// The names of the outputs that do not go to standard output.
    others: Vec<PathBuf>,
    warn: fn(String),
}

impl Outputs {
    /// Refuses an output that is an input, is read-only, or is another output too.
    pub(crate) fn check<'a>(
        wanted: impl IntoIterator<Item = (Content, &'a Option<PathBuf>)>,
        inputs: &Inputs,
        warn: fn(String),
    ) -> Result<Self> {
        let mut outputs = Self { uses_stdout: false, others: Vec::new(), warn };
        let mut taken = Vec::new();
        for (content, name) in wanted {
            let Some(name) = name else { continue };
            outputs.admit(name, inputs, &mut taken).map_err(|error| error.at(name.display()))?;
            if content.is_belied_by(name) {
                warn(format!("{} gets {}, which is not what its name says", name.display(), content.name()));
            }
        }
        Ok(outputs)
    }

    /// `taken` has the paths that the outputs so far will write, their partial files too.
    fn admit(&mut self, name: &Path, inputs: &Inputs, taken: &mut Vec<PathBuf>) -> Result<()> {
        match Target::of(name)? {
            Target::Stdout if self.uses_stdout => fail!("only one output can go to standard output"),
            Target::Stdout => {
                self.uses_stdout = true;
                return refuse_input(Handle::stdout(), inputs);
            }
            Target::Device => {}
            Target::File(target) => {
                let partial = partial_of(&target);
                for path in [partial_of(&partial), partial, target.clone()] {
                    if taken.contains(&path) {
                        fail!("two outputs would write this file");
                    }
                    if path.is_file() {
                        refuse_input(Handle::from_path(&path), inputs)?;
                    }
                    taken.push(path);
                }
                refuse_read_only(&target)?;
            }
        }
        self.others.push(name.to_owned());
        Ok(())
    }

    /// Whether standard output is free for text.
    pub(crate) fn leave_text(&self) -> bool {
        !self.uses_stdout
    }

    pub(crate) fn open(&self, name: &Path) -> Result<Output> {
        Output::open(name, self.others.clone(), self.warn).map_err(|error| error.at(name.display()))
    }

    /// Opens an output, if it is wanted.
    pub(crate) fn create(&self, name: &Option<PathBuf>) -> Result<Option<Output>> {
        name.as_deref().map(|name| self.open(name)).transpose()
    }
}

fn refuse_input(output: io::Result<Handle>, inputs: &Inputs) -> Result<()> {
    let Ok(output) = output else { return Ok(()) };
    if !output.as_file().metadata().is_ok_and(|about| about.is_file()) {
        return Ok(());
    }
    let map = inputs.reading.map.iter().map(|map| &map.path);
    for path in inputs.files.iter().map(|(path, _)| path).chain(map).chain(&inputs.also_read) {
        // Opening a named pipe would wait for its writer, or use it up.
        let input = match path {
            _ if path == "-" => Handle::stdin(),
            _ if path.is_file() => Handle::from_path(path),
            _ => continue,
        };
        if input.is_ok_and(|input| input == output) {
            fail!("this output is also an input; nothing was written");
        }
    }
    Ok(())
}

/// A finished file is renamed over the old one, which the system allows whatever the old one's permissions.
fn refuse_read_only(path: &Path) -> Result<()> {
    let Ok(about) = path.metadata() else { return Ok(()) };
    let opened = OpenOptions::new().append(true).open(path);
    let is_denied = opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied);
    if about.permissions().readonly() || is_denied {
        fail!("this file is read-only; nothing was written");
    }
    Ok(())
}
