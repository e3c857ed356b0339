//! Finding the JSON records in a block, and choosing between the scanner and the parser for each.

use memchr::{memchr, memchr_iter, memmem};

use super::entry::{Judged, Unreadable};
use super::split::{Block, next_start, skip_blanks};
use crate::engine::{AnyGame, AnyRecord, AnyScanner, registry};
use crate::error::{Error, ErrorKind, Result, excerpt, fail};
use crate::json::{DEEPEST, Fields, LARGEST, Matcher, Value, too_deep, too_large};
use crate::record::{ENVELOPE, EVENTS, OTHER_LOGS, Opening, read_format, read_meta};

/// A match alternates between up to six headers.
const REMEMBERED: usize = 8;
/// The scanner is not tried on a record whose header is longer.
const LONGEST_HEADER: usize = 4 << 10;

/// Reads JSON records, and remembers the latest headers so as not to parse them again.
#[derive(Default)]
pub(crate) struct JsonReader {
    scanners: Vec<(Opening, Box<dyn AnyScanner>)>,
}

impl JsonReader {
    /// Appends each record of a block with its line, counted from 1, and returns the number of lines.
    pub(super) fn block(&mut self, block: &Block, found: &mut Vec<(u64, Judged)>) -> u64 {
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
                    found.push((line, Err(too_large().into())));
                }
                return line - 1 + block.lines_dropped;
            }
            let before = &block.text()[..block.text().len() - text.len()];
            let starts_line = before.ends_with(b"\n") || before.ends_with("\n\u{FEFF}".as_bytes());
            let is_record = text[0] == b'{' && (starts_line || !follows_record);
            follows_record = true;
            if is_record && let Some((record, length)) = self.scan(text) {
                found.push((line, Ok(record)));
                rest = &text[length..];
                continue;
            }
            let piece = &text[..next_start(text).unwrap_or(text.len())];
            let (mut judged, length) =
                if is_record { parse(piece) } else { (Err(stray(piece).into()), piece.len()) };
            if length == text.len() && std::mem::take(&mut cut) {
                judged = Err(too_large().into());
            } else if length == text.len() && block.broken_off && runs_out(piece) {
                // The stream's own error says what became of this record.
                return line - 1;
            }
            found.push((line, judged));
            line += newlines(&text[..length]);
            rest = &text[length..];
        }
    }

    pub(crate) fn array_item(&mut self, text: &[u8]) -> Judged {
        self.one(text).map_err(|unreadable| match Value::at_start(text) {
            Err(_) if text.len() <= LARGEST => {
                Error::new(format!("{}; the rest of the array is not read", unreadable.error)).into()
            }
            _ => unreadable,
        })
    }

    /// Reads a text that should be one record.
    pub(crate) fn one(&mut self, text: &[u8]) -> Judged {
        let text = skip_blanks(text);
        let (judged, length) =
            self.scan(text).map_or_else(|| parse(text), |(record, length)| (Ok(record), length));
        match skip_blanks(&text[length..]) {
            [] => judged,
            rest => Err(stray(rest).into()),
        }
    }

    /// Reads a text by the parser alone, for the property suite.
    pub(crate) fn parse_only(text: &[u8]) -> (Judged, usize) {
        parse(text)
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
        let head = &text
            [..memmem::find(&window[..memchr(b'\n', window).unwrap_or(window.len())], EVENTS.as_bytes())?];
        // If this is a whole object, then `events` was found at the top level and not inside a string.
        let closed = [head, b"}"].concat();
        let (value, _) =
            Value::at_start(&closed).ok().filter(|found| found.1 == closed.len() && !too_deep(&closed))?;
        let (game, fields) = open(value).ok()?;
        if fields.has("events") || fields.has("moves") {
            return None;
        }
        let (scanner, index) = game.scanner(&fields).ok()?;
        let (record, length) = scanner.scan(index, &text[head.len()..])?;
        if scanner.header().meta.is_none() {
            self.scanners.insert(0, (scanner.header().opening(), scanner));
            self.scanners.truncate(REMEMBERED);
        }
        Some((record, head.len() + length)).filter(|found| found.1 <= LARGEST)
    }
}

fn open(record: Value<'_>) -> Result<(&'static dyn AnyGame, Fields<'_>)> {
    let fields = Fields::of(record, [ENVELOPE, &[]])?;
    read_format(&fields)?;
    let game = fields.need("game", Value::word).and_then(|name| registry::find(&name));
    Ok((game.map_err(|error| error.with_advice(OTHER_LOGS))?, fields))
}

/// Parses the record at the start of `piece`, and says how much of the piece that used up.
fn parse(piece: &[u8]) -> (Judged, usize) {
    let parsed = Value::at_start(piece);
    let length = parsed.as_ref().map_or(piece.len(), |found| found.1);
    let within_limits = || {
        if length > LARGEST {
            return Err(too_large());
        }
        if too_deep(&piece[..length]) {
            fail!("the record is nested over {DEEPEST} deep");
        }
        Ok(parsed.map_err(|error| syntax(piece, &error))?.0)
    };
    (within_limits().map_err(Unreadable::from).and_then(judge), length)
}

fn judge(record: Value) -> Judged {
    let unreadable = |error: Error| {
        let meta = Fields::of(record, [&["meta"], &[]]).and_then(|fields| read_meta(&fields));
        Unreadable { meta: meta.unwrap_or_default(), ..error.into() }
    };
    let (game, fields) = open(record).map_err(unreadable)?;
    let (start, error) = match game.read(&fields) {
        Ok((record, None)) => return Ok(record),
        Ok((start, Some(flaw))) => (Some(start), flaw),
        Err(error) => (None, error),
    };
    Err(Unreadable { game: Some(game.about()), start, ..unreadable(error) })
}

/// Whether `text` is the start of a JSON value.
fn runs_out(text: &[u8]) -> bool {
    Value::at_start(text).is_err_and(|error| error.is_eof())
}

fn stray(text: &[u8]) -> Error {
    if text.len() > LARGEST {
        return too_large();
    }
    let line = String::from_utf8_lossy(&text[..memchr(b'\n', text).unwrap_or(text.len()).min(400)]);
    if has_array_below(text) {
        let line = excerpt(line.trim_end());
        return Error::new(format!("`{line}` stands above an array of records, which must start its file"));
    }
    let hint = if text[0] == b'{' { "; a record starts in the first column of its own line" } else { "" };
    Error::new(format!("stray text, not a record: `{}`{hint}", excerpt(line.trim_end())))
        .of_kind(ErrorKind::StrayText)
}

/// Whether a later line of `text` opens an array of records.
fn has_array_below(text: &[u8]) -> bool {
    let Some(newline) = memmem::find(text, b"\n[") else { return false };
    let items = skip_blanks(&text[newline + 2..]);
    items.starts_with(b"{") && memmem::find(items, b"\"game\"").is_some()
}

fn syntax(piece: &[u8], error: &serde_json::Error) -> Error {
    if let Err(invalid) = std::str::from_utf8(piece)
        && invalid.error_len().is_some()
    {
        return Error::new(format!(
            "the record is not valid UTF-8 at its byte {}",
            invalid.valid_up_to() + 1
        ));
    }
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    // A line that is cut inside a string runs into its own line end.
    let first_line = piece[..memchr(b'\n', piece).unwrap_or(piece.len())].trim_ascii_end();
    Error::new(match (error.line(), error.column()) {
        _ if error.is_eof()
            || (cause.starts_with("control")
                && error.line() <= 2
                && first_line.len() > 1
                && runs_out(first_line)) =>
        {
            "the record is cut short".to_owned()
        }
        (1, column) => format!("not JSON: {cause} at column {column}"),
        (line, column) => format!("not JSON: {cause} in line {line} of the record, at column {column}"),
    })
}
