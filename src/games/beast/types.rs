//! The moves, the deal and the events of Beast chess.

use std::fmt;

use super::board::{Piece, Square};
use crate::error::{Error, Result};
use crate::json::{Out, written};
use crate::rulebook;
use crate::seat::Seat;

/// A move. It prints and parses as `b2`, `b2-b3` or `b2xb3`.
///
/// ```
/// use kibitzer::beast::Move;
///
/// assert_eq!("b2xb3".parse::<Move>()?, Move::Attack("b2".parse()?, "b3".parse()?));
/// assert!("b2-b5".parse::<Move>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Turns a face-down piece up.
    Flip(Square),
    /// Moves a piece from the first square to the second, which is empty.
    Step(Square, Square),
    /// Attacks the second square with the piece on the first.
    Attack(Square, Square),
}

impl Move {
    /// Writes it as it prints.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        let mut join = |from: Square, sign: u8, to: Square| {
            let ([from_file, from_rank], [to_file, to_rank]) = (from.spelled(), to.spelled());
            out.bytes(&[from_file, from_rank, sign, to_file, to_rank]);
        };
        match self {
            Self::Flip(square) => out.bytes(&square.spelled()),
            Self::Step(from, to) => join(from, b'-', to),
            Self::Attack(from, to) => join(from, b'x', to),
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
        let parse = || -> Result<Self> {
            Ok(match (text.split_once('-'), text.split_once(['x', 'X'])) {
                (Some((from, to)), _) => Self::Step(from.parse()?, to.parse()?),
                (_, Some((from, to))) => Self::Attack(from.parse()?, to.parse()?),
                _ => Self::Flip(text.parse()?),
            })
        };
        parse().map_err(|_| {
            Error::is_not(text, "a move: `b2` flips, `b2-b3` moves, `b2xb3` attacks, on a1 to d4")
        })
    }
}

/// The piece on each square, from `a1` to `d4`.
pub(crate) type Deal = [Piece; 16];

// A wide tag is not packed into one word with the fields, so a match on a new event is resolved at compile time.
#[repr(u64)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Flip { seat: Seat, square: Square, piece: Piece },
    Step { seat: Seat, from: Square, to: Square },
    Attack { seat: Seat, from: Square, to: Square },
    Reveal { square: Square, piece: Piece },
    Capture { square: Square, piece: Piece },
}

impl rulebook::Event for Event {
    fn name(&self) -> &'static str {
        match self {
            Self::Flip { .. } => "flip",
            Self::Step { .. } => "move",
            Self::Attack { .. } => "attack",
            Self::Reveal { .. } => "reveal",
            Self::Capture { .. } => "capture",
        }
    }

    #[inline]
    fn is_decision(&self) -> bool {
        self.seat().is_some()
    }

    #[inline]
    fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Flip { seat, .. } | Self::Step { seat, .. } | Self::Attack { seat, .. } => Some(seat),
            Self::Reveal { .. } | Self::Capture { .. } => None,
        }
    }
}
