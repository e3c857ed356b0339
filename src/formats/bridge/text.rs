//! The text of a bridge file: any line ends, UTF-8 or Windows-1252, in pieces of bounded size.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use crate::error::Result;
use crate::json::LARGEST;

/// The most bytes kept of a value that many boards share, so that its cost does not multiply with them.
pub(super) const LONGEST_SHARED: usize = 1000;

/// A BOM, and the end-of-file byte of DOS. Joining files leaves them in the middle.
const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{1A}'];

/// UTF-8 where that is valid and Windows-1252 elsewhere, without the [`INVISIBLE`] marks.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = std::str::from_utf8(bytes)
        && !text.contains(INVISIBLE)
    {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text.retain(|letter| !INVISIBLE.contains(&letter));
    Cow::Owned(text)
}

/// As much of the start of `text` as fits in `most` bytes.
pub(super) fn shortened(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// The rest of `text`, if it starts with `prefix` in any letter case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `text` is one of `words`, in any letter case.
pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The first run of digits: 12 from `Board 12` or `o12`.
pub(super) fn bare_number(text: &str) -> Option<u64> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

/// A part of a file up to a separator.
#[derive(Default)]
pub(super) struct Piece {
    /// Any line end among them is a `\n`.
    pub bytes: Vec<u8>,
    /// The line of its first byte.
    pub line: u64,
    /// Whether the separator follows. The last piece of a file may lack it.
    pub is_closed: bool,
    /// Whether it was over the limit, and the rest was dropped. It then also ends with its line.
    pub is_too_long: bool,
}

impl Piece {
    fn push(&mut self, bytes: &[u8]) {
        let room = LARGEST - self.bytes.len();
        self.is_too_long |= bytes.len() > room;
        self.bytes.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

/// Reads pieces, and counts lines that end in LF, CRLF or CR.
pub(super) struct Pieces {
    stream: Box<dyn BufRead + Send>,
    /// `\n` stands for any line end.
    separator: u8,
    line: u64,
    after_return: bool,
}

impl Pieces {
    pub(super) fn of_file(stream: Box<dyn Read + Send>, separator: u8) -> Self {
        Self::new(Box::new(BufReader::with_capacity(64 << 10, stream)), separator)
    }

    pub(super) fn new(stream: Box<dyn BufRead + Send>, separator: u8) -> Self {
        Self { stream, separator, line: 1, after_return: false }
    }

    /// Reads the next piece into `piece`, whose memory is used again. False at the end of the file.
    pub(super) fn read(&mut self, piece: &mut Piece) -> Result<bool> {
        piece.bytes.clear();
        piece.line = self.line;
        piece.is_closed = false;
        piece.is_too_long = false;
        loop {
            let buffer = self.stream.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!piece.bytes.is_empty()) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.stream.consume(1);
                continue;
            }
            let Some(place) = memchr::memchr3(self.separator, b'\n', b'\r', buffer) else {
                let length = buffer.len();
                piece.push(buffer);
                self.stream.consume(length);
                continue;
            };
            let mark = buffer[place];
            piece.push(&buffer[..place]);
            self.stream.consume(place + 1);
            let ends_line = matches!(mark, b'\n' | b'\r');
            self.line += u64::from(ends_line);
            self.after_return = mark == b'\r';
            if !ends_line || piece.is_too_long || self.separator == b'\n' {
                piece.is_closed = true;
                return Ok(true);
            }
            piece.push(b"\n");
        }
    }
}
