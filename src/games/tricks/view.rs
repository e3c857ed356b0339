//! Trick play as a bot is told it.

use serde_json::{Value, json};

use super::notation::Notation;
use super::state::Tricks;
use crate::cards::CardSet;
use crate::seat::Seat;

impl Notation {
    /// A hand in a bot's view, from high to low.
    pub(crate) fn hand_json(&self, hand: CardSet) -> Value {
        hand.iter().rev().map(|card| self.spell(card)).collect()
    }

    /// The fields that both bridges have in a bot's view.
    pub(crate) fn view_json(&self, tricks: &Tricks, seat: Seat, dealer: Seat) -> Value {
        let trick = tricks.trick().map(|(seat, card)| json!({"seat": seat.name(), "move": self.spell(card)}));
        let tricks_won = Seat::COMPASS.iter().map(|seat| (seat.name(), tricks.won[seat.slot()]));
        json!({
            "hand": self.hand_json(tricks.hands[seat.slot()]),
            "dealer": dealer.name(),
            "trick": trick.collect::<Value>(),
            "tricks_won": tricks_won.collect::<Value>(),
        })
    }
}
