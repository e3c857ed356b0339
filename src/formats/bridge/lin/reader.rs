//! Finding the `key|value|` pairs of LIN.
//!
//! Only their order tells keys from values, so one bar too many or too few would swap all that follow.
//! A key therefore counts only if it is known, and after anything else the reader looks for the next one.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use super::collector::Collector;
use super::keys::Key;
use crate::error::Result;
use crate::formats::bridge::found::{BoardReader, Found, quotable};
use crate::formats::bridge::pieces::{Piece, Pieces};
use crate::formats::bridge::signs::holds_record;
use crate::formats::bridge::text::{is_undecodable, length_before, trimmed};

/// What the next piece between bars should be.
#[derive(Clone, Copy)]
enum Due {
    Key,
    Value {
        key: Key,
        line: u64,
    },
    /// A key to find our place by, after text that has had its message.
    Landmark {
        was_error: bool,
    },
}

pub(crate) struct LinReader {
    pieces: Pieces,
    pairs: Pairs,
    has_ended: bool,
}

impl LinReader {
    pub(crate) fn of_file(stream: Box<dyn Read + Send>) -> Self {
        Self::new(Pieces::of_file(stream, b'|'))
    }

    pub(crate) fn of_text(text: Vec<u8>) -> Self {
        Self::new(Pieces::new(Box::new(Cursor::new(text)), b'|'))
    }

    fn new(pieces: Pieces) -> Self {
        let pairs = Pairs { boards: Collector::default(), due: Due::Key, value_like_key: None };
        Self { pieces, pairs, has_ended: false }
    }

    /// The quick way, for pairs in which nothing is amiss. Whether it has read up to a finding.
    fn read_usual_pairs(&mut self) -> bool {
        if !matches!(self.pairs.due, Due::Key) {
            return false;
        }
        let (text, mut line) = self.pieces.unread();
        let mut rest = text;
        let mut latest_value = None;
        while self.pairs.boards.findings.is_empty() {
            let unbroken = rest.strip_prefix('\n');
            let Some((key, value, after)) = split_usual_pair(unbroken.unwrap_or(rest)) else { break };
            line += u64::from(unbroken.is_some());
            self.pairs.boards.pair(key, value, line);
            latest_value = Some(value);
            rest = after;
        }
        if let Some(value) = latest_value {
            self.pairs.value_like_key = landmark_named(value);
        }
        self.pieces.skip(text.len() - rest.len(), line);
        !self.pairs.boards.findings.is_empty()
    }
}

impl BoardReader for LinReader {
    fn next(&mut self) -> Result<Option<(u64, Found)>> {
        loop {
            if let Some(found) = self.pairs.boards.findings.take() {
                return Ok(Some(found));
            }
            if self.has_ended {
                return Ok(None);
            }
            if self.read_usual_pairs() {
                continue;
            }
            if self.pieces.advance()? {
                self.pairs.add(self.pieces.piece());
            } else {
                self.pairs.end_file();
                self.has_ended = true;
            }
        }
    }
}

/// Pairs up the pieces.
struct Pairs {
    boards: Collector,
    due: Due,
    /// The key that the latest value spells. It is one after all, if no key follows it.
    value_like_key: Option<Key>,
}

impl Pairs {
    fn add(&mut self, piece: Piece) {
        let value_like_key = self.value_like_key.take();
        if piece.is_too_long {
            match self.due {
                Due::Value { line, .. } => self.boards.value_is_too_long(line),
                _ => self.boards.key_is_too_long(piece.line),
            }
            self.due = Due::Key;
            return;
        }
        let text = piece.text;
        if let Due::Value { key, line } = self.due {
            return self.value(key, line, text, piece.is_closed);
        }
        let line = line_of_first_word(text, piece.line);
        if let Some(key) = self.trusted_key(&unwrapped(text)).filter(|_| piece.is_closed) {
            self.due = Due::Value { key, line };
        } else if let Some(key) = value_like_key {
            self.boards
                .findings
                .warn(piece.line, "a `|` is missing or one too many; reading goes on at the next key");
            self.value(key, piece.line, text, piece.is_closed);
        } else if let Some((before, last_line)) = text.rsplit_once('\n')
            && let Some(key) = Key::named(last_line.trim()).filter(|_| piece.is_closed)
        {
            if !before.lines().all(is_blank_or_comment) {
                self.stray_text(before, line);
            }
            self.due = Due::Value { key, line: piece.line + count_line_ends(text) };
        } else if text.trim().is_empty() {
            // A spare bar costs nothing.
        } else if piece.is_closed || !text.lines().all(is_blank_or_comment) {
            self.stray_text(text, line);
        }
    }

    fn trusted_key(&self, name: &str) -> Option<Key> {
        let is_lost = matches!(self.due, Due::Landmark { .. });
        Key::named(name).filter(|key| !is_lost || key.is_landmark())
    }

    fn value(&mut self, key: Key, line: u64, text: &str, is_closed: bool) {
        self.due = Due::Key;
        // A value without its closing bar swallows whatever is joined to the file.
        if text.contains('\n') && holds_record(text) {
            return self.stray_text(text, line);
        }
        let value = unwrapped(text);
        self.value_like_key = landmark_named(&value);
        // A file may well lack its last bar, but then a line end shows that the value is whole.
        let may_be_cut = !is_closed && !text.ends_with('\n');
        if key == Key::Claim && !is_closed && matches!(&*value, "" | "1") {
            self.boards.doubt_claim();
            self.boards.findings.warn(line, "the last `mc` is cut short, so its board is not scored");
        } else if may_be_cut && key != Key::Pause {
            self.boards.findings.warn(line, "the last value has no closing `|`; is the file cut short?");
            self.boards.last_pair(key, &value, line);
        } else {
            self.boards.pair(key, &value, line);
        }
        if is_undecodable(&value) {
            self.boards.notice_undecodable(key);
        }
    }

    /// Reports text that stands where a key should, once for all up to the next key.
    fn stray_text(&mut self, text: &str, line: u64) {
        self.boards.notice_stray_text(text);
        let is_error = holds_record(text);
        match self.due {
            Due::Landmark { was_error } if was_error || !is_error => return,
            _ if is_error => self.boards.other_format(line, text),
            _ => {
                let message =
                    format!("`{}` is not a known key; reading goes on at the next one", quotable(text));
                self.boards.findings.warn(line, message);
            }
        }
        self.due = Due::Landmark { was_error: is_error };
    }

    fn end_file(&mut self) {
        if let Due::Value { key, line } = self.due {
            self.value(key, line, "", false);
        }
        self.boards.end_file();
    }
}

/// The key, the value and the rest, if `text` starts with a known key and a closed value on one line.
#[inline]
fn split_usual_pair(text: &str) -> Option<(Key, &str, &str)> {
    let (name, rest) = text.split_at_checked(2)?;
    let key = Key::named(name)?;
    let rest = rest.strip_prefix('|')?;
    let (value, rest) = rest.split_at(length_before(rest, |byte| matches!(byte, b'|' | b'\n')));
    Some((key, trimmed(value), rest.strip_prefix('|')?))
}

fn landmark_named(name: &str) -> Option<Key> {
    Key::named(name).filter(|key| key.is_landmark())
}

/// A key or value without the white space around it. Some programs break a line in the middle of one.
fn unwrapped(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.contains('\n') { Cow::Owned(text.replace('\n', "")) } else { Cow::Borrowed(text) }
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('%')
}

fn count_line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

fn line_of_first_word(text: &str, first_line: u64) -> u64 {
    let blanks = text.len() - text.trim_start().len();
    first_line + count_line_ends(&text[..blanks])
}
