//! A deal of either bridge, for the audit.

use super::holdings::is_balanced;
use super::notation::Notation;
use super::state::Hands;
use crate::cards::{Card, Suit};
use crate::rulebook::{Dealt, Deck, Fair, Feature, Layout};
use crate::seat::Seat;

const BALANCED: Feature = Feature {
    test: "balanced",
    happening: "A hand was balanced (4333, 4432 or 5332)",
    question: "Are there as many balanced hands as there should be?",
    fair: Fair::Count { mean: 1.904_166_1, variance: 1.167_248 },
};

pub(crate) const fn layout(game: &'static str, row_name: fn(usize) -> (String, String)) -> Layout {
    Layout {
        game,
        variant: "",
        least_deals: 20,
        cards: 52,
        deck: Deck::usual(4, 13),
        row_of: |card| card,
        row_name,
        places: &["North", "East", "South", "West"],
        from_dealer: &[
            "the dealer",
            "the dealer's left",
            "the seat opposite the dealer",
            "the dealer's right",
        ],
        carries_over: true,
        coincidence: 0.0,
        features: &[BALANCED],
        merged_kitty: None,
    }
}

pub(crate) fn dealt(layout: &'static Layout, hands: &Hands, dealer: Seat) -> Dealt {
    let balanced = hands.iter().filter(|&&hand| is_balanced(hand)).count();
    let dealt = Dealt::of_hands(layout, &mut hands.map(|hand| hand.0), |bit| bit / 16 * 13 + bit % 16);
    Dealt { dealer: Some(dealer.slot()), features: [balanced as u32, 0], ..dealt }
}

impl Notation {
    /// See [`Layout::row_name`].
    pub(crate) fn row_name(&self, row: usize) -> (String, String) {
        let card = Card::at(Suit::at(row / 13), (row % 13) as u8);
        (self.spell(card), self.tell(card).replacen("the", "The", 1))
    }
}
