//! A set of cards, as one word with 16 bits for each suit.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use super::card::{Card, Rank};
use super::suit::Suit;
use crate::bits::{Ones, ones};
use crate::chance::Rng;
use crate::error::{Error, Result, fail};
use crate::words::joined;

/// A set of cards, such as a hand. It is one word, and so is copied freely. `|`, `&` and `-` combine sets.
///
/// It prints from high to low, as `SA HT C2`, and parses from cards with spaces or commas between them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(pub(crate) u64);

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The 52 cards.
    pub const DECK: Self = Self(0x1FFF_1FFF_1FFF_1FFF);
    /// Those and the two jokers.
    pub const DECK_WITH_JOKERS: Self = Self::DECK.with(Card::BLACK_JOKER).with(Card::RED_JOKER);

    /// One card.
    #[inline]
    pub const fn of(card: Card) -> Self {
        Self(1 << card.bit())
    }

    /// The 13 cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        Self(0x1FFF << (suit as u32 * 16))
    }

    /// The four cards of a rank.
    pub const fn of_rank(rank: Rank) -> Self {
        Self(0x0001_0001_0001_0001 << rank as u32)
    }

    /// From clubs up. It counts all four at once, which is quick also where the processor cannot count bits.
    #[inline]
    pub(crate) fn suit_lengths(self) -> [u16; 4] {
        let cards = self.0 & Self::DECK.0;
        let twos = cards - (cards >> 1 & 0x5555_5555_5555_5555);
        let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
        let eights = (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F;
        let suits = eights + (eights >> 8);
        [0, 16, 32, 48].map(|shift| (suits >> shift) as u16 & 0xF)
    }

    /// `self | other`, for use in a constant.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `self - other`, for use in a constant, such as a short deck.
    #[must_use]
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    const fn with(self, card: Card) -> Self {
        self.union(Self::of(card))
    }

    /// Whether the card is in the set.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.bit() & 1 == 1
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.size() as usize
    }

    /// [`Self::len`] in the type that draws take.
    #[inline]
    pub(crate) const fn size(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its cards of one suit.
    #[inline]
    #[must_use]
    pub fn in_suit(self, suit: Suit) -> Self {
        self & Self::of_suit(suit)
    }

    /// Adds a card, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, card: Card) -> bool {
        let is_new = !self.contains(card);
        *self = self.with(card);
        is_new
    }

    /// Takes a card out, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, card: Card) -> bool {
        let was_there = self.contains(card);
        *self = *self - Self::of(card);
        was_there
    }

    /// Clubs to spades, each from low to high, and then the jokers.
    #[inline]
    pub fn iter(self) -> CardIter {
        CardIter(ones(self.0))
    }

    /// The cards in a random order. A seed's generator always gives the same one.
    pub fn shuffled(self, rng: &mut Rng) -> Vec<Card> {
        let mut deck: Vec<Card> = self.iter().collect();
        (1..=deck.len()).rev().map(|left| rng.take(&mut deck, left)).collect()
    }
}

/// The cards of a [`CardSet`], from low to high.
#[derive(Clone, Debug)]
pub struct CardIter(Ones);

impl Iterator for CardIter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        self.0.next().map(Card::from_bit)
    }
}

impl DoubleEndedIterator for CardIter {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        self.0.next_back().map(Card::from_bit)
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = CardIter;

    #[inline]
    fn into_iter(self) -> CardIter {
        self.iter()
    }
}

impl Extend<Card> for CardSet {
    fn extend<I: IntoIterator<Item = Card>>(&mut self, cards: I) {
        *self = cards.into_iter().fold(*self, Self::with);
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.difference(other)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(self.iter().rev(), " "))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl FromStr for CardSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut cards = Self::EMPTY;
        let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
        for word in words.filter(|word| !word.is_empty()) {
            let card = word.parse()?;
            if !cards.insert(card) {
                fail!("{card} is given twice");
            }
        }
        Ok(cards)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    #[test]
    fn a_set_prints_as_it_parses_and_refuses_a_card_twice() {
        let cards: CardSet = "c2, R  SA".parse().unwrap();
        assert_eq!(cards.to_string(), "R SA C2");
        assert_eq!("C2 202".parse::<CardSet>().unwrap_err().to_string(), "C2 is given twice");
        assert_eq!(CardSet::of_rank(Rank::Ace).to_string(), "SA HA DA CA");
    }

    #[test]
    fn a_shuffle_keeps_every_card() {
        let shuffled = CardSet::DECK_WITH_JOKERS.shuffled(&mut Chance::new(1, 0).for_deal());
        assert!(shuffled.len() == 54 && !shuffled.is_sorted());
        assert_eq!(CardSet::from_iter(shuffled), CardSet::DECK_WITH_JOKERS);
    }
}
