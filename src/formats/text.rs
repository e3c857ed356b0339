//! The text of a bridge file: any line ends, UTF-8 or Latin-1, in pieces of bounded size.

use std::io::{BufRead, BufReader, Read};

use crate::error::Result;
use crate::record::LARGEST;

/// UTF-8 where that is valid and Latin-1 elsewhere, without BOMs and the end-of-file byte of DOS.
pub(super) fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text.retain(|letter| !matches!(letter, '\u{FEFF}' | '\u{1A}'));
    text
}

/// A part of a file up to a separator.
pub(super) struct Piece {
    pub bytes: Vec<u8>,
    /// The line of its first byte that is not white space.
    pub line: u64,
    /// Whether it was over the limit, and the rest was dropped. It then also ends with its line.
    pub cut: bool,
}

/// Reads pieces, and counts lines that end in LF, CRLF or CR.
pub(super) struct Pieces {
    stream: BufReader<Box<dyn Read + Send>>,
    /// `\n` stands for any line end.
    separator: u8,
    line: u64,
    after_return: bool,
}

impl Pieces {
    pub(super) fn new(stream: Box<dyn Read + Send>, separator: u8) -> Self {
        Self { stream: BufReader::with_capacity(64 << 10, stream), separator, line: 1, after_return: false }
    }

    pub(super) fn next(&mut self) -> Result<Option<Piece>> {
        let mut piece = Piece { bytes: Vec::new(), line: self.line, cut: false };
        let mut is_blank = true;
        loop {
            let buffer = self.stream.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok((!piece.bytes.is_empty()).then_some(piece)) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.stream.consume(1);
                continue;
            }
            let stop =
                memchr::memchr3(self.separator, b'\n', b'\r', buffer).map(|place| (place, buffer[place]));
            let taken = &buffer[..stop.map_or(buffer.len(), |stop| stop.0)];
            if is_blank {
                (piece.line, is_blank) = (self.line, taken.trim_ascii().is_empty());
            }
            let room = LARGEST - piece.bytes.len();
            piece.cut |= taken.len() > room;
            piece.bytes.extend_from_slice(&taken[..taken.len().min(room)]);
            let count = taken.len() + usize::from(stop.is_some());
            self.stream.consume(count);
            let Some((_, byte)) = stop else { continue };
            let ends_line = matches!(byte, b'\n' | b'\r');
            self.line += u64::from(ends_line);
            self.after_return = byte == b'\r';
            if !ends_line || piece.cut || self.separator == b'\n' {
                return Ok(Some(piece));
            }
        }
    }
}

/// The first run of digits: 12 from `Board 12` or `o12`.
pub(super) fn bare_number(text: &str) -> Option<u64> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
