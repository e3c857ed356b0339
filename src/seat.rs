//! Seats: the four of a bridge table, and the numbered ones of the other games.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// The most seats that a game may have.
pub(crate) const MOST_SEATS: usize = 6;

/// The number of `P1`. Its low three bits are 0, so they give any seat's index.
const FIRST_NUMBERED: u8 = 8;

/// A place at the table. It prints and parses as `N`, `E`, `S`, `W`, or `P1` to `P6`, and also parses as `North`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// North.
    pub const N: Self = Self(0);
    /// East.
    pub const E: Self = Self(1);
    /// South.
    pub const S: Self = Self(2);
    /// West.
    pub const W: Self = Self(3);
    /// The first numbered seat.
    pub const P1: Self = Self::numbered(0);
    /// The second numbered seat.
    pub const P2: Self = Self::numbered(1);
    /// The third numbered seat.
    pub const P3: Self = Self::numbered(2);
    /// The fourth numbered seat.
    pub const P4: Self = Self::numbered(3);
    /// The fifth numbered seat.
    pub const P5: Self = Self::numbered(4);
    /// The sixth numbered seat.
    pub const P6: Self = Self::numbered(5);

    pub(crate) const COMPASS: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
    pub(crate) const NUMBERED: [Self; MOST_SEATS] =
        [Self::P1, Self::P2, Self::P3, Self::P4, Self::P5, Self::P6];

    /// Its place in [`Game::SEATS`](crate::Game::SEATS).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 7
    }

    /// The index of a seat of a game for at most four. The compiler sees that it fits an array of four.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        self.0 as usize & 3
    }

    /// The compass seat `steps` clockwise from North.
    #[inline]
    pub(crate) const fn compass(steps: usize) -> Self {
        Self(steps as u8 & 3)
    }

    /// The numbered seat at `index`, which must be below [`MOST_SEATS`].
    #[inline]
    pub(crate) const fn numbered(index: usize) -> Self {
        Self(FIRST_NUMBERED + index as u8)
    }

    /// The compass seat `steps` clockwise from this one.
    #[inline]
    pub(crate) const fn after(self, steps: usize) -> Self {
        Self::compass(self.slot() + steps)
    }

    /// Whether two compass seats are the same or opposite.
    #[inline]
    pub(crate) const fn sits_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & 1 == 0
    }

    #[inline]
    pub(crate) const fn name(self) -> &'static str {
        if self.0 < FIRST_NUMBERED {
            ["N", "E", "S", "W"][self.slot()]
        } else {
            ["P1", "P2", "P3", "P4", "P5", "P6"][self.index()]
        }
    }

    /// The name in a sentence.
    pub(crate) const fn word(self) -> &'static str {
        if self.0 < FIRST_NUMBERED { ["North", "East", "South", "West"][self.slot()] } else { self.name() }
    }

    /// Whether `seats` are the first two or more of the compass, or of the numbered seats.
    pub(crate) const fn are_a_table(seats: &[Self]) -> bool {
        let (first, most) = match seats {
            [Self::N, _, ..] => (Self::N, Self::COMPASS.len()),
            [Self::P1, _, ..] => (Self::P1, MOST_SEATS),
            _ => return false,
        };
        let mut place = 0;
        while place < seats.len() && place < most && seats[place].0 == first.0 + place as u8 {
            place += 1;
        }
        place == seats.len()
    }

    /// The one of `seats` whose name has these bytes, the first lowest: the quick way for [`Self::among`].
    #[inline]
    pub(crate) fn among_by_bytes(bytes: u64, seats: &[Self]) -> Option<Self> {
        /// By the first letter of a compass seat, or the digit of a numbered one.
        static PLACES: [u8; 256] = {
            let mut places = [0; 256];
            let mut place = 0;
            while place < MOST_SEATS {
                places[b'1' as usize + place] = place as u8;
                places[b"NESW"[place % 4] as usize] = place as u8 % 4;
                place += 1;
            }
            places
        };
        let [letter, digit, ..] = bytes.to_le_bytes();
        let seat = *seats.get(usize::from(PLACES[usize::from(letter)] | PLACES[usize::from(digit)]))?;
        let name =
            if seat < Self::P1 { [b"NESW"[seat.slot()], 0] } else { [b'P', b'1' + seat.index() as u8] };
        (bytes == u64::from(u16::from_le_bytes(name))).then_some(seat)
    }

    /// The one of `seats` that `text` names, if any.
    pub(crate) fn named(text: &str, seats: &[Self]) -> Option<Self> {
        let is_named = |seat: &&Self| {
            [seat.name(), seat.word()].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        seats.iter().find(is_named).copied()
    }

    pub(crate) fn among(text: &str, seats: &[Self]) -> Result<Self> {
        Self::named(text, seats)
            .ok_or_else(|| Error::unknown("seat", text, seats.iter().map(|seat| seat.name())))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::among(text, &[&Self::COMPASS[..], &Self::NUMBERED].concat())
    }
}
