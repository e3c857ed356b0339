//! One card.

use std::fmt;
use std::str::FromStr;

use super::spelling::{code_of, split_code, split_suit, tidy};
use super::suit::Suit;
use crate::error::{Error, Result};
use crate::words::named_enum;

named_enum! {
    /// A rank, ordered with the ace high.
    #[allow(missing_docs)]
    pub enum Rank as "rank" {
        Two = "2",
        Three = "3",
        Four = "4",
        Five = "5",
        Six = "6",
        Seven = "7",
        Eight = "8",
        Nine = "9",
        Ten = "T",
        Jack = "J",
        Queen = "Q",
        King = "K",
        Ace = "A",
    }
}

impl Rank {
    /// The 13 ranks, from the two to the ace.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// From 2 to 10, then 11 for the jack up to 14 for the ace.
    pub const fn number(self) -> u8 {
        self as u8 + 2
    }

    fn of_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number.checked_sub(2)?)).copied()
    }
}

/// One of the 52 cards, or a joker. Cards are ordered by suit and then by rank, with the jokers last.
///
/// It prints as `C2`, `HT`, `SA`, or `B` and `R` for the jokers. It also parses from `h10`, `10♥`, `BJ` and a [code](Self::code).
///
/// ```
/// use kibitzer::cards::{Card, Rank, Suit};
///
/// let card: Card = "303".parse()?;
/// assert_eq!(card, Card::new(Suit::Hearts, Rank::Three));
/// assert_eq!((card.to_string(), card.code()), ("H3".to_owned(), 303));
/// assert_eq!(Card::RED_JOKER.suit(), None);
/// # Ok::<(), kibitzer::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The lower joker.
    pub const BLACK_JOKER: Self = Self::at(Suit::Spades, 13);
    /// The higher joker.
    pub const RED_JOKER: Self = Self::at(Suit::Spades, 14);

    /// The card of this suit and rank.
    pub const fn new(suit: Suit, rank: Rank) -> Self {
        Self::at(suit, rank as u8)
    }

    /// The suit, unless it is a joker.
    pub const fn suit(self) -> Option<Suit> {
        if self.0 < Self::BLACK_JOKER.0 { Some(self.plain_suit()) } else { None }
    }

    /// The rank, unless it is a joker.
    pub fn rank(self) -> Option<Rank> {
        Rank::ALL.get(usize::from(self.rank_place())).copied()
    }

    /// The three-digit code: 1 for diamonds, 2 for clubs, 3 for hearts or 4 for spades, then the rank's
    /// [number](Rank::number). The jokers are 518 and 519.
    pub fn code(self) -> u16 {
        match self.rank() {
            Some(rank) => code_of(self.plain_suit(), rank.number()),
            None if self == Self::BLACK_JOKER => 518,
            None => 519,
        }
    }

    /// The card with this [code](Self::code), if there is one.
    pub fn from_code(code: u16) -> Option<Self> {
        code.to_string().parse().ok()
    }

    /// The rank as it is printed, or the letter of a joker.
    pub(crate) fn rank_name(self) -> &'static str {
        match self.rank() {
            Some(rank) => rank.name(),
            None if self == Self::BLACK_JOKER => "B",
            None => "R",
        }
    }
}

/// For games without jokers, some of which have their own names for the ranks.
impl Card {
    /// What fills a place that has no card yet.
    pub(crate) const LOWEST: Self = Self(0);

    #[inline]
    pub(crate) const fn at(suit: Suit, rank_place: u8) -> Self {
        Self(suit as u8 * 16 + rank_place)
    }

    #[inline]
    pub(crate) const fn from_bit(bit: u32) -> Self {
        Self(bit as u8)
    }

    pub(crate) fn from_bits(bits: &[u8]) -> Vec<Self> {
        bits.iter().map(|&bit| Self(bit)).collect()
    }

    /// Its place in a [`CardSet`](super::CardSet).
    #[inline]
    pub(crate) const fn bit(self) -> usize {
        self.0 as usize & 63
    }

    /// The suit of a card that is no joker.
    #[inline]
    pub(crate) const fn plain_suit(self) -> Suit {
        Suit::at(self.bit() / 16)
    }

    /// From 0 for the lowest rank to 12.
    #[inline]
    pub(crate) const fn rank_place(self) -> u8 {
        self.0 & 15
    }

    /// From 0 to 51: clubs, diamonds, hearts and spades, each from low to high.
    #[inline]
    pub(crate) const fn place_in_deck(self) -> usize {
        13 * (self.bit() / 16) + self.bit() % 16
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[self.suit().map_or("", Suit::name), self.rank_name()].concat())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let card = match &*tidy(text) {
            "B" | "BJ" | "518" => Some(Self::BLACK_JOKER),
            "R" | "RJ" | "519" => Some(Self::RED_JOKER),
            tidied => parse_suited(tidied),
        };
        card.ok_or_else(|| Error::is_not(text, "a card: a suit (S, H, D, C) and 2 to A"))
    }
}

fn parse_suited(tidied: &str) -> Option<Card> {
    if let Some((suit, number)) = split_code(tidied) {
        return Some(Card::new(suit, Rank::of_number(number)?));
    }
    let (suit, rank) = split_suit(tidied)?;
    let rank = if rank == "10" { Rank::Ten } else { *Rank::ALL.iter().find(|known| known.name() == rank)? };
    Some(Card::new(suit, rank))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::CardSet;

    #[test]
    fn every_card_comes_back_from_its_name_and_its_code() {
        for card in CardSet::DECK_WITH_JOKERS {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(Card::from_code(card.code()), Some(card));
        }
        assert_eq!((0..1000).filter_map(Card::from_code).count(), 54);
    }

    #[test]
    fn a_card_has_many_spellings() {
        for (text, card) in [("h10", "HT"), (" a♠ ", "SA"), ("102", "D2"), ("414", "SA"), ("rj", "R")] {
            assert_eq!(text.parse::<Card>().unwrap().to_string(), card);
        }
        for text in ["H1", "H11", "101", "415", "5", "H", "", "HH5", "H 5", "SB"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
