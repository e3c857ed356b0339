//! What a reader finds in a file.

use std::collections::VecDeque;

use super::raw_board::RawBoard;
use crate::error::{Error, Result, excerpt};

pub(crate) enum Found {
    Board(RawBoard),
    Warning(String),
}

/// What a reader has found and not yet handed over, each with its line.
#[derive(Default)]
pub(super) struct Findings(VecDeque<(u64, Found)>);

impl Findings {
    pub(super) fn board(&mut self, line: u64, board: RawBoard) {
        self.0.push_back((line, Found::Board(board)));
    }

    pub(super) fn unreadable(&mut self, line: u64, error: Error) {
        self.board(line, RawBoard::Unreadable(error));
    }

    pub(super) fn warn(&mut self, line: u64, message: impl Into<String>) {
        self.0.push_back((line, Found::Warning(message.into())));
    }

    /// Reports records of another format. They are lost, so this is an error and no mere warning.
    pub(super) fn other_format(&mut self, line: u64, text: &str, our_format: &str) {
        let text = quotable(text);
        let message = format!("`{text}` is not {our_format}; a file must keep to one format");
        self.unreadable(line, Error::new(message));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn take(&mut self) -> Option<(u64, Found)> {
        self.0.pop_front()
    }
}

/// The start of a text's first line, for a message.
pub(super) fn quotable(text: &str) -> String {
    excerpt(text.trim().lines().next().unwrap_or_default())
}

/// Reads a file of one of the formats.
pub(crate) trait BoardReader: Send {
    /// The next board or warning, with its line.
    fn next(&mut self) -> Result<Option<(u64, Found)>>;
}
