//! What bots get from a [`CardGame`].

use serde_json::{Map, Value, json};

use super::declared::CardGame;
use super::picture::Picture;
use crate::cards::Card;
use crate::json::Members;
use crate::rulebook::view::View;
use crate::rulebook::viewed::{Sizes, Viewed};

fn spelled(cards: impl IntoIterator<Item = Card>) -> Value {
    cards.into_iter().map(|card| card.to_string()).collect()
}

impl<G: CardGame> Viewed for G {
    fn sizes(&self) -> Sizes {
        let picture = Picture::of(self);
        Sizes {
            hands: picture.hands.iter().map(|hand| (hand.seat.name(), hand.cards.len())).collect(),
            piles: picture.piles.iter().map(|pile| (pile.name, pile.cards.len())).collect(),
        }
    }

    /// Only what the picture shows to the seat is sent, even if the game has masked too little.
    fn write_view(view: &View<Self>, sizes: Sizes, fields: &mut Members) {
        let picture = Picture::of(&view.masked).seen_by(view.seat);
        let mut own_hand = Value::Null;
        let mut open_hands = Map::new();
        for hand in &picture.hands {
            if hand.seat == view.seat {
                own_hand = spelled(hand.cards.iter().rev());
            }
            if hand.is_open {
                open_hands.insert(hand.seat.to_string(), spelled(hand.cards.iter().rev()));
            }
        }
        let mut piles = Map::new();
        for pile in &picture.piles {
            piles.insert(pile.name.to_owned(), spelled(pile.cards.iter().copied()));
        }
        let mut trick = Vec::new();
        if let Some(unfinished) = picture.trick.filter(|trick| trick.winner().is_none()) {
            for (seat, card) in unfinished.plays() {
                trick.push(json!({"seat": seat.name(), "card": card.to_string()}));
            }
        }
        let standings: Value =
            picture.standings.iter().map(|(seat, text)| (seat.name(), text.as_str())).collect();
        fields.add("facts", &picture.facts);
        fields.add("hand", own_hand);
        fields.add("left", sizes.hands);
        fields.add("open_hands", open_hands);
        fields.add("pile_sizes", sizes.piles);
        fields.add("piles", piles);
        fields.add("seat", view.seat.name());
        fields.add("standings", standings);
        fields.add("trick", trick);
    }
}
