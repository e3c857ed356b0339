//! The cards, the moves, the deal and the events of contract bridge.

use std::fmt;

use super::calls::{Call, Contract, Vulnerable};
use crate::error::{Error, Result};
use crate::games::tricks::{Hands, Notation, TrickEvent, public_card};
use crate::json::written;
use crate::rulebook;
use crate::seat::Seat;

pub(crate) static NOTATION: Notation = Notation::new(
    ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"],
    ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"],
    2,
);

public_card! {
    /// A card. It prints and parses as `SA` or `HT`. Ranks run from 2 to 14, the ace.
    NOTATION
}

/// A move. It prints and parses as a call or a card does; `2C` is the bid, and `C2` the card.
///
/// ```
/// use kibitzer::contract_bridge::Move;
///
/// assert!(matches!("2C".parse()?, Move::Call(_)));
/// assert!(matches!("C2".parse()?, Move::Card(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A call in the auction.
    Call(Call),
    /// A card in the play.
    Card(Card),
}

impl Move {
    /// Writes it as it prints.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Call(call) => call.write(out),
            Self::Card(card) => NOTATION.write_card(card.0, out),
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
        let parsed = text.parse().map(Self::Call).or_else(|_| text.parse().map(Self::Card));
        parsed.map_err(|_| Error::is_not(text, "a move: a call (pass, 1NT, X, XX) or a card (SA)"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub dealer: Seat,
    pub vulnerable: Vulnerable,
    pub hands: Hands,
}

impl Deal {
    /// Board `index + 1`, with its usual dealer and vulnerability.
    #[inline]
    pub(super) fn of_board(index: u64, hands: Hands) -> Self {
        Self { dealer: Self::dealer_of(index), vulnerable: Vulnerable::of_board(index), hands }
    }

    #[inline]
    pub(super) fn dealer_of(index: u64) -> Seat {
        Seat::compass(index as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Call {
        seat: Seat,
        call: Call,
    },
    Contract {
        declarer: Seat,
        contract: Contract,
    },
    Trick(TrickEvent),
    /// The declarer's total for the deal.
    Claim {
        tricks: u8,
    },
}

impl rulebook::Event for Event {
    fn name(&self) -> &'static str {
        match self {
            Self::Call { .. } => "call",
            Self::Contract { .. } => "contract",
            Self::Trick(event) => event.name(),
            Self::Claim { .. } => "claim",
        }
    }

    #[inline]
    fn is_decision(&self) -> bool {
        !matches!(self, Self::Contract { .. } | Self::Trick(TrickEvent::Win { .. }))
    }

    fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Call { seat, .. } | Self::Contract { declarer: seat, .. } => Some(seat),
            Self::Trick(event) => event.seat(),
            Self::Claim { .. } => None,
        }
    }
}
