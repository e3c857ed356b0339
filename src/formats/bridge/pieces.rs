//! Cutting a stream at a separator, into decoded pieces of bounded size.
//!
//! Pieces are short, so all that lie whole in the stream's buffer are decoded together, as a block.
//! Only a piece that runs past the end of the buffer is put together by itself.

use std::io::{BufRead, BufReader, Read};
use std::ops::Range;

use super::text::{decode, is_undecodable};
use crate::error::Result;
use crate::json::LARGEST;

/// The size of a file's buffer, and the most bytes that make a block.
const BLOCK: usize = 64 << 10;

/// A part of a file up to a separator.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// Any line end in it is a `\n`.
    pub text: &'a str,
    /// The line of its first byte.
    pub line: u64,
    /// Whether the separator follows. The last piece of a file may lack it.
    pub is_closed: bool,
    /// Whether it was over the limit. It then has no text, and ends with its line.
    pub is_too_long: bool,
}

/// What is known of the latest [`Piece`].
#[derive(Default)]
struct Latest {
    /// Where its text is in the block.
    span: Range<usize>,
    line: u64,
    is_closed: bool,
    is_too_long: bool,
}

/// Reads pieces, and counts lines that end in LF, CRLF or CR.
pub(super) struct Pieces {
    stream: Box<dyn BufRead + Send>,
    /// `\n` stands for any line end.
    separator: u8,
    /// Whole pieces, each with its separator, or else one piece without it.
    block: String,
    /// How much of `block` has been read.
    place: usize,
    is_block_undecodable: bool,
    latest: Latest,
    line: u64,
    after_return: bool,
}

impl Pieces {
    pub(super) fn of_file(stream: Box<dyn Read + Send>, separator: u8) -> Self {
        Self::new(Box::new(BufReader::with_capacity(BLOCK, stream)), separator)
    }

    pub(super) fn new(stream: Box<dyn BufRead + Send>, separator: u8) -> Self {
        let latest = Latest::default();
        Self {
            stream,
            separator,
            block: String::new(),
            place: 0,
            is_block_undecodable: false,
            latest,
            line: 1,
            after_return: false,
        }
    }

    /// The piece that [`Self::advance`] has come to.
    #[inline]
    pub(super) fn piece(&self) -> Piece<'_> {
        let Latest { ref span, line, is_closed, is_too_long } = self.latest;
        Piece { text: &self.block[span.clone()], line, is_closed, is_too_long }
    }

    /// Goes on to the next piece. False at the end of the file.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        if self.place == self.block.len() && !self.read_block()? {
            return self.read_lone_piece();
        }
        self.cut_piece();
        Ok(true)
    }

    /// Some of the pieces to come, each with its separator, and the line on which they start.
    /// None of them has bytes that the encoding lacks.
    pub(super) fn unread(&self) -> (&str, u64) {
        (if self.is_block_undecodable { "" } else { &self.block[self.place..] }, self.line)
    }

    /// Passes over whole pieces of [`Self::unread`], which take `length` bytes and end on `line`.
    pub(super) fn skip(&mut self, length: usize, line: u64) {
        self.place += length;
        self.line = line;
    }

    #[inline]
    fn cut_piece(&mut self) {
        let rest = &self.block.as_bytes()[self.place..];
        let line = self.line;
        let length = memchr::memchr(self.separator, rest).unwrap_or(rest.len());
        self.line += match self.separator {
            b'\n' => 1,
            _ => memchr::memchr_iter(b'\n', &rest[..length]).count() as u64,
        };
        let span = self.place..self.place + length;
        self.place = span.end + 1;
        self.latest = Latest { span, line, is_closed: true, is_too_long: false };
    }

    /// Decodes the pieces that lie whole in the buffer. False if there is none.
    #[cold]
    fn read_block(&mut self) -> Result<bool> {
        self.block.clear();
        self.place = 0;
        self.latest = Latest { line: self.line, ..Latest::default() };
        self.skip_rest_of_line_end()?;
        let buffer = self.stream.fill_buf()?;
        let buffer = &buffer[..buffer.len().min(BLOCK)];
        let last_separator = match self.separator {
            b'\n' => memchr::memrchr2(b'\n', b'\r', buffer),
            separator => memchr::memrchr(separator, buffer),
        };
        let Some(last) = last_separator else { return Ok(false) };
        let bytes = &buffer[..=last];
        if memchr::memchr(b'\r', bytes).is_some() {
            self.block.push_str(&decode(&with_newlines(bytes)));
        } else {
            self.block.push_str(&decode(bytes));
        }
        self.is_block_undecodable = is_undecodable(&self.block);
        self.after_return = bytes[last] == b'\r';
        self.stream.consume(last + 1);
        Ok(true)
    }

    /// Reads one piece of any length into the empty block. False at the end of the file.
    #[cold]
    fn read_lone_piece(&mut self) -> Result<bool> {
        let mut bytes = Vec::new();
        while !self.latest.is_closed {
            self.skip_rest_of_line_end()?;
            let buffer = self.stream.fill_buf()?;
            if buffer.is_empty() {
                break;
            }
            let end = memchr::memchr3(self.separator, b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            let mark = end.map(|end| buffer[end]);
            self.latest.is_too_long |= !add_within_limit(&mut bytes, &buffer[..length]);
            self.stream.consume(length + usize::from(mark.is_some()));
            let Some(mark) = mark else { continue };
            let ends_line = matches!(mark, b'\n' | b'\r');
            self.line += u64::from(ends_line);
            self.after_return = mark == b'\r';
            self.latest.is_closed = !ends_line || self.latest.is_too_long || self.separator == b'\n';
            if !self.latest.is_closed {
                self.latest.is_too_long |= !add_within_limit(&mut bytes, b"\n");
            }
        }
        if !self.latest.is_too_long {
            self.block.push_str(&decode(&bytes));
        }
        self.place = self.block.len();
        self.latest.span = 0..self.place;
        Ok(self.latest.is_closed || !bytes.is_empty())
    }

    /// Passes over the LF of a CRLF whose CR has been read.
    fn skip_rest_of_line_end(&mut self) -> Result<()> {
        if std::mem::take(&mut self.after_return) && self.stream.fill_buf()?.starts_with(b"\n") {
            self.stream.consume(1);
        }
        Ok(())
    }
}

/// Adds as many of `more` as a record may have, and says whether that was all.
fn add_within_limit(bytes: &mut Vec<u8>, more: &[u8]) -> bool {
    let room = LARGEST - bytes.len();
    bytes.extend_from_slice(&more[..more.len().min(room)]);
    more.len() <= room
}

/// The bytes with an LF for each CRLF or CR.
fn with_newlines(mut bytes: &[u8]) -> Vec<u8> {
    let mut changed = Vec::with_capacity(bytes.len());
    while let Some(place) = memchr::memchr(b'\r', bytes) {
        changed.extend_from_slice(&bytes[..place]);
        changed.push(b'\n');
        let rest = &bytes[place + 1..];
        bytes = rest.strip_prefix(b"\n").unwrap_or(rest);
    }
    changed.extend_from_slice(bytes);
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces_of(text: &'static [u8], separator: u8, buffer: usize) -> Vec<(String, u64, bool)> {
        let mut pieces = Pieces::new(Box::new(BufReader::with_capacity(buffer, text)), separator);
        let mut all = Vec::new();
        while pieces.advance().unwrap() {
            let piece = pieces.piece();
            all.push((piece.text.to_owned(), piece.line, piece.is_closed));
        }
        all
    }

    #[test]
    fn the_size_of_the_buffer_changes_no_piece() {
        let text = b"a|\r\n\xE9|\xC3\xA9\r\r\n|\r\xEF\xBB\xBF\n||b\x1A\n\nc|\xE2\x99";
        assert_eq!(pieces_of(text, b'|', BLOCK)[2], ("é\n\n".to_owned(), 2, true));
        for separator in *b"|\n" {
            for buffer in 1..text.len() {
                assert_eq!(pieces_of(text, separator, buffer), pieces_of(text, separator, BLOCK));
            }
        }
    }
}
