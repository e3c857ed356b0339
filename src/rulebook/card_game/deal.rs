//! The deal of a [`CardGame`](super::CardGame): hands of one size, and a stock.

use crate::cards::{Card, CardSet};
use crate::chance::Rng;
use crate::rulebook::violation::{Checked, RuleName, Violation};
use crate::seat::{MOST_SEATS, Seat};

const MOST_CARDS: usize = CardSet::DECK_WITH_JOKERS.len();

/// All the chance of one game: each seat's hand, and the order of the other cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    seats: &'static [Seat],
    hands: [CardSet; MOST_SEATS],
    stock: [Card; MOST_CARDS],
    stock_size: usize,
}

impl Deal {
    /// The seats at the table, in order of play.
    pub fn seats(&self) -> &'static [Seat] {
        self.seats
    }

    /// A seat's cards. One that is not at the table has none.
    pub fn hand(&self, seat: Seat) -> CardSet {
        if self.seats.contains(&seat) { self.hands[seat.index()] } else { CardSet::EMPTY }
    }

    /// The cards that no seat was dealt, from the top one down.
    pub fn stock(&self) -> &[Card] {
        &self.stock[..self.stock_size]
    }

    /// Gives each seat in turn the next `hand_size` of `cards`, and leaves the rest as the stock.
    pub(crate) fn in_order(cards: &[Card], seats: &'static [Seat], hand_size: usize) -> Self {
        let (dealt, rest) = cards.split_at(seats.len() * hand_size);
        let mut hands = [CardSet::EMPTY; MOST_SEATS];
        for (place, &card) in dealt.iter().enumerate() {
            hands[place / hand_size].insert(card);
        }
        let mut stock = [Card::LOWEST; MOST_CARDS];
        stock[..rest.len()].copy_from_slice(rest);
        Self { seats, hands, stock, stock_size: rest.len() }
    }

    /// The inverse of [`Self::in_order`].
    pub(crate) fn cards(&self) -> Vec<Card> {
        self.hands.iter().flat_map(|hand| hand.iter()).chain(self.stock().iter().copied()).collect()
    }

    pub(super) fn shuffled(deck: CardSet, seats: &'static [Seat], hand_size: usize, rng: &mut Rng) -> Self {
        Self::in_order(&deck.shuffled(rng), seats, hand_size)
    }

    /// Turns the cards that a record lists, all of them of the deck, into a sound deal.
    pub(super) fn checked(
        deck: CardSet,
        seats: &'static [Seat],
        hand_size: usize,
        hands: &[Vec<Card>],
        stock: &[Card],
    ) -> Checked<Self> {
        for (seat, hand) in seats.iter().zip(hands) {
            Violation::unless_sized(seat.word(), hand.len(), hand_size)?;
        }
        Violation::unless_sized("The stock", stock.len(), deck.len() - seats.len() * hand_size)?;
        let cards = [&hands.concat(), stock].concat();
        let mut seen = CardSet::EMPTY;
        for &card in &cards {
            if !seen.insert(card) {
                return Err(Violation::new(RuleName::DUPLICATE_CARD, format!("{card} is dealt twice")));
            }
        }
        Ok(Self::in_order(&cards, seats, hand_size))
    }
}
