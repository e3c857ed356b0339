//! Saying why some text is no JSON record. This may be slow: serde reads the text again, for its words.

use memchr::{memchr, memmem};
use serde::de::IgnoredAny;

use super::split::skip_blanks;
use crate::error::{Error, ErrorKind, excerpt};
use crate::files::{UNDECODABLE, undecodable};
use crate::json::{DEEPEST, LARGEST, too_deep, too_large};

/// The offset just past the value at the start of `text`.
fn end_of_value(text: &[u8]) -> Result<usize, serde_json::Error> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

pub(super) fn starts_with_value(text: &[u8]) -> bool {
    end_of_value(text).is_ok()
}

/// Why the parser found no value at the start of `piece`, and how much of the piece that concerns.
pub(super) fn refusal(piece: &[u8]) -> (Error, usize) {
    let end = end_of_value(piece);
    let length = *end.as_ref().unwrap_or(&piece.len());
    let record = &piece[..length];
    let error = if length > LARGEST {
        too_large()
    } else if too_deep(record) {
        Error::new(format!("the record is nested over {DEEPEST} deep"))
    } else if memmem::find(record, UNDECODABLE).is_some() {
        undecodable()
    } else if let Err(invalid) = std::str::from_utf8(record)
        && invalid.error_len().is_some()
    {
        Error::new(format!("the record is not valid UTF-8 at its byte {}", invalid.valid_up_to() + 1))
    } else {
        end.map_or_else(|error| syntax(piece, &error), |_| Error::new("not JSON"))
    };
    (error, length)
}

/// Whether `text` is the start of a JSON value.
pub(super) fn runs_out(text: &[u8]) -> bool {
    end_of_value(text).is_err_and(|error| error.is_eof())
}

pub(super) fn stray(text: &[u8]) -> Error {
    if text.len() > LARGEST {
        return too_large();
    }
    let line = String::from_utf8_lossy(&text[..memchr(b'\n', text).unwrap_or(text.len()).min(400)]);
    if has_array_below(text) {
        let line = excerpt(line.trim_end());
        return Error::new(format!("`{line}` stands above an array of records, which must start its file"));
    }
    let hint = if text[0] == b'{' { "; a record starts in the first column of its own line" } else { "" };
    Error::new(format!("stray text, not a record: `{}`{hint}", excerpt(line.trim_end())))
        .of_kind(ErrorKind::StrayText)
}

/// Whether a later line of `text` opens an array of records.
fn has_array_below(text: &[u8]) -> bool {
    let Some(newline) = memmem::find(text, b"\n[") else { return false };
    let items = skip_blanks(&text[newline + 2..]);
    items.starts_with(b"{") && memmem::find(items, b"\"game\"").is_some()
}

fn syntax(piece: &[u8], error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    // A line that is cut inside a string runs into its own line end.
    let first_line = piece[..memchr(b'\n', piece).unwrap_or(piece.len())].trim_ascii_end();
    Error::new(match (error.line(), error.column()) {
        _ if error.is_eof()
            || (cause.starts_with("control")
                && error.line() <= 2
                && first_line.len() > 1
                && runs_out(first_line)) =>
        {
            "the record is cut short".to_owned()
        }
        (1, column) => format!("not JSON: {cause} at column {column}"),
        (line, column) => format!("not JSON: {cause} in line {line} of the record, at column {column}"),
    })
}
