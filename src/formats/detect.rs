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
        let mut marks = std::iter::successors(Some(head), |rest| rest.get(1..).map(skip_blanks));
        match std::array::from_fn(|_| marks.next().and_then(<[u8]>::first)) {
            [Some(b'['), Some(b'{'), Some(b'[' | b'{')] => None,
            [Some(b'['), Some(b'{'), _] | [Some(b'['), Some(b']'), None | Some(b'[')] => Some(Self::Array),
            // A server's message above its log may look like LIN, as `07|INFO|started` does.
            _ if head.split(|&byte| byte == b'\n').any(is_record) => Some(Self::Lines),
            [Some(b'{'), Some(b'"' | b'}'), _] if !BridgeFormat::is_pbn_after_comment(head) => {
                Some(Self::Lines)
            }
            _ => BridgeFormat::of(head).map(Self::Bridge),
        }
    }
}

fn is_record(line: &[u8]) -> bool {
    line.starts_with(b"{\"") && memmem::find(line, b"\"game\"").is_some()
}
