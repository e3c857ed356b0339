//! The text of a bridge file: decoding it from UTF-8 or Windows-1252, and small searches in it.

use std::borrow::Cow;

use memchr::memmem;

use crate::files::UNDECODABLE;

/// What [`UNDECODABLE`] is decoded as. Unicode sets it aside for such use, so no text has it.
pub(super) const NO_LETTER: &str = "\u{FFFF}";

/// The most bytes kept of a value that many boards share, so that its cost does not multiply with them.
pub(super) const LONGEST_SHARED: usize = 1000;

/// A BOM, and the end-of-file byte of DOS. Joining files leaves them in the middle.
const INVISIBLE: [char; 2] = ['\u{FEFF}', '\u{1A}'];

/// UTF-8 where that is valid and Windows-1252 elsewhere, without the [`INVISIBLE`] marks.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = std::str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::Borrowed);
    let holds = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    if INVISIBLE.iter().any(|mark| holds(mark.encode_utf8(&mut [0; 4]))) {
        text.to_mut().retain(|letter| !INVISIBLE.contains(&letter));
    }
    text
}

fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let mut start = 0;
    for place in memmem::find_iter(bytes, UNDECODABLE) {
        push_mixed(&mut text, &bytes[start..place]);
        text.push_str(NO_LETTER);
        start = place + UNDECODABLE.len();
    }
    push_mixed(&mut text, &bytes[start..]);
    text
}

fn push_mixed(text: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
}

/// Whether `text` comes from bytes of which the named encoding lacks some.
#[inline]
pub(super) fn is_undecodable(text: &str) -> bool {
    !text.is_ascii() && text.contains(NO_LETTER)
}

/// The same as [`str::trim`], and quicker where there is nothing to trim.
#[inline]
pub(super) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim(),
    }
}

/// Whether any byte is wanted. It does not stop at the first, so the compiler can test many at once.
#[inline]
pub(super) fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |has, byte| has | is_wanted(byte))
}

/// How many bytes come before the first that is wanted, or before the end.
#[inline]
pub(super) fn length_before(text: &str, is_wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(is_wanted).unwrap_or(text.len())
}

/// The same as [`str::split`] at an ASCII separator, and quicker where the parts are short.
#[inline]
pub(super) fn parts(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let length = length_before(text, |byte| byte == separator);
        rest = text.get(length + 1..);
        Some(&text[..length])
    })
}

/// A set of bytes, in which one is found by a single look-up.
pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(super) const fn of(bytes: &[u8]) -> Self {
        let mut set = [false; 256];
        let mut place = 0;
        while place < bytes.len() {
            set[bytes[place] as usize] = true;
            place += 1;
        }
        Self(set)
    }

    #[inline]
    pub(super) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// As much of the start of `text` as fits in `most` bytes.
pub(super) fn shortened(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// The rest of `text`, if it starts with `prefix` in any letter case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether `text` is one of `words`, in any letter case.
pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The first run of digits: 12 from `Board 12` or `o12`.
pub(super) fn bare_number(text: &str) -> Option<u64> {
    let rest = &text[length_before(text, |byte| byte.is_ascii_digit())..];
    rest[..length_before(rest, |byte| !byte.is_ascii_digit())].parse().ok()
}
