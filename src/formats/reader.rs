//! From file names to judged records, in order, on one thread or on many.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::bridge::{Remarks, judge_board};
use super::chunks::{Body, Chunk, Chunks, Item};
use super::dropped::DroppedFields;
use super::entry::{Entry, FileEnd, Judged, JudgedChunk, Warning};
use super::json::{JsonReader, Source};
use super::map::{Closed, LineReader, Map, OpenGames};
use super::split::{Block, skip_blanks};
use crate::engine::{Flow, Stages, in_order};
use crate::error::{Error, Result};
use crate::files::Inputs;

/// The most warnings that [`Entries`] holds until they are taken.
const WARNINGS_KEPT: usize = 10;

/// What a chunk needs from the one before it.
#[derive(Default)]
struct Baton {
    /// How many records and lines of its file lie before it.
    records: u64,
    lines: u64,
    /// The games that a map has open.
    games: Option<Box<OpenGames>>,
    /// Set once nothing more can be read.
    is_halted: bool,
}

/// One thread's means of judging chunks.
#[derive(Default)]
struct Judge {
    block: Block,
    json: JsonReader,
    /// Set if the records are read to be written again.
    dropped: Option<DroppedFields>,
    mapped: Option<(Arc<Map>, LineReader)>,
    wants_results: bool,
    forgets_legal: bool,
}

impl Judge {
    fn new(inputs: &Inputs, map: Option<&Arc<Map>>) -> Self {
        Self {
            dropped: inputs.reading.is_for_rewriting.then(DroppedFields::default),
            mapped: map.map(|map| (Arc::clone(map), LineReader::new(map))),
            json: JsonReader::new(inputs.reading.skipped),
            wants_results: inputs.reading.wants_results,
            forgets_legal: inputs.reading.skipped.legal_records,
            ..Self::default()
        }
    }

    /// Does all that it can with a chunk, and only then asks for the baton. It passes that on as soon as it may.
    fn judge(
        &mut self,
        chunk: Chunk,
        receive: impl FnOnce() -> Baton,
        pass_on: impl FnOnce(Baton),
    ) -> JudgedChunk {
        // Each chunk counts references to its own copy of the name, so that threads do not share a counter.
        let file = Arc::<str>::from(&*chunk.file);
        let mut judged_chunk = JudgedChunk::default();
        let mut lines = 0;
        match chunk.body {
            _ if let Some((map, reader)) = &mut self.mapped => {
                if let Body::Lines(columns) = &chunk.body {
                    lines = reader.read(&self.block, columns.as_deref());
                }
                let mut baton = receive();
                let closed = baton.feed(chunk, lines, map, reader, &mut judged_chunk);
                pass_on(baton);
                for entry in closed.into_iter().map(|closed| closed.into_entry(map)) {
                    if !(self.forgets_legal && judged_chunk.forget(&entry.judged)) {
                        judged_chunk.entries.push(entry);
                    }
                }
                return judged_chunk;
            }
            Body::Block | Body::Lines(_) => {
                lines = self.json.block(&self.block, |line, judged, source| {
                    if !(self.forgets_legal && judged_chunk.forget(&judged)) {
                        let dropped = dropped_fields(&mut self.dropped, &judged, source);
                        judged_chunk.push(Entry { dropped, ..Entry::new(&file, line, judged) });
                    }
                });
            }
            Body::Items(items) => {
                for (line, item) in items {
                    self.judge_item(item, &file, line, &mut judged_chunk);
                }
            }
            Body::End(error) => {
                judged_chunk.end = Some(FileEnd { file, has_records: receive().records > 0, error });
                pass_on(Baton::default());
                return judged_chunk;
            }
        }
        let before = receive();
        let records = before.records + judged_chunk.records();
        pass_on(Baton { records, lines: before.lines + lines, ..Baton::default() });
        for entry in &mut judged_chunk.entries {
            entry.location.record += before.records;
            entry.location.line += before.lines;
        }
        judged_chunk
    }

    fn judge_item(&mut self, item: Item, file: &Arc<str>, line: u64, judged_chunk: &mut JudgedChunk) {
        let warning = |message| Warning { file: Arc::clone(file), line, message };
        match item {
            Item::Json(text) => {
                let judged = self.json.array_item(&text);
                let dropped = dropped_fields(&mut self.dropped, &judged, Source::parsed(skip_blanks(&text)));
                judged_chunk.push(Entry { dropped, ..Entry::new(file, line, judged) });
            }
            Item::Board(board) => {
                let mut remarks =
                    Remarks { sheet: self.wants_results.then(Box::default), ..Remarks::default() };
                let judged = judge_board(board, &mut remarks);
                let entry = Entry {
                    dropped: remarks.dropped,
                    sheet: remarks.sheet,
                    ..Entry::new(file, line, judged)
                };
                judged_chunk.push(entry);
                judged_chunk.warnings.extend(remarks.warnings.into_iter().map(warning));
            }
            Item::Warning(message) => judged_chunk.warnings.push(warning(message)),
        }
    }
}

impl Baton {
    /// Hands the open games the `lines` that `reader` has just read, or the end of a file.
    fn feed(
        &mut self,
        chunk: Chunk,
        lines: u64,
        map: &Arc<Map>,
        reader: &LineReader,
        judged: &mut JudgedChunk,
    ) -> Vec<Closed> {
        let Chunk { file, body, is_of_last_file } = chunk;
        if self.is_halted {
            return Vec::new();
        }
        let games = self.games.get_or_insert_with(|| Box::new(OpenGames::new(map)));
        if let Body::End(error) = body {
            let (warnings, has_records) = games.end_file(&file, is_of_last_file, error.is_some());
            judged.warnings.extend(warnings);
            judged.end = Some(FileEnd { file, has_records, error });
            self.lines = 0;
        } else if let Err(error) = games.take(reader.facts(), &file, self.lines) {
            judged.end = Some(FileEnd { file, has_records: true, error: Some(error) });
            self.is_halted = true;
        } else {
            self.lines += lines;
        }
        games.take_closed()
    }
}

#[inline]
fn dropped_fields(finder: &mut Option<DroppedFields>, judged: &Judged, source: Source) -> Vec<String> {
    match (finder, judged) {
        (Some(finder), Ok(record)) => finder.of(&**record, source),
        _ => Vec::new(),
    }
}

/// A chunk, and the channels that pass the baton from each chunk to the next.
struct LinkedChunk {
    chunk: Chunk,
    from_previous: Receiver<Baton>,
    to_next: SyncSender<Baton>,
}

/// Reads on `jobs` threads. `digest` runs on them, and `deliver` gets its results in order.
pub(crate) fn read_all<Part: Send>(
    inputs: &Inputs,
    jobs: usize,
    digest: impl Fn(JudgedChunk) -> Part + Sync,
    deliver: impl FnMut(Part) -> Result<Flow> + Send,
) -> Result<()> {
    let mut chunks = Chunks::new(inputs);
    let (map, is_halted) = (chunks.map.clone(), AtomicBool::new(false));
    // The first chunk has none before it, so its channel is closed from the start.
    let (_, mut from_latest) = sync_channel(1);
    let stages = Stages {
        start: || Judge::new(inputs, map.as_ref()),
        take: |judge: &mut Judge| {
            let chunk = chunks.next(&mut judge.block).filter(|_| !is_halted.load(Ordering::Relaxed))?;
            let (to_next, from_this) = sync_channel(1);
            let from_previous = std::mem::replace(&mut from_latest, from_this);
            Some(LinkedChunk { chunk, from_previous, to_next })
        },
        work: |judge: &mut Judge, linked: LinkedChunk| {
            let receive = || linked.from_previous.recv().unwrap_or_default();
            let pass_on = |baton: Baton| {
                is_halted.fetch_or(baton.is_halted, Ordering::Relaxed);
                let _ = linked.to_next.send(baton);
            };
            digest(judge.judge(linked.chunk, receive, pass_on))
        },
        deliver,
    };
    in_order(jobs, stages)
}

/// The records of some files, one at a time. A file that fails or has no record gives an error.
pub(crate) struct Entries {
    chunks: Chunks,
    judge: Judge,
    baton: Baton,
    ready: std::vec::IntoIter<Entry>,
    /// It comes after the records that are ready.
    failure: Option<Error>,
    warnings: Vec<Warning>,
}

impl Entries {
    pub(crate) fn new(inputs: &Inputs) -> Self {
        let chunks = Chunks::new(inputs);
        Self { judge: Judge::new(inputs, chunks.map.as_ref()), ..Self::of_chunks(chunks) }
    }

    pub(super) fn of_chunks(chunks: Chunks) -> Self {
        Self {
            chunks,
            judge: Judge::default(),
            baton: Baton::default(),
            failure: None,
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
            if let Some(error) = self.failure.take() {
                return Some(Err(error));
            }
            let chunk = self.chunks.next(&mut self.judge.block).filter(|_| !self.baton.is_halted)?;
            let baton = std::mem::take(&mut self.baton);
            let judged_chunk = self.judge.judge(chunk, || baton, |baton| self.baton = baton);
            self.ready = judged_chunk.entries.into_iter();
            self.warnings.extend(judged_chunk.warnings);
            self.warnings.truncate(WARNINGS_KEPT);
            self.failure = judged_chunk.end.and_then(|end| end.failure());
        }
    }
}
