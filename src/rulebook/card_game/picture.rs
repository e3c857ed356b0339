//! Where the cards of a [`CardGame`](crate::CardGame) are, as the game shows them.

use std::fmt::Display;

use crate::cards::{Card, CardSet, Trick};
use crate::seat::Seat;

/// A position as [`CardGame::show`](crate::CardGame::show) describes it. The game puts in the hidden cards too, and says who may
/// see each. No card may be in two places, but any may be left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub(crate) hands: Vec<ShownHand>,
    pub(crate) piles: Vec<ShownPile>,
    pub(crate) trick: Option<Trick>,
    pub(crate) standings: Vec<(Seat, String)>,
    pub(crate) facts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShownHand {
    pub seat: Seat,
    pub cards: CardSet,
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShownPile {
    pub name: &'static str,
    pub cards: Vec<Card>,
    pub is_open: bool,
}

impl Picture {
    /// A seat's cards, which it alone sees. The others see how many they are.
    pub fn hand(&mut self, seat: Seat, cards: CardSet) -> &mut Self {
        self.hands.push(ShownHand { seat, cards, is_open: false });
        self
    }

    /// A seat's cards, when every seat sees them.
    pub fn open_hand(&mut self, seat: Seat, cards: CardSet) -> &mut Self {
        self.hands.push(ShownHand { seat, cards, is_open: true });
        self
    }

    /// Face-down cards, such as a stock, from the bottom up. The seats see how many they are.
    pub fn pile(&mut self, name: &'static str, cards: impl IntoIterator<Item = Card>) -> &mut Self {
        self.piles.push(ShownPile { name, cards: cards.into_iter().collect(), is_open: false });
        self
    }

    /// Face-up cards, such as the discards, from the bottom up.
    pub fn open_pile(&mut self, name: &'static str, cards: impl IntoIterator<Item = Card>) -> &mut Self {
        self.piles.push(ShownPile { name, cards: cards.into_iter().collect(), is_open: true });
        self
    }

    /// The trick on the table. If the game keeps a complete one until the next lead, `replay` numbers the tricks and names their winners.
    pub fn trick(&mut self, trick: &Trick) -> &mut Self {
        self.trick = Some(*trick);
        self
    }

    /// A few words beside a seat, such as "3 points". Every seat sees them.
    pub fn standing(&mut self, seat: Seat, text: impl Display) -> &mut Self {
        self.standings.push((seat, text.to_string()));
        self
    }

    /// A short statement, such as "Spades are trumps". Every seat sees it.
    pub fn fact(&mut self, text: impl Display) -> &mut Self {
        self.facts.push(text.to_string());
        self
    }

    /// The picture without the cards that `seat` does not see.
    pub(crate) fn seen_by(mut self, seat: Seat) -> Self {
        self.hands.retain(|hand| hand.is_open || hand.seat == seat);
        self.piles.retain(|pile| pile.is_open);
        self
    }

    /// How many cards each hand and then each pile has. Every seat sees that.
    pub(crate) fn sizes(&self) -> Vec<usize> {
        let of_hands = self.hands.iter().map(|hand| hand.cards.len());
        of_hands.chain(self.piles.iter().map(|pile| pile.cards.len())).collect()
    }

    /// Every card, as often as it is shown.
    pub(crate) fn cards(&self) -> Vec<Card> {
        let mut cards: Vec<Card> = self.hands.iter().flat_map(|hand| hand.cards).collect();
        cards.extend(self.piles.iter().flat_map(|pile| pile.cards.iter().copied()));
        if let Some(trick) = self.trick {
            cards.extend(trick.plays().map(|(_, card)| card));
        }
        cards
    }
}
