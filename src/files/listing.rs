//! The files that the names on a command line stand for.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::source::Reading;
use crate::error::Error;
use crate::words::{counted, list};

/// Which of a folder's files are wanted.
struct Wanted {
    extensions: &'static [&'static str],
    /// Whether a number or a date may follow the extension, as in `games.jsonl.1`.
    may_be_rotated: bool,
}

const RECORDS: Wanted =
    Wanted { extensions: &[".jsonl", ".ndjson", ".json", ".pbn", ".lin"], may_be_rotated: true };
const TALLIES: Wanted = Wanted { extensions: &[".json", ".tally"], may_be_rotated: false };

impl Wanted {
    fn includes(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let name = self.without_rotation(&name);
        let name = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(name);
        let name = self.without_rotation(name);
        self.extensions.iter().any(|extension| name.ends_with(extension))
    }

    fn without_rotation<'a>(&self, name: &'a str) -> &'a str {
        let stem = name.trim_end_matches(|letter| matches!(letter, '0'..='9' | '.' | '-' | '_'));
        let has_suffix = name[stem.len()..].starts_with(['.', '-', '_']);
        if self.may_be_rotated && has_suffix { stem } else { name }
    }
}

/// The files that some names stand for, in order and each once. A name that cannot be listed keeps its place, with its error.
#[derive(Default)]
pub(crate) struct Inputs {
    pub files: Vec<(PathBuf, Option<Error>)>,
    pub reading: Reading,
    /// Other files that the command has read, which no output may replace.
    pub also_read: Vec<PathBuf>,
    left_out: Vec<String>,
}

impl Inputs {
    /// The same files, for another reading that the progress bar does not count.
    pub(crate) fn again(&self, change: fn(&mut Reading)) -> Self {
        let mut reading = self.reading.uncounted();
        change(&mut reading);
        Self { files: self.files.clone(), reading, ..Self::default() }
    }

    /// A folder stands for its logs and bridge files.
    pub(crate) fn list(names: &[PathBuf]) -> Self {
        Self::list_wanted(names, &RECORDS)
    }

    /// A folder stands for its files with these extensions. A log that is followed by its own rotations is read after them.
    pub(crate) fn list_logs(names: &[PathBuf], extensions: &'static [&'static str]) -> Self {
        let mut inputs = Self::list_wanted(names, &Wanted { extensions, may_be_rotated: true });
        let mut rest = &mut inputs.files[..];
        while let Some((log, _)) = rest.first().cloned() {
            let count = 1 + rest[1..].iter().take_while(|(other, _)| age(other, &log).is_some()).count();
            let (rotations, others) = rest.split_at_mut(count);
            rotations.rotate_left(1);
            rotations[..count - 1].sort_by_key(|(path, _)| Reverse(age(path, &log)));
            rest = others;
        }
        inputs
    }

    /// A folder stands for its tallies.
    pub(crate) fn list_tallies(names: &[PathBuf]) -> Self {
        Self::list_wanted(names, &TALLIES)
    }

    /// What they are called in a message.
    pub(crate) fn name(&self) -> String {
        match self.files.as_slice() {
            [(path, _)] => path.display().to_string(),
            _ => "the input".to_owned(),
        }
    }

    fn list_wanted(names: &[PathBuf], wanted: &Wanted) -> Self {
        let mut inputs = Self::default();
        for name in names {
            if name != "-" && name.is_dir() {
                inputs.add_folder(name, wanted);
            } else {
                inputs.files.push((name.clone(), None));
            }
        }
        inputs.drop_repeats();
        inputs
    }

    fn add_folder(&mut self, folder: &Path, wanted: &Wanted) {
        let listed_before = self.files.len();
        let mut others = Unread::named("other file");
        let mut unfinished = Unread::named("unfinished file");
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() || is_macos_sidecar(entry.path()) => {}
                Ok(entry) if entry.file_type().is_file() && wanted.includes(entry.path()) => {
                    self.files.push((entry.into_path(), None));
                }
                Ok(entry) if entry.path().extension().is_some_and(|end| end == "partial") => {
                    unfinished.add(entry.into_path());
                }
                Ok(entry) => others.add(entry.into_path()),
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    // A loop leads to files that are listed anyway, and a dead link matters only if it is named like ours.
                    if let Some(cause) = error.into_io_error()
                        && (path.is_dir() || wanted.includes(&path))
                    {
                        self.files.push((path, Some(cause.into())));
                    }
                }
            }
        }
        if self.files.len() == listed_before {
            let error = Error::new(format!("the folder has no {} file", list(wanted.extensions, "or")));
            self.files.push((folder.to_owned(), Some(error)));
        }
        for unread in [unfinished, others] {
            if let Some(message) = unread.message() {
                self.left_out.push(message);
            }
        }
    }

    /// Keeps only the first name of each file, since its records would else count twice.
    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        let mut repeats = Unread::named("repeated file");
        self.files.retain(|(path, _)| {
            let is_first = seen.insert(Identity::of(path));
            if !is_first {
                repeats.add(path.clone());
            }
            is_first
        });
        self.left_out.extend(repeats.message());
    }

    /// What was left out: the other files of the folders, and files that were reached again.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.left_out.clone()
    }

    /// The same files, for a job whose warnings about them have been given.
    pub(crate) fn without_warnings(self) -> Self {
        Self { left_out: Vec::new(), ..self }
    }

    /// The size of all the files, unless one is a pipe.
    pub(crate) fn total_bytes(&self) -> Option<u64> {
        let size = |path: &Path| {
            let about = path.metadata().ok()?;
            (about.is_file() && path != "-").then_some(about.len())
        };
        self.files.iter().map(|(path, _)| size(path)).sum()
    }
}

/// How many rotations ago a file such as `games.log.2.gz` was `log`. One with a date has 0, and keeps its order.
fn age(path: &Path, log: &Path) -> Option<u8> {
    let suffix = path.to_str()?.strip_prefix(log.to_str()?)?.strip_prefix(['.', '-', '_'])?;
    let suffix = suffix.trim_end_matches(".gz").trim_end_matches(".zst");
    suffix.starts_with(|letter: char| letter.is_ascii_digit()).then(|| suffix.parse().unwrap_or(0))
}

/// Files that are not read.
struct Unread {
    noun: &'static str,
    count: u64,
    first: Option<PathBuf>,
}

impl Unread {
    fn named(noun: &'static str) -> Self {
        Self { noun, count: 0, first: None }
    }

    fn add(&mut self, path: PathBuf) {
        self.count += 1;
        self.first.get_or_insert(path);
    }

    fn message(self) -> Option<String> {
        let first = self.first?;
        Some(format!("left out {}, starting with {}", counted(self.count, self.noun), first.display()))
    }
}

/// On other systems' disks and in archives, macOS keeps a file's attributes in `._NAME`.
fn is_macos_sidecar(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// What all the names of one file share.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// The device and inode, which hard links share too.
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        if path == "-" {
            return Self::Path(path.to_owned());
        }
        #[cfg(unix)]
        if let Ok(about) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return Self::Inode(about.dev(), about.ino());
        }
        Self::Path(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}
