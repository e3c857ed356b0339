//! The moves, the deal and the events of Dou Dizhu.

use std::fmt;

use super::cards::{Cards, Ranks};
use super::notation::Named;
use super::plays::{Kind, Readings};
use crate::json::{Out, written};
use crate::rulebook;
use crate::seat::Seat;

/// A move. It prints and parses as `pass`, `bid 2`, `times 2`, or ranks such as `33344455`.
///
/// ```
/// use kibitzer::doudizhu::Move;
///
/// assert_eq!("bid 2".parse::<Move>()?, Move::Bid(2));
/// assert_eq!("44333".parse::<Move>()?.to_string(), "33344");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Declines to bid, to double, or to beat the last play.
    Pass,
    /// Bids 1, 2 or 3. Under `bidding=grab`, 1 calls or grabs.
    Bid(u8),
    /// Plays held cards of these ranks.
    Play(Ranks),
    /// Multiplies what the seat wins or loses by 1, 2 or 4, where the rules have `doubling`.
    Times(u16),
}

impl Move {
    /// Writes it as it prints.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Pass => out.text("pass"),
            Self::Bid(bid) => {
                out.text("bid ");
                out.number(bid.into());
            }
            Self::Play(ranks) => ranks.write(out),
            Self::Times(times) => {
                out.text("times ");
                out.number(times.into());
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&written(|out| self.write(out)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(super) first: Seat,
    pub(super) hands: [Cards; 3],
    /// Empty if `first` was dealt 20 cards.
    pub(super) kitty: Cards,
    /// If not, the cards' suits are made up and never shown.
    pub(super) suited: bool,
}

impl Deal {
    /// The deal at `index` with these three hands and kitty.
    #[inline]
    pub(super) fn at(index: u64, [first, second, third, kitty]: [Cards; 4]) -> Self {
        Self {
            first: Seat::numbered((index % 3) as usize),
            hands: [first, second, third],
            kitty,
            suited: true,
        }
    }
}

/// The cards of a play, as an event names them.
// With a narrow tag, a copy moves the padding beside it in overlapping pieces, and the processor stalls.
#[repr(u64)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Laid {
    Suited(Cards),
    Suitless(Ranks),
    /// More of this card than the deck holds.
    Surplus(Named),
}

impl Laid {
    #[inline]
    pub(super) fn ranks(self) -> Ranks {
        match self {
            Self::Suited(cards) => cards.ranks(),
            Self::Suitless(ranks) => ranks,
            Self::Surplus(_) => Ranks::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Bid {
        seat: Seat,
        bid: u8,
    },
    Landlord {
        seat: Seat,
        stake: u16,
    },
    Double {
        seat: Seat,
        times: u16,
    },
    /// Checking sets `kept`, and `kind` to the first of them.
    Play {
        seat: Seat,
        leads: bool,
        cards: Laid,
        kind: Option<Kind>,
        kept: Readings,
    },
    Pass {
        seat: Seat,
    },
    TrickWin {
        seat: Seat,
    },
}

impl rulebook::Event for Event {
    fn name(&self) -> &'static str {
        match self {
            Self::Bid { .. } => "bid",
            Self::Landlord { .. } => "landlord",
            Self::Double { .. } => "double",
            Self::Play { leads: true, .. } => "lead",
            Self::Play { .. } => "play",
            Self::Pass { .. } => "pass",
            Self::TrickWin { .. } => "trick_win",
        }
    }

    #[inline]
    fn is_decision(&self) -> bool {
        !matches!(self, Self::Landlord { .. } | Self::TrickWin { .. })
    }

    #[inline]
    fn seat(&self) -> Option<Seat> {
        let (Self::Bid { seat, .. }
        | Self::Landlord { seat, .. }
        | Self::Double { seat, .. }
        | Self::Play { seat, .. }
        | Self::Pass { seat }
        | Self::TrickWin { seat }) = *self;
        Some(seat)
    }
}
