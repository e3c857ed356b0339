//! Signs of a record in text that a reader cannot place.

use super::text::has_byte;

/// Whether `text` shows signs of a record in any format. Passing over it would lose that record.
pub(super) fn holds_record(text: &str) -> bool {
    const SIGNS: [&str; 6] = ["[Deal \"", "\"game\":", "md|", "md%7C", "md%7c", "?lin="];
    let has_part_of_sign = has_byte(text, |byte| matches!(byte, b'"' | b'|' | b'%' | b'?'));
    has_part_of_sign && SIGNS.iter().any(|sign| text.contains(sign))
}

/// Whether a line starts a JSON record, or an array of them.
pub(super) fn starts_json_record(line: &str) -> bool {
    (line.starts_with("{\"") || line.starts_with("[{\"")) && line.contains("\"game\"")
}

/// Whether text looks like a board, or like the torn-off end of one.
pub(super) fn holds_board(text: &str) -> bool {
    const SIGNS: [&str; 9] = ["mb|", "pc|", "mc|", "mb%7C", "pc%7C", "mc%7C", "mb%7c", "pc%7c", "mc%7c"];
    holds_record(text) || SIGNS.iter().any(|sign| text.contains(sign))
}
