//! Cards and sets of cards. A set is one word with 16 bits for each suit.

use crate::bits::ones;
use crate::words::named_enum;

named_enum! {
    /// A suit, ordered as in a bridge auction.
    pub enum Suit as "suit" {
        /// ♣
        Clubs = "C",
        /// ♦
        Diamonds = "D",
        /// ♥
        Hearts = "H",
        /// ♠
        Spades = "S",
    }
}

impl Suit {
    #[inline]
    pub(crate) const fn at(place: usize) -> Self {
        match place & 3 {
            0 => Self::Clubs,
            1 => Self::Diamonds,
            2 => Self::Hearts,
            _ => Self::Spades,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        ["Clubs", "Diamonds", "Hearts", "Spades"][self as usize]
    }

    pub(crate) fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }
}

/// One of 52 cards. Its rank runs from 0, the lowest, to 12; each game has its own names for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Card(u8);

impl Card {
    #[inline]
    pub(crate) const fn new(suit: Suit, rank: u8) -> Self {
        Self(suit as u8 * 16 + rank)
    }

    #[inline]
    pub(crate) const fn from_bit(bit: u32) -> Self {
        Self(bit as u8)
    }

    /// Its place in a [`CardSet`].
    #[inline]
    pub(crate) const fn bit(self) -> usize {
        self.0 as usize & 63
    }

    #[inline]
    pub(crate) const fn suit(self) -> Suit {
        Suit::at(self.bit() / 16)
    }

    #[inline]
    pub(crate) const fn rank(self) -> u8 {
        self.0 & 15
    }
}

/// A set of cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardSet(pub(crate) u64);

impl CardSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const DECK: Self = Self(0x1FFF_1FFF_1FFF_1FFF);

    #[inline]
    pub(crate) const fn of(card: Card) -> Self {
        Self(1 << card.bit())
    }

    #[inline]
    pub(crate) const fn suit(suit: Suit) -> Self {
        Self(0x1FFF << (suit as u32 * 16))
    }

    #[inline]
    pub(crate) const fn contains(self, card: Card) -> bool {
        self.0 >> card.bit() & 1 == 1
    }

    #[inline]
    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn in_suit(self, suit: Suit) -> Self {
        self & Self::suit(suit)
    }

    /// Clubs to spades, each from low to high.
    #[inline]
    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = Card> + Clone {
        ones(self.0).map(Card::from_bit)
    }
}

impl std::ops::BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | Self::of(card))
    }
}
