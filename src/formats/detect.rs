//! Telling a file's format from its content.

use std::io::Read;

use memchr::memmem;

use super::bridge::BridgeFormat;
use super::split::skip_blanks;
use crate::files::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// JSON Lines, or indented records.
    Lines,
    Array,
    Bridge(BridgeFormat),
}

impl Format {
    /// What is in no format is taken for JSON Lines, so that records after any amount of noise are found.
    pub(super) fn of(mut source: Source) -> (Self, Box<dyn Read + Send>) {
        let head = skip_blanks(&source.head);
        let mut format = Self::of_head(head);
        if format.is_none() && !head.is_empty() && !source.head.contains(&b'\n') {
            source = source.looking_past_first_line();
            format = Self::of_head(skip_blanks(&source.head)).filter(|&format| format != Self::Array);
        }
        (format.unwrap_or(Self::Lines), source.stream)
    }

    fn of_head(head: &[u8]) -> Option<Self> {
        match first_marks(head) {
            [Some(b'['), Some(b'{'), Some(b'[' | b'{')] => None,
            [Some(b'['), Some(b'{'), _] | [Some(b'['), Some(b']'), None | Some(b'[')] => Some(Self::Array),
            _ => match before_first_record(head) {
                Some(before) => Some(Self::of_text_above_record(before)),
                None => Self::of_text_without_record(head),
            },
        }
    }

    fn of_text_without_record(text: &[u8]) -> Option<Self> {
        let starts_object = matches!(first_marks(text), [Some(b'{'), Some(b'"' | b'}'), _]);
        if starts_object && !BridgeFormat::is_pbn_after_comment(text) {
            return Some(Self::Lines);
        }
        BridgeFormat::of(text).map(Self::Bridge)
    }

    /// A server's message above its log may look like LIN, as `07|INFO|started` does. Only a deal outweighs the record.
    fn of_text_above_record(text: &[u8]) -> Self {
        match Self::of_text_without_record(text) {
            Some(bridge @ Self::Bridge(_)) if BridgeFormat::shows_deal(text) => bridge,
            _ => Self::Lines,
        }
    }
}

/// The first three bytes that are not blank.
fn first_marks(head: &[u8]) -> [Option<u8>; 3] {
    let mut rest = head;
    std::array::from_fn(|_| {
        let (&mark, after) = skip_blanks(rest).split_first()?;
        rest = after;
        Some(mark)
    })
}

/// The lines above the first that is a JSON record, if there is one.
fn before_first_record(head: &[u8]) -> Option<&[u8]> {
    let mut start = 0;
    for line in head.split_inclusive(|&byte| byte == b'\n') {
        if line.starts_with(b"{\"") && memmem::find(line, b"\"game\"").is_some() {
            return Some(&head[..start]);
        }
        start += line.len();
    }
    None
}
