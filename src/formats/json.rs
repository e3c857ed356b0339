//! Finding the JSON records in a block, and choosing between the scanner and the parser for each.

use memchr::{memchr, memchr_iter, memmem};

use super::entry::{Judged, Unreadable};
use super::split::{Block, next_start, skip_blanks};
use super::unreadable::{refusal, runs_out, starts_with_value, stray};
use crate::engine::{AnyReader, AnyRecord, AnyScanner, registry};
use crate::error::{Error, Result};
use crate::json::{Fields, LARGEST, Matcher, Parser, READ_AHEAD, Value, too_large};
use crate::record::{EVENTS, Opening, Skipped, read_format, read_meta};
use crate::rulebook::About;

/// The advice for JSON that is no record.
pub(crate) const OTHER_LOGS: &str = "to read a log of your own, such as one event a line, give --map";

/// A match alternates between up to twelve headers.
const REMEMBERED: usize = 12;
/// The scanner is not tried on a record whose header is longer.
const LONGEST_HEADER: usize = 4 << 10;

/// After this many records in a row that the scanner could not take, it is tried only on one in as many.
const PATIENCE: u64 = 16;

/// The text that a record was read from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a [u8],
    pub is_scanned: bool,
}

impl<'a> Source<'a> {
    pub(super) fn parsed(text: &'a [u8]) -> Self {
        Self { text, is_scanned: false }
    }
}

/// Reads JSON records, and remembers the latest headers so as not to parse them again.
#[derive(Default)]
pub(crate) struct JsonReader {
    scanners: Vec<(Opening, Box<dyn AnyScanner>)>,
    /// The records in a row that the scanner has not taken.
    misses: u64,
    parser: Parser,
    games: GameReaders,
    skipped: Skipped,
}

impl JsonReader {
    pub(super) fn new(skipped: Skipped) -> Self {
        Self { skipped, ..Self::default() }
    }

    /// Gives `found` each record of a block with its line, counted from 1, and its text. Returns the number of lines.
    pub(super) fn block(&mut self, block: &Block, mut found: impl FnMut(u64, Judged, Source)) -> u64 {
        let newlines = |text: &[u8]| if text == b"\n" { 1 } else { memchr_iter(b'\n', text).count() as u64 };
        let mut rest = block.text();
        let mut line = 1;
        let mut cut = block.cut;
        let mut follows_record = false;
        loop {
            let text = skip_blanks(rest);
            let gap = &rest[..rest.len() - text.len()];
            line += newlines(gap);
            if text.is_empty() {
                if cut {
                    found(line, Err(too_large().into()), Source::parsed(text));
                }
                return line - 1 + block.lines_dropped;
            }
            let before = &block.text()[..block.text().len() - text.len()];
            let starts_line = before.ends_with(b"\n") || before.ends_with("\n\u{FEFF}".as_bytes());
            let is_record = text[0] == b'{' && (starts_line || !follows_record);
            follows_record = true;
            let is_worth_a_scan = self.misses < PATIENCE || self.misses.is_multiple_of(PATIENCE);
            if is_record
                && is_worth_a_scan
                && let Some((record, length)) = self.scan(text)
            {
                found(line, Ok(record), Source { text: &text[..length], is_scanned: true });
                rest = &text[length..];
                self.misses = 0;
                continue;
            }
            self.misses += 1;
            let first_line = memchr(b'\n', text).unwrap_or(text.len());
            let piece =
                &text[..next_start(&text[first_line..]).map_or(text.len(), |start| first_line + start)];
            let (mut judged, length) = if is_record {
                self.parse_within(text, piece.len())
            } else {
                (Err(stray(piece).into()), piece.len())
            };
            if length == text.len() && std::mem::take(&mut cut) {
                judged = Err(too_large().into());
            } else if length == text.len() && block.broken_off && runs_out(piece) {
                // The stream's own error says what became of this record.
                return line - 1;
            }
            found(line, judged, Source::parsed(&text[..length]));
            if length > first_line {
                line += newlines(&text[first_line..length]);
            }
            rest = &text[length..];
        }
    }

    pub(crate) fn array_item(&mut self, text: &[u8]) -> Judged {
        self.one(text).map_err(|unreadable| {
            if text.len() > LARGEST || starts_with_value(text) {
                return unreadable;
            }
            Error::new(format!("{}; the rest of the array is not read", unreadable.error)).into()
        })
    }

    /// Reads a text that should be one record.
    pub(crate) fn one(&mut self, text: &[u8]) -> Judged {
        let text = skip_blanks(text);
        let (judged, length) = match self.scan(text) {
            Some((record, length)) => (Ok(record), length),
            None => self.parse(text),
        };
        match skip_blanks(&text[length..]) {
            [] => judged,
            rest => Err(stray(rest).into()),
        }
    }

    /// Parses the record at the start of `piece`, without the scanner, and says how much of the piece that used up.
    pub(crate) fn parse(&mut self, piece: &[u8]) -> (Judged, usize) {
        self.parse_within(piece, piece.len())
    }

    /// The same for a piece that is the start of `text`.
    fn parse_within(&mut self, text: &[u8], piece: usize) -> (Judged, usize) {
        let padded = &text[..text.len().min(piece + READ_AHEAD)];
        let parsed = self.parser.first_value(padded, |record| self.games.judge(record, self.skipped));
        parsed.filter(|&(_, length)| length <= piece).unwrap_or_else(|| {
            let (error, length) = refusal(&text[..piece]);
            (Err(error.into()), length)
        })
    }

    /// The legal record in our own layout at the start of `text`, and its length. It holds no newline.
    #[inline]
    pub(crate) fn scan(&mut self, text: &[u8]) -> Option<(Box<dyn AnyRecord>, usize)> {
        for (opening, scanner) in &self.scanners {
            let index = opening.peek_index(text);
            let mut log = Matcher::new(text);
            opening.write(index, &mut log);
            if log.agrees() && log.rest().starts_with(EVENTS.as_bytes()) {
                let (record, length) = scanner.scan(index, log.rest())?;
                return Some((record, text.len() - log.rest().len() + length));
            }
        }
        self.scan_with_new_header(text)
    }

    fn scan_with_new_header(&mut self, text: &[u8]) -> Option<(Box<dyn AnyRecord>, usize)> {
        let window = &text[..text.len().min(LONGEST_HEADER)];
        let first_line = &window[..memchr(b'\n', window).unwrap_or(window.len())];
        let head = &text[..memmem::find(first_line, EVENTS.as_bytes())?];
        // If this is a whole object, then `events` was found at the top level and not inside a string.
        let closed = [head, b"}"].concat();
        let (found, end) = self.parser.first_value(&closed, |header| self.games.scanner(header))?;
        let (scanner, index) = found.filter(|_| end == closed.len())?;
        let (record, length) = scanner.scan(index, &text[head.len()..])?;
        if scanner.header().meta.is_none() {
            self.scanners.insert(0, (scanner.header().opening(), scanner));
            self.scanners.truncate(REMEMBERED);
        }
        Some((record, head.len() + length)).filter(|found| found.1 <= LARGEST)
    }
}

/// A reader for each game that has come up.
#[derive(Default)]
struct GameReaders(Vec<(&'static About, Box<dyn AnyReader>)>);

impl GameReaders {
    /// The game that a record names, and its reader.
    fn open(&mut self, fields: &Fields) -> Result<&mut (&'static About, Box<dyn AnyReader>)> {
        read_format(fields)?;
        let advised = |error: Error| error.with_advice(OTHER_LOGS);
        let name = fields.need("game", Value::word).map_err(advised)?;
        let known = self.0.iter().position(|(game, _)| game.name.eq_ignore_ascii_case(name));
        if known.is_none() {
            let game = registry::find(name).map_err(advised)?;
            self.0.push((game.about(), game.reader()));
        }
        let place = known.unwrap_or(self.0.len() - 1);
        Ok(&mut self.0[place])
    }

    fn judge(&mut self, record: Value, skipped: Skipped) -> Judged {
        let fields = Fields::of(record)?;
        let unreadable =
            |error: Error| Unreadable { meta: read_meta(&fields).unwrap_or_default(), ..error.into() };
        let (game, reader) = self.open(&fields).map_err(unreadable)?;
        let (start, error) = match reader.record(&fields, skipped) {
            Ok((record, None)) => return Ok(record),
            Ok((start, Some(flaw))) => (Some(start), flaw),
            Err(error) => (None, error),
        };
        let has_play = fields.has("events") || fields.has("moves");
        let error = if has_play { error } else { error.with_advice(OTHER_LOGS) };
        Err(Unreadable { game: Some(game), start, ..unreadable(error) })
    }

    /// A scanner for a header that has no events or moves, and its index.
    fn scanner(&mut self, header: Value) -> Option<(Box<dyn AnyScanner>, Option<u64>)> {
        let fields = Fields::of(header).ok()?;
        if fields.has("events") || fields.has("moves") {
            return None;
        }
        let (_, reader) = self.open(&fields).ok()?;
        reader.scanner(&fields).ok()
    }
}
