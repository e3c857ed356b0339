//! What a reader gives: a judged record or an unreadable one, with its place.

use std::sync::Arc;

use super::bridge::sheet::Sheet;
use crate::engine::AnyRecord;
use crate::error::{Error, Result};
use crate::record::{Location, Verdict};
use crate::rulebook::About;

/// Text that stands where a record should.
#[derive(Debug)]
pub(crate) struct Unreadable {
    /// The game, if the text gets as far as naming one.
    pub game: Option<&'static About>,
    pub error: Error,
    /// Its `meta`, if that is readable, so that its owner can find it.
    pub meta: Option<String>,
    /// The record as far as it is readable, for the sake of its deal.
    pub start: Option<Box<dyn AnyRecord>>,
}

impl From<Error> for Unreadable {
    fn from(error: Error) -> Self {
        Self { game: None, error, meta: None, start: None }
    }
}

pub(crate) type Judged = Result<Box<dyn AnyRecord>, Unreadable>;

/// A record and its place.
#[derive(Debug)]
pub(crate) struct Entry {
    pub location: Location,
    pub judged: Judged,
    /// What the file says about this record that the record does not keep, such as `ScoreTable`.
    pub dropped: Vec<String>,
    /// What a bridge file says of its results, if those are wanted.
    pub sheet: Option<Box<Sheet>>,
}

/// Something in a file that its owner should hear of, though reading goes on.
#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub file: Arc<str>,
    /// From 1.
    pub line: u64,
    pub message: String,
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl Entry {
    /// Its number in the file is filled in later, once the chunks before its own are counted.
    pub(super) fn new(file: &Arc<str>, line: u64, judged: Judged) -> Self {
        Self {
            location: Location { file: Arc::clone(file), record: 0, line },
            judged,
            dropped: Vec::new(),
            sheet: None,
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.judged.as_ref().map_or(Verdict::Unreadable, |record| record.close().verdict())
    }

    pub(crate) fn game(&self) -> Option<&'static About> {
        match &self.judged {
            Ok(record) => Some(record.header().game),
            Err(unreadable) => unreadable.game,
        }
    }

    pub(crate) fn meta(&self) -> Option<&str> {
        match &self.judged {
            Ok(record) => record.header().meta.as_deref(),
            Err(unreadable) => unreadable.meta.as_deref(),
        }
    }

    /// Whether the file lists the board's results at other tables, which give no records.
    pub(crate) fn has_score_table(&self) -> bool {
        self.dropped.iter().any(|name| name.eq_ignore_ascii_case("ScoreTable"))
    }

    /// Whether a table of results has been read for it.
    pub(crate) fn has_rows(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| {
            !sheet.results.is_empty() || !sheet.flaws.is_empty() || !sheet.listed.is_empty()
        })
    }

    /// The record, or as much of its start as is readable.
    pub(crate) fn readable_part(&self) -> Option<&dyn AnyRecord> {
        match &self.judged {
            Ok(record) => Some(record.as_ref()),
            Err(unreadable) => unreadable.start.as_deref(),
        }
    }

    /// The record, if it is legal or partial.
    pub(crate) fn sound(&self) -> Option<&dyn AnyRecord> {
        self.judged.as_deref().ok().filter(|record| record.close().fault().is_none())
    }
}

/// The end of a file, which comes after its records.
#[derive(Clone, Debug)]
pub(crate) struct FileEnd {
    pub file: Arc<str>,
    pub has_records: bool,
    /// Why it could not be read to its end.
    pub error: Option<Error>,
}

impl FileEnd {
    /// What was wrong with the file as a whole.
    pub(crate) fn failure(&self) -> Option<Error> {
        let error = match &self.error {
            Some(error) => error.clone(),
            None if !self.has_records => Error::new("the file has no records"),
            None => return None,
        };
        Some(error.at(&self.file))
    }
}

/// The records of one chunk of a file.
#[derive(Default)]
pub(crate) struct JudgedChunk {
    pub entries: Vec<Entry>,
    /// The legal records that are not among the entries, and how many of them were compared with their seed's deal.
    pub forgotten: u64,
    pub forgotten_with_seed: u64,
    pub warnings: Vec<Warning>,
    pub end: Option<FileEnd>,
}

impl JudgedChunk {
    pub(super) fn records(&self) -> u64 {
        self.entries.len() as u64 + self.forgotten
    }

    /// Counts a record as forgotten if it is legal and has a whole deal, and says whether it did.
    #[inline]
    pub(super) fn forget(&mut self, judged: &Judged) -> bool {
        let Ok(record) = judged else { return false };
        let is_plain = record.close().verdict() == Verdict::Legal && record.deal().is_whole();
        if is_plain {
            self.forgotten += 1;
            self.forgotten_with_seed += u64::from(record.deal().was_seed_checked());
        }
        is_plain
    }

    /// Adds an entry, and numbers it from the start of the chunk.
    pub(super) fn push(&mut self, mut entry: Entry) {
        entry.location.record = self.records();
        self.entries.push(entry);
    }
}
