//! Contract bridge as the solver of trick play sees it. Calls have no value.

use crate::cards;
use crate::games::contract_bridge::state::ContractBridge;
use crate::games::contract_bridge::types::{Card, Move};
use crate::games::tricks::{TrickGame, Tricks};

impl TrickGame for ContractBridge {
    fn play(&self) -> Option<&Tricks> {
        self.contract.map(|_| &self.tricks)
    }

    fn card_of(choice: Move) -> Option<cards::Card> {
        if let Move::Card(card) = choice { Some(card.0) } else { None }
    }

    fn move_of(card: cards::Card) -> Move {
        Move::Card(Card(card))
    }
}
