//! From file names to judged records, in order, on one thread or on many.

mod chunks;
mod format;
mod json;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use self::chunks::{Chunk, Chunks, Content, Piece, judge_board};
pub(crate) use self::json::JsonReader;
use crate::engine::{AnyRecord, Flow, Stages, in_order};
use crate::error::{Error, Result};
use crate::formats::Remarks;
use crate::game::About;
use crate::record::{Block, Inputs, Location, Verdict};

/// The most warnings that [`Entries`] holds until they are taken.
const WARNINGS_KEPT: usize = 10;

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
    fn new(file: &Arc<str>, line: u64, judged: Judged) -> Self {
        Self { location: Location { file: Arc::clone(file), record: 0, line }, judged, dropped: Vec::new() }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.judged.as_ref().map_or(Verdict::Unreadable, |record| record.close().verdict())
    }

    pub(crate) fn game(&self) -> Option<&'static About> {
        self.judged.as_ref().map_or_else(|unreadable| unreadable.game, |record| Some(record.header().game))
    }

    pub(crate) fn meta(&self) -> Option<&str> {
        self.judged
            .as_ref()
            .map_or_else(|unreadable| &unreadable.meta, |record| &record.header().meta)
            .as_deref()
    }

    /// The record, or as much of its start as is readable.
    pub(crate) fn readable_part(&self) -> Option<&dyn AnyRecord> {
        self.judged.as_deref().map_or_else(|unreadable| unreadable.start.as_deref(), Some)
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
    pub records: u64,
    /// Why it could not be read to its end.
    pub error: Option<Error>,
}

/// A stretch of one file.
pub(crate) struct Stretch {
    pub entries: Vec<Entry>,
    pub warnings: Vec<Warning>,
    pub end: Option<FileEnd>,
}

/// How many records and lines of a file lie before a chunk.
#[derive(Clone, Copy, Default)]
struct Offset {
    records: u64,
    lines: u64,
}

/// One thread's means of judging chunks.
#[derive(Default)]
struct Judge {
    block: Block,
    json: JsonReader,
}

impl Judge {
    /// Judges a chunk, and only then asks for its offset, which the chunk before it must first work out.
    fn judge(&mut self, chunk: Chunk, offset: impl FnOnce() -> Offset) -> (Stretch, Offset) {
        // Each chunk counts references to its own copy of the name, so that threads do not share a counter.
        let file = Arc::<str>::from(&*chunk.file);
        let mut stretch = Stretch { entries: Vec::new(), warnings: Vec::new(), end: None };
        let mut lines = 0;
        match chunk.content {
            Content::Block => {
                let mut found = Vec::new();
                lines = self.json.block(&self.block, &mut found);
                stretch
                    .entries
                    .extend(found.into_iter().map(|(line, judged)| Entry::new(&file, line, judged)));
            }
            Content::Pieces(pieces) => {
                for (line, piece) in pieces {
                    self.judge_piece(piece, &file, line, &mut stretch);
                }
            }
            Content::End(error) => {
                stretch.end = Some(FileEnd { file, records: offset().records, error });
                return (stretch, Offset::default());
            }
        }
        let offset = offset();
        for (entry, record) in stretch.entries.iter_mut().zip(offset.records..) {
            entry.location.record = record;
            entry.location.line += offset.lines;
        }
        let records = offset.records + stretch.entries.len() as u64;
        (stretch, Offset { records, lines: offset.lines + lines })
    }

    fn judge_piece(&mut self, piece: Piece, file: &Arc<str>, line: u64, stretch: &mut Stretch) {
        let warning = |message| Warning { file: Arc::clone(file), line, message };
        match piece {
            Piece::ArrayItem(text) => {
                stretch.entries.push(Entry::new(file, line, self.json.array_item(&text)))
            }
            Piece::Board(board) => {
                let mut remarks = Remarks::default();
                let judged = judge_board(board, &mut remarks);
                stretch.entries.push(Entry { dropped: remarks.dropped, ..Entry::new(file, line, judged) });
                stretch.warnings.extend(remarks.warnings.into_iter().map(warning));
            }
            Piece::Warning(message) => stretch.warnings.push(warning(message)),
        }
    }
}

/// Reads on `jobs` threads. `digest` runs on them, and `deliver` gets its results in order.
pub(crate) fn read_all<Part: Send>(
    inputs: &Inputs,
    jobs: usize,
    digest: impl Fn(Stretch) -> Part + Sync,
    deliver: impl FnMut(Part) -> Result<Flow> + Send,
) -> Result<()> {
    let mut chunks = Chunks::new(inputs);
    let (_, mut latest) = sync_channel(1);
    let stages = Stages {
        start: Judge::default,
        take: |judge: &mut Judge| {
            let chunk = chunks.next(&mut judge.block)?;
            let (to_next, from_this) = sync_channel(1);
            Some((chunk, std::mem::replace(&mut latest, from_this), to_next))
        },
        work: |judge: &mut Judge,
               (chunk, from_last, to_next): (Chunk, Receiver<Offset>, SyncSender<Offset>)| {
            let (stretch, next) = judge.judge(chunk, || from_last.recv().unwrap_or_default());
            let _ = to_next.send(next);
            digest(stretch)
        },
        deliver,
    };
    in_order(jobs, stages)
}

/// The records of some files, one at a time. A file that fails or has no record gives an error.
pub(crate) struct Entries {
    chunks: Chunks,
    judge: Judge,
    offset: Offset,
    ready: std::vec::IntoIter<Entry>,
    warnings: Vec<Warning>,
}

impl Entries {
    pub(crate) fn new(inputs: &Inputs) -> Self {
        Self {
            chunks: Chunks::new(inputs),
            judge: Judge::default(),
            offset: Offset::default(),
            ready: Vec::new().into_iter(),
            warnings: Vec::new(),
        }
    }

    /// The first few warnings since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }
}

impl Iterator for Entries {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        loop {
            if let Some(entry) = self.ready.next() {
                return Some(Ok(entry));
            }
            let chunk = self.chunks.next(&mut self.judge.block)?;
            let (stretch, next) = self.judge.judge(chunk, || self.offset);
            (self.ready, self.offset) = (stretch.entries.into_iter(), next);
            self.warnings.extend(stretch.warnings);
            self.warnings.truncate(WARNINGS_KEPT);
            if let Some(error) = stretch.end.and_then(|end| end.failure()) {
                return Some(Err(error));
            }
        }
    }
}

impl FileEnd {
    /// What was wrong with the file as a whole.
    pub(crate) fn failure(&self) -> Option<Error> {
        let empty = || (self.records == 0).then(|| Error::new("the file has no records"));
        self.error.clone().or_else(empty).map(|error| error.at(&self.file))
    }
}
