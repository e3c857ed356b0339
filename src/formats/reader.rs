//! From file names to judged records, in order, on one thread or on many.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::bridge::{Remarks, judge_board};
use super::chunks::{Body, Chunk, Chunks, Item};
use super::dropped::DroppedFields;
use super::entry::{Entry, FileEnd, Judged, JudgedChunk, Warning};
use super::json::JsonReader;
use super::split::{Block, skip_blanks};
use crate::engine::{Flow, Stages, in_order};
use crate::error::Result;
use crate::files::Inputs;

/// The most warnings that [`Entries`] holds until they are taken.
const WARNINGS_KEPT: usize = 10;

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
    /// Set if the records are read to be written again.
    dropped: Option<DroppedFields>,
}

impl Judge {
    fn new(inputs: &Inputs) -> Self {
        Self { dropped: inputs.reading.is_for_rewriting.then(DroppedFields::default), ..Self::default() }
    }

    /// Judges a chunk, and only then asks for its offset, which the chunk before it must first work out.
    fn judge(&mut self, chunk: Chunk, offset: impl FnOnce() -> Offset) -> (JudgedChunk, Offset) {
        // Each chunk counts references to its own copy of the name, so that threads do not share a counter.
        let file = Arc::<str>::from(&*chunk.file);
        let mut judged_chunk = JudgedChunk { entries: Vec::new(), warnings: Vec::new(), end: None };
        let mut lines = 0;
        match chunk.body {
            Body::Block => {
                lines = self.json.block(&self.block, |line, judged, text| {
                    let dropped = dropped_fields(&mut self.dropped, &judged, text);
                    judged_chunk.entries.push(Entry { dropped, ..Entry::new(&file, line, judged) });
                });
            }
            Body::Items(items) => {
                for (line, item) in items {
                    self.judge_item(item, &file, line, &mut judged_chunk);
                }
            }
            Body::End(error) => {
                judged_chunk.end = Some(FileEnd { file, records: offset().records, error });
                return (judged_chunk, Offset::default());
            }
        }
        let offset = offset();
        for (entry, record) in judged_chunk.entries.iter_mut().zip(offset.records..) {
            entry.location.record = record;
            entry.location.line += offset.lines;
        }
        let records = offset.records + judged_chunk.entries.len() as u64;
        (judged_chunk, Offset { records, lines: offset.lines + lines })
    }

    fn judge_item(&mut self, item: Item, file: &Arc<str>, line: u64, judged_chunk: &mut JudgedChunk) {
        let warning = |message| Warning { file: Arc::clone(file), line, message };
        match item {
            Item::Json(text) => {
                let judged = self.json.array_item(&text);
                let dropped = dropped_fields(&mut self.dropped, &judged, skip_blanks(&text));
                judged_chunk.entries.push(Entry { dropped, ..Entry::new(file, line, judged) });
            }
            Item::Board(board) => {
                let mut remarks = Remarks::default();
                let judged = judge_board(board, &mut remarks);
                let entry = Entry { dropped: remarks.dropped, ..Entry::new(file, line, judged) };
                judged_chunk.entries.push(entry);
                judged_chunk.warnings.extend(remarks.warnings.into_iter().map(warning));
            }
            Item::Warning(message) => judged_chunk.warnings.push(warning(message)),
        }
    }
}

#[inline]
fn dropped_fields(finder: &mut Option<DroppedFields>, judged: &Judged, text: &[u8]) -> Vec<String> {
    match (finder, judged) {
        (Some(finder), Ok(record)) => finder.of(&**record, text),
        _ => Vec::new(),
    }
}

/// A chunk, and the channels that pass its file's offset from each chunk to the next.
struct LinkedChunk {
    chunk: Chunk,
    from_previous: Receiver<Offset>,
    to_next: SyncSender<Offset>,
}

/// Reads on `jobs` threads. `digest` runs on them, and `deliver` gets its results in order.
pub(crate) fn read_all<Part: Send>(
    inputs: &Inputs,
    jobs: usize,
    digest: impl Fn(JudgedChunk) -> Part + Sync,
    deliver: impl FnMut(Part) -> Result<Flow> + Send,
) -> Result<()> {
    let mut chunks = Chunks::new(inputs);
    // The first chunk has none before it, so its channel is closed from the start.
    let (_, mut from_latest) = sync_channel(1);
    let stages = Stages {
        start: || Judge::new(inputs),
        take: |judge: &mut Judge| {
            let chunk = chunks.next(&mut judge.block)?;
            let (to_next, from_this) = sync_channel(1);
            let from_previous = std::mem::replace(&mut from_latest, from_this);
            Some(LinkedChunk { chunk, from_previous, to_next })
        },
        work: |judge: &mut Judge, linked: LinkedChunk| {
            let offset = || linked.from_previous.recv().unwrap_or_default();
            let (judged_chunk, next_offset) = judge.judge(linked.chunk, offset);
            let _ = linked.to_next.send(next_offset);
            digest(judged_chunk)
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
        Self { judge: Judge::new(inputs), ..Self::of_chunks(Chunks::new(inputs)) }
    }

    pub(super) fn of_chunks(chunks: Chunks) -> Self {
        Self {
            chunks,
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
            let (judged_chunk, next_offset) = self.judge.judge(chunk, || self.offset);
            self.ready = judged_chunk.entries.into_iter();
            self.offset = next_offset;
            self.warnings.extend(judged_chunk.warnings);
            self.warnings.truncate(WARNINGS_KEPT);
            if let Some(error) = judged_chunk.end.and_then(|end| end.failure()) {
                return Some(Err(error));
            }
        }
    }
}
