//! Reading a file of links, line by line.

use std::io::Read;

use encoding_rs::Encoding;

use super::find::{Link, Opening, next_link, open_quote};
use super::query::lin_text;
use crate::error::{Error, Result};
use crate::formats::bridge::found::{BoardReader, Findings, Found, quotable};
use crate::formats::bridge::lin::{LinReader, starts_with_known_pair};
use crate::formats::bridge::pieces::Pieces;
use crate::formats::bridge::signs::holds_board;
use crate::json::{LARGEST, too_large};

/// The link that is being read.
struct OpenLink {
    lin: LinReader,
    line_number: u64,
    has_board: bool,
}

pub(crate) struct LinkReader {
    lines: Pieces,
    encoding: Option<&'static Encoding>,
    /// Whether the latest of `lines` was only looked at, and is still to be read.
    is_piece_unread: bool,
    /// In a page, text between the links is to be expected.
    is_page: bool,
    line: String,
    line_number: u64,
    /// How much of `line` has been read.
    place: usize,
    /// Whether the line's latest link was in quotes, as the target of an `<a>` is.
    follows_quoted_link: bool,
    /// Whether a link without quotes ran up to the end of the latest line.
    may_link_go_on: bool,
    link: Option<OpenLink>,
    findings: Findings,
}

impl BoardReader for LinkReader {
    fn next(&mut self) -> Result<Option<(u64, Found)>> {
        loop {
            if let Some(found) = self.findings.take() {
                return Ok(Some(found));
            }
            if let Some(link) = &mut self.link {
                if let Some((_, found)) = link.lin.next()? {
                    link.has_board |= matches!(found, Found::Board(_));
                    return Ok(Some((link.line_number, found)));
                }
                if !link.has_board {
                    self.findings.unreadable(link.line_number, Error::new("the link holds no deal"));
                }
                self.link = None;
            } else if self.place < self.line.len() {
                let first_line = self.line_number;
                self.join_wrapped_lines()?;
                self.read_up_to_link(first_line);
            } else if self.read_piece()? {
                self.start_line();
            } else {
                return Ok(None);
            }
        }
    }
}

impl LinkReader {
    pub(crate) fn of_list(stream: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> Self {
        Self {
            lines: Pieces::of_file(stream, b'\n'),
            encoding,
            is_piece_unread: false,
            is_page: false,
            line: String::new(),
            line_number: 0,
            place: 0,
            follows_quoted_link: false,
            may_link_go_on: false,
            link: None,
            findings: Findings::default(),
        }
    }

    pub(crate) fn of_page(stream: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> Self {
        Self { is_page: true, ..Self::of_list(stream, encoding) }
    }

    fn read_piece(&mut self) -> Result<bool> {
        Ok(std::mem::take(&mut self.is_piece_unread) || self.lines.advance()?)
    }

    fn start_line(&mut self) {
        let piece = self.lines.piece();
        self.line.clear();
        self.line_number = piece.line;
        self.place = 0;
        self.follows_quoted_link = false;
        if piece.is_too_long {
            self.findings.unreadable(self.line_number, too_large());
        } else {
            self.line.push_str(piece.text.trim());
        }
        // In a list, every line without a link is reported anyway.
        if std::mem::take(&mut self.may_link_go_on) && self.is_page {
            check_for_rest_of_link(&self.line, self.line_number, &mut self.findings);
        }
    }

    /// Adds the lines up to the quote that closes the next link. A browser drops the line ends there, too.
    fn join_wrapped_lines(&mut self) -> Result<()> {
        let Some(quote) = open_quote(&self.line[self.place..]) else { return Ok(()) };
        self.line.drain(..self.place);
        self.place = 0;
        while self.read_piece()? {
            let piece = self.lines.piece();
            let text = piece.text;
            let inside_quotes = text.split(quote).next().unwrap_or_default();
            let starts_other_link = inside_quotes.contains("://");
            if starts_other_link || piece.is_too_long || self.line.len() + text.len() >= LARGEST {
                self.is_piece_unread = true;
                break;
            }
            self.line.push_str(text.trim());
            self.line_number = piece.line;
            if text.contains(quote) {
                break;
            }
        }
        Ok(())
    }

    fn read_up_to_link(&mut self, line_number: u64) {
        let rest = &self.line[self.place..];
        let Some(Link { before, query, opening, after }) = next_link(rest) else {
            if self.place == 0 && !self.is_page {
                report_line_without_link(rest, line_number, &mut self.findings);
            } else {
                check_text_between_links(rest, line_number, &mut self.findings);
            }
            self.place = self.line.len();
            return;
        };
        check_text_between_links(before, line_number, &mut self.findings);
        let is_quoted = matches!(opening, Opening::Quote(_));
        if is_quoted && after.is_empty() {
            self.findings.warn(line_number, "the link has no closing quote; is it cut short?");
        }
        // `<a href="LINK">LINK</a>` is one board.
        let is_caption = self.follows_quoted_link && opening == Opening::Element && !before.contains("</");
        if !is_caption {
            let may_be_cut = after.is_empty() && !self.lines.piece().is_closed;
            let text = lin_text(query, self.encoding, opening, may_be_cut, line_number, &mut self.findings);
            self.link = Some(OpenLink { lin: LinReader::of_text(text), line_number, has_board: false });
            self.may_link_go_on = !is_quoted && after.is_empty();
        }
        self.follows_quoted_link = is_quoted;
        self.place = self.line.len() - after.len();
    }
}

/// Without quotes nothing says where a link ends, so what may be its rest is only pointed out.
fn check_for_rest_of_link(text: &str, line: u64, findings: &mut Findings) {
    let word = text.split([' ', '<']).next().unwrap_or_default();
    let has_own_message = holds_board(word) || next_link(word).is_some();
    if word.contains(['=', '|', '%']) && !has_own_message {
        findings.warn(
            line,
            format!("`{}` looks like the rest of the link above, and is not read", quotable(word)),
        );
    }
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
