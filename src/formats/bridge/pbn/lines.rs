//! The lines of a PBN file, with a bounded view of those to come.

use std::collections::VecDeque;
use std::io::Read;

use crate::error::Result;
use crate::formats::bridge::pieces::{Piece, Pieces};
use crate::json::LARGEST;

/// A copy of a line, which outlasts further reading.
struct KeptLine {
    text: String,
    number: u64,
    is_too_long: bool,
}

impl KeptLine {
    fn of(piece: Piece) -> Self {
        Self { text: piece.text.to_owned(), number: piece.line, is_too_long: piece.is_too_long }
    }

    /// About how much memory it takes.
    fn size(&self) -> usize {
        self.text.capacity() + size_of::<Self>()
    }
}

pub(super) struct Lines {
    pieces: Pieces,
    /// The line that is being read, unless that is the latest of `pieces`.
    kept: Option<KeptLine>,
    /// Lines that were looked at and not yet read. Only the last of them can hold a `}`.
    ahead: VecDeque<KeptLine>,
    size_ahead: usize,
    has_brace_ahead: bool,
    /// Set when the stream is used up. An error waits until the lines before it have been read.
    ended: Option<Result<()>>,
}

impl Lines {
    pub(super) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            pieces: Pieces::of_file(stream, b'\n'),
            kept: None,
            ahead: VecDeque::new(),
            size_ahead: 0,
            has_brace_ahead: false,
            ended: None,
        }
    }

    /// The line that is being read.
    #[inline]
    pub(super) fn line(&self) -> Piece<'_> {
        match self.kept {
            None => self.pieces.piece(),
            Some(KeptLine { ref text, number, is_too_long }) => {
                Piece { text, line: number, is_closed: true, is_too_long }
            }
        }
    }

    /// Goes on to the next line. False at the end of the file.
    #[inline]
    pub(super) fn advance(&mut self) -> Result<bool> {
        self.kept = self.ahead.pop_front();
        if let Some(next) = &self.kept {
            self.size_ahead -= next.size();
            self.has_brace_ahead &= !self.ahead.is_empty();
            return Ok(true);
        }
        if self.advance_stream() {
            return Ok(true);
        }
        match &self.ended {
            Some(Err(error)) => Err(error.clone()),
            _ => Ok(false),
        }
    }

    /// Some whole lines that come next, and the number of the first. There may be none.
    pub(super) fn unread(&self) -> (&str, u64) {
        let (text, number) = self.pieces.unread();
        (if self.ahead.is_empty() { text } else { "" }, number)
    }

    /// Passes over the first `length` bytes of [`Self::unread`], up to the start of line `number`.
    pub(super) fn skip(&mut self, length: usize, number: u64) {
        self.pieces.skip(length, number);
    }

    /// Puts `start` before the text of the line that is being read.
    pub(super) fn prepend(&mut self, start: &str) {
        self.keep_line().text.insert_str(0, start);
    }

    /// The text of the next line, which is still to be read.
    pub(super) fn peek(&mut self) -> Option<&str> {
        if self.ahead.is_empty() {
            self.look_further();
        }
        Some(&self.ahead.front()?.text)
    }

    /// Whether a `}` comes within the size of a record. No line is searched twice, however often this is asked.
    pub(super) fn has_closing_brace(&mut self) -> bool {
        while !self.has_brace_ahead && self.size_ahead < LARGEST && self.ended.is_none() {
            self.look_further();
        }
        self.has_brace_ahead
    }

    fn keep_line(&mut self) -> &mut KeptLine {
        self.kept.get_or_insert_with(|| KeptLine::of(self.pieces.piece()))
    }

    fn look_further(&mut self) {
        self.keep_line();
        if self.advance_stream() {
            let line = KeptLine::of(self.pieces.piece());
            self.has_brace_ahead = line.text.contains('}');
            self.size_ahead += line.size();
            self.ahead.push_back(line);
        }
    }

    #[inline]
    fn advance_stream(&mut self) -> bool {
        if self.ended.is_none() {
            match self.pieces.advance() {
                Ok(true) => return true,
                outcome => self.ended = Some(outcome.map(drop)),
            }
        }
        false
    }
}
