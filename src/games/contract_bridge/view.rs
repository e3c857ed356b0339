//! What a seat knows in contract bridge.

use super::Card;
use super::calls::{Contract, Vulnerable};
use super::state::ContractBridge;
use crate::rulebook::{Rulebook, View};
use crate::seat::Seat;

impl View<'_, ContractBridge> {
    /// Which side is vulnerable.
    pub fn vulnerable(&self) -> Vulnerable {
        self.masked.vulnerable
    }

    /// The contract, once the auction is over.
    pub fn contract(&self) -> Option<Contract> {
        self.masked.contract.map(|(contract, _)| contract)
    }

    /// The declarer, once the auction is over.
    pub fn declarer(&self) -> Option<Seat> {
        self.masked.contract.map(|(_, declarer)| declarer)
    }

    /// Dummy's cards from high to low, after the opening lead.
    pub fn dummy(&self) -> Option<Vec<Card>> {
        self.masked.open_dummy().map(|dummy| self.cards_of(dummy))
    }

    /// The seat whose call or card is due. The declarer plays for dummy.
    pub fn playing_for(&self) -> Option<Seat> {
        self.masked.to_act()
    }
}

crate::games::tricks::trick_view!(ContractBridge);
