//! Cutting a stream into pieces that can be read apart, in bounded memory.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use memchr::{memchr, memchr_iter, memrchr_iter};

use crate::error::{Error, Result, fail};
use crate::json::{LARGEST, Nesting};

/// Small enough that a block is still in the processor's cache when its records are read.
const BLOCK: usize = 256 << 10;
/// What may open a record after a newline: files that each have a BOM get joined.
const STARTS: [&[u8]; 2] = [b"{", "\u{FEFF}{".as_bytes()];
/// How much of one read is searched again with the next, in case a record's start lies across the two.
const OVERLAP: usize = 4;

/// JSON's white space, and the byte that DOS put at the end of a file.
pub(crate) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | 0x1A)
}

/// `text` from its first byte that is neither blank nor part of a BOM.
#[inline]
pub(crate) fn skip_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        match text {
            [byte, rest @ ..] if is_blank(*byte) => text = rest,
            [0xEF, 0xBB, 0xBF, rest @ ..] => text = rest,
            _ => return text,
        }
    }
}

fn starts_record(text: &[u8], newline: usize) -> bool {
    STARTS.iter().any(|start| text[newline + 1..].starts_with(start))
}

/// Where the next line that starts a record begins.
pub(crate) fn next_start(text: &[u8]) -> Option<usize> {
    memchr_iter(b'\n', text).find(|&newline| starts_record(text, newline)).map(|newline| newline + 1)
}

/// Where a stream may be cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// Before a `{` in the first column, which opens a record.
    BeforeRecord,
    AnyLine,
    /// At the end of a line that lies in no quoted cell.
    BetweenRows,
}

impl Cut {
    /// The last newline to cut after, from `searched` on.
    fn last(self, text: &[u8], searched: usize) -> Option<usize> {
        let newlines = || memrchr_iter(b'\n', &text[searched..]).map(|place| searched + place);
        let last = newlines().next()?;
        match self {
            Self::BeforeRecord => newlines().find(|&newline| starts_record(text, newline)),
            Self::AnyLine => Some(last),
            Self::BetweenRows => {
                let quotes = |text: &[u8]| memchr_iter(b'"', text).count();
                let (mut before, mut end) = (quotes(&text[..last]), last);
                let is_outside = |&newline: &usize| {
                    before -= quotes(&text[newline..std::mem::replace(&mut end, newline)]);
                    before % 2 == 0
                };
                // A cell hardly has so many lines. A stray quote must not keep the stream from being cut.
                newlines().take(1000).find(is_outside).or(Some(last))
            }
        }
    }

    /// Where the first piece after a cut begins.
    fn first(self, text: &[u8]) -> Option<usize> {
        if self == Self::BeforeRecord {
            next_start(text)
        } else {
            memchr(b'\n', text).map(|newline| newline + 1)
        }
    }
}

/// Whole records, or whole lines. The buffer is kept from block to block, so it is neither allocated nor cleared again.
#[derive(Default)]
pub(crate) struct Block {
    buffer: Vec<u8>,
    len: usize,
    /// Whether text that followed was dropped, since a record may not be that long.
    pub cut: bool,
    /// The lines that were dropped.
    pub lines_dropped: u64,
    /// Whether the stream failed at the end of this text.
    pub broken_off: bool,
}

impl Block {
    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    fn make_room(&mut self, size: usize) {
        if self.buffer.len() < size {
            if self.buffer.capacity() < size {
                let capacity = (2 * self.buffer.len()).min(LARGEST + BLOCK).max(size);
                self.buffer.reserve_exact(capacity - self.buffer.len());
            }
            self.buffer.resize(size, 0);
        }
    }
}

/// Cuts JSON Lines, indented records or the lines of any log into blocks.
pub(crate) struct BlockSplitter {
    cut: Cut,
    stream: Box<dyn Read + Send>,
    /// The start of the next block.
    carried: Vec<u8>,
    ended: bool,
    failure: Option<Error>,
}

impl BlockSplitter {
    pub(crate) fn new(stream: Box<dyn Read + Send>, cut: Cut) -> Self {
        Self { cut, stream, carried: Vec::new(), ended: false, failure: None }
    }

    /// Fills `block`, and says whether there was anything left. An error comes after the text before it.
    pub(crate) fn next(&mut self, block: &mut Block) -> Result<bool> {
        let mut size = self.carried.len() + BLOCK;
        block.make_room(size);
        block.buffer[..self.carried.len()].copy_from_slice(&self.carried);
        block.len = self.carried.len();
        block.cut = false;
        block.lines_dropped = 0;
        self.carried.clear();
        loop {
            let searched = block.len.saturating_sub(OVERLAP);
            block.len += self.fill(&mut block.buffer[block.len..size]);
            block.broken_off = self.failure.is_some();
            let text = block.text();
            if self.ended {
                return if text.is_empty() { self.failure.take().map_or(Ok(false), Err) } else { Ok(true) };
            }
            if let Some(newline) = self.cut.last(text, searched) {
                self.carried.extend_from_slice(&text[newline + 1..]);
                block.len = newline + 1;
                return Ok(true);
            }
            if size >= LARGEST + BLOCK {
                self.drop_until_next_record(block);
                return Ok(true);
            }
            // Doubling would let millions of tiny records into the block of a long one.
            size = (size + BLOCK).min(LARGEST + BLOCK);
            block.make_room(size);
        }
    }

    fn drop_until_next_record(&mut self, block: &mut Block) {
        block.len -= OVERLAP;
        let mut window = block.buffer[block.len..][..OVERLAP].to_vec();
        loop {
            window.resize(BLOCK, 0);
            let len = OVERLAP + self.fill(&mut window[OVERLAP..]);
            window.truncate(len);
            let start = self.cut.first(&window);
            let dropped = &window[..start.unwrap_or(if self.ended { len } else { len - OVERLAP })];
            block.lines_dropped += memchr_iter(b'\n', dropped).count() as u64;
            block.cut |= !skip_blanks(dropped).is_empty();
            window.drain(..dropped.len());
            if start.is_some() || self.ended {
                self.carried = window;
                return;
            }
        }
    }

    fn fill(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        while filled < buffer.len() && !self.ended {
            match self.stream.read(&mut buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.ended = true;
                    self.failure = Some(error.into());
                }
            }
        }
        filled
    }
}

/// Cuts a JSON array of records into its items.
pub(crate) struct ArraySplitter {
    stream: BufReader<Box<dyn Read + Send>>,
    line: u64,
    expecting: Expecting,
}

#[derive(Clone, Copy, PartialEq)]
enum Expecting {
    Bracket,
    FirstItem,
    Item,
    Comma,
    Nothing,
}

impl ArraySplitter {
    pub(crate) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self { stream: BufReader::with_capacity(BLOCK, stream), line: 1, expecting: Expecting::Bracket }
    }

    /// The next item's line and text. Of one that is too long, only a little over the limit is kept.
    /// After an item with a syntax error there are no more.
    pub(crate) fn next(&mut self) -> Result<Option<(u64, Vec<u8>)>> {
        while self.expecting != Expecting::Nothing {
            let Some(&byte) = self.stream.fill_buf()?.first() else {
                if std::mem::replace(&mut self.expecting, Expecting::Nothing) == Expecting::Bracket {
                    break;
                }
                fail!("line {}: the array of records is cut short", self.line);
            };
            self.expecting = match (self.expecting, byte) {
                (expecting, _) if is_blank(byte) => expecting,
                // Joined files make one array after another, each with its BOM.
                (Expecting::Bracket, 0xEF | 0xBB | 0xBF) => Expecting::Bracket,
                (Expecting::Bracket, b'[') => Expecting::FirstItem,
                (Expecting::FirstItem | Expecting::Comma, b']') => Expecting::Bracket,
                (Expecting::Comma, b',') => Expecting::Item,
                (Expecting::FirstItem | Expecting::Item, _) if byte != b']' => return self.item().map(Some),
                (expecting, _) => {
                    self.expecting = Expecting::Nothing;
                    let place = if expecting == Expecting::Bracket { "after" } else { "in" };
                    fail!(
                        "line {}: stray `{}` {place} the array of records; the rest is not read",
                        self.line,
                        byte.escape_ascii()
                    );
                }
            };
            self.line += u64::from(byte == b'\n');
            self.stream.consume(1);
        }
        Ok(None)
    }

    fn item(&mut self) -> Result<(u64, Vec<u8>)> {
        let line = self.line;
        let mut text = Vec::new();
        let mut nesting = Nesting::default();
        self.expecting = Expecting::Nothing;
        loop {
            let buffer = self.stream.fill_buf()?;
            let end = buffer.iter().enumerate().find_map(|(place, &byte)| {
                let was_inside = nesting.depth > 0;
                let is_structure = nesting.feed(byte) && nesting.depth == 0;
                (is_structure && (was_inside || matches!(byte, b',' | b']')))
                    .then_some(place + usize::from(was_inside))
            });
            let taken = &buffer[..end.unwrap_or(buffer.len())];
            text.extend_from_slice(&taken[..taken.len().min(LARGEST + 1 - text.len())]);
            self.line += memchr_iter(b'\n', taken).count() as u64;
            let count = taken.len();
            let done = end.is_some() || buffer.is_empty();
            self.stream.consume(count);
            if done {
                break;
            }
        }
        if text.len() > LARGEST || serde_json::from_slice::<serde::de::IgnoredAny>(&text).is_ok() {
            self.expecting = Expecting::Comma;
        }
        Ok((line, text))
    }
}
