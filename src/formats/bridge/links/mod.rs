//! Links to Bridge Base's handviewer, in a list, a CSV file or a saved page. Each link is a LIN text of its own.

mod find;
mod query;

pub(crate) use find::has_link;

use std::io::Read;

use self::find::{Link, Opening, next_link};
use super::detect::holds_record;
use super::found::{BoardReader, Findings, Found, quotable};
use super::lin::{LinReader, starts_with_known_pair};
use super::text::{Piece, Pieces, decode};
use crate::error::{Error, Result};
use crate::json::too_large;

pub(super) struct LinkReader {
    lines: Pieces,
    piece: Piece,
    /// In a page, text between the links is to be expected.
    is_page: bool,
    line: String,
    /// How much of `line` has been read.
    place: usize,
    /// Whether the line's latest link was in quotes, as the target of an `<a>` is.
    follows_quoted_link: bool,
    /// The link that is being read.
    link: Option<LinReader>,
    link_has_board: bool,
    findings: Findings,
}

impl BoardReader for LinkReader {
    fn next(&mut self) -> Result<Option<(u64, Found)>> {
        loop {
            if let Some(found) = self.findings.take() {
                return Ok(Some(found));
            }
            if let Some(link) = &mut self.link {
                if let Some((_, found)) = link.next()? {
                    self.link_has_board |= matches!(found, Found::Board(_));
                    return Ok(Some((self.piece.line, found)));
                }
                self.end_link();
            } else if self.place < self.line.len() {
                self.read_up_to_link();
            } else if self.lines.read(&mut self.piece)? {
                self.start_line();
            } else {
                return Ok(None);
            }
        }
    }
}

impl LinkReader {
    pub(super) fn of_list(stream: Box<dyn Read + Send>) -> Self {
        Self {
            lines: Pieces::of_file(stream, b'\n'),
            piece: Piece::default(),
            is_page: false,
            line: String::new(),
            place: 0,
            follows_quoted_link: false,
            link: None,
            link_has_board: false,
            findings: Findings::default(),
        }
    }

    pub(super) fn of_page(stream: Box<dyn Read + Send>) -> Self {
        Self { is_page: true, ..Self::of_list(stream) }
    }

    fn start_line(&mut self) {
        self.line.clear();
        self.place = 0;
        self.follows_quoted_link = false;
        if self.piece.is_too_long {
            self.findings.unreadable(self.piece.line, too_large());
        } else {
            self.line.push_str(decode(&self.piece.bytes).trim());
        }
    }

    fn read_up_to_link(&mut self) {
        let rest = &self.line[self.place..];
        let line = self.piece.line;
        let Some(link) = next_link(rest) else {
            if self.place == 0 && !self.is_page {
                report_line_without_link(rest, line, &mut self.findings);
            } else {
                check_text_between_links(rest, line, &mut self.findings);
            }
            self.place = self.line.len();
            return;
        };
        let Link { before, query, opening, after } = link;
        check_text_between_links(before, line, &mut self.findings);
        // `<a href="LINK">LINK</a>` is one board.
        let is_caption = self.follows_quoted_link && opening == Opening::Element && !before.contains("</");
        if !is_caption {
            let may_be_cut = after.is_empty() && !self.piece.is_closed;
            let text = query::lin_text(query, opening, may_be_cut, line, &mut self.findings);
            self.link = Some(LinReader::of_text(text));
            self.link_has_board = false;
        }
        self.follows_quoted_link = matches!(opening, Opening::Quote(_));
        self.place = self.line.len() - after.len();
    }

    fn end_link(&mut self) {
        self.link = None;
        if !self.link_has_board {
            self.findings.unreadable(self.piece.line, Error::new("the link holds no deal"));
        }
    }
}

/// Whether text that is in no link looks like a board, or like the torn-off end of one.
fn holds_board(text: &str) -> bool {
    const SIGNS: [&str; 9] = ["mb|", "pc|", "mc|", "mb%7C", "pc%7C", "mc%7C", "mb%7c", "pc%7c", "mc%7c"];
    holds_record(text) || SIGNS.iter().any(|sign| text.contains(sign))
}

fn check_text_between_links(text: &str, line: u64, findings: &mut Findings) {
    if holds_board(text) {
        findings.warn(
            line,
            format!("`{}` looks like a board but is in no link, and is not read", quotable(text)),
        );
    }
}

fn report_line_without_link(text: &str, line: u64, findings: &mut Findings) {
    if text.contains("://") || starts_with_known_pair(text) || holds_board(text) {
        findings.unreadable(line, Error::is_not(text, "a handviewer link"));
    } else if line > 1 {
        // The first line may be a title, or the names of a CSV file's columns.
        findings.warn(line, format!("`{}` has no handviewer link", quotable(text)));
    }
}
