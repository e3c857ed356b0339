//! Where a game writes its JSON: into a log, or into a [`Matcher`] that compares it with one.
//!
//! All is inlined, so that a constant text becomes a few stores or comparisons in the caller's loop.

use super::text::quote;
use crate::seat::Seat;

/// A short, ready-made text, padded to a fixed width so that it is copied or compared in a few
/// instructions and without a branch on its length.
#[derive(Clone, Copy)]
pub(crate) struct Fragment<const WIDTH: usize> {
    bytes: [u8; WIDTH],
    len: u8,
    /// Ones for the bytes of the last eight that are not padding.
    end_mask: u64,
}

impl<const WIDTH: usize> Fragment<WIDTH> {
    /// The `parts` joined. They must fit, with at most eight bytes to spare.
    pub(crate) const fn new(parts: &[&str]) -> Self {
        let mut fragment = Self { bytes: [0; WIDTH], len: 0, end_mask: 0 };
        let mut part = 0;
        while part < parts.len() {
            let mut place = 0;
            while place < parts[part].len() {
                fragment.bytes[fragment.len as usize] = parts[part].as_bytes()[place];
                fragment.len += 1;
                place += 1;
            }
            part += 1;
        }
        let padding = WIDTH - fragment.len as usize;
        assert!(padding <= 8 || parts.is_empty());
        fragment.end_mask = u64::MAX.unbounded_shr(8 * padding as u32);
        fragment
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }

    /// The text of a fragment that has no padding, with its length known at compile time.
    #[inline(always)]
    pub(crate) fn whole(&self) -> &[u8; WIDTH] {
        debug_assert_eq!(usize::from(self.len), WIDTH);
        &self.bytes
    }
}

/// A constant table of `$count` fragments, the one at `$place` being `$parts` joined.
macro_rules! fragments {
    ($count:expr, |$place:ident| $parts:expr) => {{
        let mut table = [$crate::json::Fragment::new(&[]); $count];
        let mut $place = 0;
        while $place < $count {
            table[$place] = $crate::json::Fragment::new(&$parts);
            $place += 1;
        }
        table
    }};
}
pub(crate) use fragments;

const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
static SMALL_NUMBERS: [Fragment<8>; 100] =
    fragments!(100, |number| [if number < 10 { "" } else { DIGITS[number / 10] }, DIGITS[number % 10]]);

/// A receiver of JSON text.
pub(crate) trait Out {
    fn bytes(&mut self, bytes: &[u8]);

    fn fragment<const WIDTH: usize>(&mut self, fragment: &Fragment<WIDTH>);

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    #[inline(always)]
    fn letter(&mut self, letter: u8) {
        self.bytes(&[letter]);
    }

    #[inline(always)]
    fn number(&mut self, number: i64) {
        match usize::try_from(number).ok().and_then(|small| SMALL_NUMBERS.get(small)) {
            Some(fragment) => self.fragment(fragment),
            None => self.text(itoa::Buffer::new().format(number)),
        }
    }

    /// Any text, as a JSON string.
    fn quoted(&mut self, text: impl std::fmt::Display) {
        self.text(&quote(&text.to_string()));
    }

    /// A seat's name, without quotes.
    #[inline(always)]
    fn seat(&mut self, seat: Seat) {
        if seat < Seat::P1 {
            self.letter(b"NESW"[seat.slot()]);
        } else {
            self.bytes(&[b'P', b'1' + seat.index() as u8]);
        }
    }

    /// A comma and the start of an event, up to the quote that closes its seat.
    #[inline(always)]
    fn open(&mut self, name: &str, seat: Seat) {
        self.text(r#",{"type":""#);
        self.text(name);
        self.text(r#"","seat":""#);
        self.seat(seat);
    }

    /// An object with a value for each of `seats`.
    #[inline(always)]
    fn by_seat(&mut self, seats: &[Seat], mut write: impl FnMut(&mut Self, usize)) {
        for (place, &seat) in seats.iter().enumerate() {
            self.text(if place == 0 { "{\"" } else { ",\"" });
            self.seat(seat);
            self.text("\":");
            write(self, place);
        }
        self.text("}");
    }
}

impl Out for Vec<u8> {
    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline(always)]
    fn fragment<const WIDTH: usize>(&mut self, fragment: &Fragment<WIDTH>) {
        let end = self.len() + usize::from(fragment.len);
        self.extend_from_slice(&fragment.bytes);
        self.truncate(end);
    }
}

/// What `write` writes, as text.
pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes);
    String::from_utf8(bytes).unwrap_or_default()
}

/// Compares what is written to it with the bytes of a log.
pub(crate) struct Matcher<'a> {
    rest: &'a [u8],
    differences: u64,
}

impl<'a> Matcher<'a> {
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, differences: 0 }
    }

    /// Whether all that was written so far is in the log.
    #[inline(always)]
    pub(crate) fn agrees(&self) -> bool {
        self.differences == 0
    }

    /// Goes on from `rest`, and disagrees unless that is where it had got to.
    #[inline(always)]
    pub(crate) fn expect_rest(&mut self, rest: &'a [u8]) {
        self.differences |= (self.rest.len() ^ rest.len()) as u64;
        self.rest = rest;
    }

    /// The part of the log that is still to be compared.
    #[inline(always)]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl Out for Matcher<'_> {
    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        // It moves on whatever it finds, so that the next step need not wait for this comparison.
        let Some((logged, rest)) = self.rest.split_at_checked(bytes.len()) else {
            std::hint::cold_path();
            self.differences = 1;
            return;
        };
        self.differences |= u64::from(logged != bytes);
        self.rest = rest;
    }

    #[inline(always)]
    fn fragment<const WIDTH: usize>(&mut self, fragment: &Fragment<WIDTH>) {
        let len = usize::from(fragment.len);
        let Some(logged) = self.rest.first_chunk::<WIDTH>() else {
            std::hint::cold_path();
            return self.bytes(&fragment.bytes[..len]);
        };
        // Only the last word has padding, so the others are compared whole.
        let (logged, logged_end) = logged.split_at(WIDTH - 8);
        let (ours, our_end) = fragment.bytes.split_at(WIDTH - 8);
        let word = |bytes: &[u8]| u64::from_le_bytes(bytes.as_chunks().0[0]);
        let end_differences = (word(logged_end) ^ word(our_end)) & fragment.end_mask;
        self.differences |= u64::from(logged != ours) | end_differences;
        self.rest = &self.rest[len..];
    }
}
