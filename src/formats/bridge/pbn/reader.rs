//! Cutting a PBN file into tags, comments and the words between them.

use std::io::Read;

use super::collector::Collector;
use super::lines::Lines;
use super::outline::{Outline, Outliner};
use super::tags::{goes_on_in, split_tag, split_usual_tag, starts_with_known_tag};
use crate::error::{Error, Result};
use crate::files::Place;
use crate::formats::bridge::found::{BoardReader, Found, quotable};
use crate::formats::bridge::lin::starts_with_known_pair;
use crate::formats::bridge::raw_board::RawBoard;
use crate::formats::bridge::signs::{holds_record, starts_json_record};
use crate::formats::bridge::text::{ByteSet, has_byte, is_undecodable, length_before, trimmed};

/// A `{` comment that is being read.
struct Comment {
    first_line: u64,
    was_warned_of: bool,
}

/// Reads the games of a PBN file.
pub(crate) struct PbnReader {
    lines: Lines,
    /// How much of the line has been read. A line may hold any number of games, so it is read a token at a time.
    place: usize,
    /// The length of the line.
    end: usize,
    comment: Option<Comment>,
    games: Collector,
    has_ended: bool,
    outliner: Option<Outliner>,
}

impl BoardReader for PbnReader {
    fn next(&mut self) -> Result<Option<(u64, Found)>> {
        loop {
            if let Some(found) = self.games.findings.take() {
                return Ok(Some(found));
            }
            if self.has_ended {
                return Ok(None);
            }
            // A failed read leaves its game unjudged, since what there is of it could pass for a claim.
            if self.place < self.end {
                self.read_token()?;
            } else if self.read_usual_lines() {
                continue;
            } else if self.lines.advance()? {
                self.start_line();
            } else {
                self.games.end_file();
                self.has_ended = true;
            }
        }
    }
}

impl PbnReader {
    pub(crate) fn new(stream: Box<dyn Read + Send>) -> Self {
        Self {
            lines: Lines::new(stream),
            place: 0,
            end: 0,
            comment: None,
            games: Collector::default(),
            has_ended: false,
            outliner: None,
        }
    }

    /// Reads the next record, and says where its parts lie. A reader is asked for these from its start, or never.
    pub(super) fn next_outline(&mut self) -> Result<Option<Outline>> {
        self.outliner.get_or_insert_default();
        while let Some((_, found)) = self.next()? {
            let game = match found {
                Found::Board(RawBoard::Pbn(game)) => Some(game),
                Found::Board(_) => None,
                Found::Warning(_) => continue,
            };
            return Ok(self
                .outliner
                .as_mut()
                .map(|outliner| outliner.finish(game, self.games.has_open_game())));
        }
        Ok(None)
    }

    pub(super) fn lasting_keys(&self) -> Vec<String> {
        self.games.inheritance.lasting_keys()
    }

    /// Where the `%` lines at the top of the file end, once a record is outlined.
    pub(super) fn end_of_header(&self) -> Place {
        self.outliner.as_ref().and_then(|outliner| outliner.first).unwrap_or_default()
    }

    /// The quick way, for lines that are one tag, only words, or empty. Whether it has read up to a finding.
    fn read_usual_lines(&mut self) -> bool {
        /// What could start a tag, a comment or text in another format, and the line end.
        static STOPS: ByteSet = ByteSet::of(b";{[\"|%?\n");
        if self.comment.is_some() || self.outliner.is_some() {
            return false;
        }
        let (text, mut number) = self.lines.unread();
        let mut rest = text;
        while self.games.findings.is_empty() {
            self.games.line = number;
            if rest.starts_with('[') {
                let Some(tag) = split_usual_tag(rest) else { break };
                let Some(after) = tag.rest.strip_prefix('\n') else { break };
                self.games.tag(tag.name, trimmed(&tag.value));
                rest = after;
            } else {
                let (words, after) = rest.split_at(length_before(rest, |byte| STOPS.has(byte)));
                let Some(after) = after.strip_prefix('\n') else { break };
                if trimmed(words).is_empty() {
                    self.games.end_game();
                } else {
                    self.games.words(words);
                }
                rest = after;
            }
            number += 1;
        }
        self.lines.skip(text.len() - rest.len(), number);
        !self.games.findings.is_empty()
    }

    fn start_line(&mut self) {
        let line = self.lines.line();
        let text = line.text;
        self.place = 0;
        self.end = text.len();
        self.games.line = line.line;
        if let Some(outliner) = &mut self.outliner {
            outliner.start_line(line.line);
            if self.comment.is_none() && !line.is_too_long && text.trim_start().is_empty() {
                outliner.empty_line();
            }
        }
        if line.is_too_long {
            self.games.line_is_too_long();
        } else if self.comment.is_some() {
            // Inside a comment, an empty line or a `%` means nothing.
        } else if text.trim_start().is_empty() {
            self.games.end_game();
            self.skip_line();
        } else if text.starts_with('%') {
            self.skip_line_comment();
        } else if starts_with_known_pair(text) || starts_json_record(text) {
            self.games.other_format(text);
            self.skip_line();
        }
    }

    fn skip_line(&mut self) {
        self.place = self.end;
    }

    fn skip_line_comment(&mut self) {
        if holds_start_of_board(&self.lines.line().text[self.place..]) {
            self.games
                .findings
                .warn(self.lines.line().line, "a comment holds a `Board` or `Deal` tag, which is not read");
        }
        self.skip_line();
    }

    fn read_token(&mut self) -> Result<()> {
        let start = self.place;
        let is_in_comment = self.comment.is_some();
        match self.lines.line().text.as_bytes()[start] {
            _ if is_in_comment => self.read_comment(),
            b'[' => self.read_tag()?,
            b'{' => self.open_comment(),
            b';' => {
                self.games.note_dropped("comments");
                self.skip_line_comment();
            }
            _ => self.read_words(),
        }
        // A tag that goes on in the next line is not read yet.
        if self.place > start {
            let text = &self.lines.line().text[start..self.place];
            if is_undecodable(text) {
                self.games.notice_undecodable();
            }
            if let Some(outliner) = &mut self.outliner {
                outliner.token(text, is_in_comment, self.place == self.end);
            }
        }
        Ok(())
    }

    fn open_comment(&mut self) {
        let first_line = self.lines.line().line;
        self.games.note_dropped("comments");
        if self.lines.line().text[self.place..].contains('}') || self.lines.has_closing_brace() {
            self.comment = Some(Comment { first_line, was_warned_of: false });
            self.place += 1;
        } else {
            let message = format!("the comment that opens with `{{` on line {first_line} is never closed");
            self.games.spoil_game(Error::new(message));
            self.skip_line_comment();
        }
    }

    fn read_comment(&mut self) {
        let Some(comment) = &mut self.comment else { return };
        let rest = &self.lines.line().text[self.place..];
        let end = rest.find('}');
        let text = &rest[..end.unwrap_or(rest.len())];
        // A `{` that lacks its `}` runs on to the end of the next comment, and that is still valid PBN.
        let hides_tag = holds_start_of_board(text) || (self.place == 0 && starts_with_known_tag(text));
        if !comment.was_warned_of && (hides_tag || text.contains("\"game\":")) {
            comment.was_warned_of = true;
            let hidden = format!("`{}` on line {}", quotable(text), self.lines.line().line);
            let message = format!("the comment that opens here hides {hidden}; is a `}}` missing?");
            self.games.findings.warn(comment.first_line, message);
        }
        self.place += text.len();
        if end.is_some() {
            self.place += 1;
            self.comment = None;
        }
    }

    fn read_tag(&mut self) -> Result<()> {
        let text = &self.lines.line().text[self.place..];
        if let Some(tag) = split_tag(text) {
            self.games.tag(tag.name, trimmed(&tag.value));
            self.place = self.end - tag.rest.len();
            return Ok(());
        }
        let text = text.to_owned();
        if self.lines.peek().is_some_and(|next_line| goes_on_in(&text, next_line)) {
            // The tag is tried again, with the next line joined to it.
            let start = format!("{text} ");
            self.lines.advance()?;
            self.lines.prepend(&start);
            if let Some(outliner) = &mut self.outliner {
                outliner.join_line(self.lines.line().line, start.len());
            }
            self.place = 0;
            self.end = self.lines.line().text.len();
        } else {
            self.games.malformed_tag(&text);
            self.skip_line();
        }
        Ok(())
    }

    /// Reads up to the next tag or comment. Between quotes, as in a table's row, none can start.
    fn read_words(&mut self) {
        static ENDS: ByteSet = ByteSet::of(b";{[\"");
        let rest = &self.lines.line().text[self.place..];
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map_or(rest.len(), |close| close + 2),
            None => length_before(rest, |byte| ENDS.has(byte)),
        };
        let words = &rest[..length];
        if holds_record(words) && words.contains(['|', '=']) {
            self.games.other_format(words);
            return self.skip_line();
        }
        if holds_start_of_board(words) {
            self.games.findings.warn(self.lines.line().line, "a stray quote hides a `Board` or `Deal` tag");
        }
        self.games.words(words);
        self.place += words.len();
    }
}

/// Whether passing over `text` could lose a board, or give its tags to the one before.
fn holds_start_of_board(text: &str) -> bool {
    has_byte(text, |byte| byte == b'[') && (text.contains("[Board \"") || text.contains("[Deal \""))
}
