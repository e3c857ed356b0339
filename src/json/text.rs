//! The limits on a record, and small operations on JSON text.

use crate::error::Error;

/// The most bytes in a record.
pub(crate) const LARGEST: usize = 16 << 20;
/// The most objects and lists inside one another.
pub(crate) const DEEPEST: usize = 128;

/// Follows JSON text byte by byte, to tell structure from the inside of strings.
#[derive(Default)]
pub(crate) struct Nesting {
    pub depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Takes the next byte, and says whether it is outside every string.
    #[inline]
    pub(crate) fn feed(&mut self, byte: u8) -> bool {
        if self.in_string {
            self.in_string = self.escaped || byte != b'"';
            self.escaped = !self.escaped && byte == b'\\';
            return false;
        }
        match byte {
            b'"' => self.in_string = true,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        !self.in_string
    }
}

/// Whether `json` nests deeper than [`DEEPEST`].
pub(crate) fn too_deep(json: &[u8]) -> bool {
    let mut nesting = Nesting::default();
    memchr::memchr2_iter(b'{', b'[', json).nth(DEEPEST).is_some()
        && json.iter().any(|&byte| nesting.feed(byte) && nesting.depth > DEEPEST)
}

/// `text` as a JSON string.
pub(crate) fn quote(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// Writes any text as the inside of a JSON string.
pub(crate) fn escape(text: &str, out: &mut Vec<u8>) {
    if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        return out.extend_from_slice(text.as_bytes());
    }
    let quoted = quote(text);
    out.extend(&quoted.as_bytes()[1..quoted.len() - 1]);
}

/// The error for a record over [`LARGEST`].
pub(crate) fn too_large() -> Error {
    Error::new(format!("the record is over {} MiB", LARGEST >> 20))
}
