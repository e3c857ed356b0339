//! Dou Dizhu: a landlord against two peasants.
//!
#![doc = include_str!("../../../docs/games/doudizhu.md")]

mod cards;
mod dealt;
mod events;
mod greedy;
mod holding;
mod metrics;
mod moves;
mod notation;
mod pick;
mod plan;
mod plays;
mod state;
mod story;
mod strategy;
mod switches;
#[cfg(test)]
mod tests;
mod view;
mod violations;

use std::fmt;

pub use cards::Ranks;
pub use plays::Kind;
pub use state::Doudizhu;
pub use switches::Rules;

use self::cards::Cards;
use self::notation::Named;
use self::plays::Readings;
use crate::error::{Error, Result};
use crate::rulebook::{self, Logged};
use crate::seat::Seat;

/// A move. It prints and parses as `pass`, `bid 2`, or ranks such as `33344455`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Declines to bid, or to beat the last play.
    Pass,
    /// Bids 1, 2 or 3.
    Bid(u8),
    /// Plays held cards of these ranks.
    Play(Ranks),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.pad("pass"),
            Self::Bid(bid) => f.pad(&format!("bid {bid}")),
            Self::Play(ranks) => ranks.fmt(f),
        }
    }
}

impl std::str::FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Doudizhu::read_move(&Rules::default(), text, &mut Default::default())? {
            events::Listed::Pass | events::Listed::Bid(0) => Ok(Self::Pass),
            events::Listed::Bid(bid) => Ok(Self::Bid(bid)),
            events::Listed::Cards(_) => text.parse().map(Self::Play),
            events::Listed::Landlord(..) => Err(Error::is_not(text, "a move that a player can make")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    first: Seat,
    hands: [Cards; 3],
    /// Empty if `first` was dealt 20 cards.
    kitty: Cards,
    /// If not, the cards' suits are made up and never shown.
    suited: bool,
}

/// The cards of a play, as an event names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Laid {
    Suited(Cards),
    Suitless(Ranks),
    /// More of this card than the deck holds.
    Surplus(Named),
}

impl Laid {
    #[inline(always)]
    fn ranks(self) -> Ranks {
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
            Self::Play { leads: true, .. } => "lead",
            Self::Play { .. } => "play",
            Self::Pass { .. } => "pass",
            Self::TrickWin { .. } => "trick_win",
        }
    }

    #[inline(always)]
    fn is_decision(&self) -> bool {
        !matches!(self, Self::Landlord { .. } | Self::TrickWin { .. })
    }

    #[inline(always)]
    fn seat(&self) -> Option<Seat> {
        let (Self::Bid { seat, .. }
        | Self::Landlord { seat, .. }
        | Self::Play { seat, .. }
        | Self::Pass { seat }
        | Self::TrickWin { seat }) = *self;
        Some(seat)
    }
}
