//! The lines of a PBN file, with a bounded view of those to come.

use std::collections::VecDeque;
use std::io::Read;

use crate::error::Result;
use crate::formats::bridge::text::{Piece, Pieces, decode};
use crate::json::LARGEST;

#[derive(Default)]
pub(super) struct Line {
    /// Empty if the line is too long.
    pub text: String,
    pub number: u64,
    pub is_too_long: bool,
}

impl Line {
    /// About how much memory it takes.
    fn size(&self) -> usize {
        self.text.capacity() + size_of::<Self>()
    }
}

pub(super) struct Lines {
    pieces: Pieces,
    piece: Piece,
    /// Lines that were looked at and not yet read. Only the last of them can hold a `}`.
    ahead: VecDeque<Line>,
    size_ahead: usize,
    has_brace_ahead: bool,
    /// Set when the stream is used up. An error waits until the lines before it have been read.
    ended: Option<Result<()>>,
}

impl Lines {
    pub(super) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            pieces: Pieces::of_file(stream, b'\n'),
            piece: Piece::default(),
            ahead: VecDeque::new(),
            size_ahead: 0,
            has_brace_ahead: false,
            ended: None,
        }
    }

    /// Reads the next line into `line`, whose memory is used again. False at the end of the file.
    pub(super) fn read(&mut self, line: &mut Line) -> Result<bool> {
        if let Some(next) = self.ahead.pop_front() {
            self.size_ahead -= next.size();
            self.has_brace_ahead &= !self.ahead.is_empty();
            *line = next;
            return Ok(true);
        }
        if self.read_from_stream(line) {
            return Ok(true);
        }
        match &self.ended {
            Some(Err(error)) => Err(error.clone()),
            _ => Ok(false),
        }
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

    fn look_further(&mut self) {
        let mut line = Line::default();
        if self.read_from_stream(&mut line) {
            self.has_brace_ahead = line.text.contains('}');
            self.size_ahead += line.size();
            self.ahead.push_back(line);
        }
    }

    fn read_from_stream(&mut self, line: &mut Line) -> bool {
        if self.ended.is_some() {
            return false;
        }
        let outcome = self.pieces.read(&mut self.piece);
        if outcome != Ok(true) {
            self.ended = Some(outcome.map(drop));
            return false;
        }
        line.number = self.piece.line;
        line.is_too_long = self.piece.is_too_long;
        line.text.clear();
        if !line.is_too_long {
            line.text.push_str(&decode(&self.piece.bytes));
        }
        true
    }
}
