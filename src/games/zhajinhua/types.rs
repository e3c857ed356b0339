//! The moves, the deal and the events of Zha Jin Hua.

use std::fmt;
use std::ops::RangeInclusive;

use crate::cards::CardSet;
use crate::error::{Error, Result};
use crate::json::{Out, written};
use crate::rulebook;
use crate::seat::{MOST_SEATS, Seat};
use crate::words::whole_number;

/// The stakes that a record may name. Those above `max_stake` are illegal.
pub(super) const READABLE_STAKES: RangeInclusive<u16> = 1..=1000;

/// A move. It prints and parses as `look`, `fold`, `call`, `raise 3` or `compare P2`.
///
/// ```
/// use kibitzer::{Seat, zhajinhua::Move};
///
/// assert_eq!("compare P2".parse::<Move>()?, Move::Compare(Seat::P2));
/// assert_eq!(Move::Raise(3).to_string(), "raise 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Sees the seat's own cards, which doubles its price. The seat moves again.
    Look,
    /// Leaves the game.
    Fold,
    /// Pays the price.
    Call,
    /// Makes this the stake, and pays the new price.
    Raise(u16),
    /// Pays twice the price to compare hands with this seat. The loser is out.
    Compare(Seat),
}

impl Move {
    /// Reads a move at a table with these seats.
    pub(super) fn parse(text: &str, seats: &[Seat]) -> Result<Self> {
        let lower_case = text.to_ascii_lowercase();
        let words: Vec<&str> = lower_case.split_whitespace().collect();
        match words[..] {
            ["look"] => Ok(Self::Look),
            ["fold"] => Ok(Self::Fold),
            ["call"] => Ok(Self::Call),
            ["raise", stake] => whole_number(stake, READABLE_STAKES).map(Self::Raise),
            ["compare", seat] => Seat::among(&seat.to_ascii_uppercase(), seats).map(Self::Compare),
            _ => Err(Error::is_not(text, "a move: `look`, `fold`, `call`, `raise 3` or `compare P2`")),
        }
    }

    /// Its first word, which is also the type of its event.
    #[inline]
    fn verb(self) -> &'static str {
        match self {
            Self::Look => "look",
            Self::Fold => "fold",
            Self::Call => "call",
            Self::Raise(_) => "raise",
            Self::Compare(_) => "compare",
        }
    }
}

impl Move {
    /// Writes it as it prints.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        out.text(self.verb());
        match self {
            Self::Raise(stake) => {
                out.text(" ");
                out.number(stake.into());
            }
            Self::Compare(against) => {
                out.text(" ");
                out.seat(against);
            }
            _ => {}
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&written(|out| self.write(out)))
    }
}

impl std::str::FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Seat::NUMBERED)
    }
}

/// A hand for each seat. One that is not at the table, or is hidden, is empty.
pub(super) type Hands = [CardSet; MOST_SEATS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(super) seats: &'static [Seat],
    pub(super) first: Seat,
    pub(super) hands: Hands,
}

impl Deal {
    #[inline]
    pub(super) fn at(index: u64, seats: &'static [Seat], hands: Hands) -> Self {
        Self { seats, first: seats[(index % seats.len() as u64) as usize], hands }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Decision {
        seat: Seat,
        choice: Move,
    },
    /// The seat has lost a comparison.
    Out {
        seat: Seat,
    },
}

impl rulebook::Event for Event {
    fn name(&self) -> &'static str {
        match self {
            Self::Decision { choice, .. } => choice.verb(),
            Self::Out { .. } => "out",
        }
    }

    #[inline]
    fn is_decision(&self) -> bool {
        matches!(self, Self::Decision { .. })
    }

    #[inline]
    fn seat(&self) -> Option<Seat> {
        let (Self::Decision { seat, .. } | Self::Out { seat }) = *self;
        Some(seat)
    }
}
