//! The four suits.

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
    /// The four suits, from clubs to spades.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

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
