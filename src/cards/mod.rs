//! The deck, with or without jokers: cards, sets of cards, and tricks.
//!
//! ```
//! use kibitzer::cards::{Card, CardSet, Rank, Suit};
//!
//! let hand: CardSet = "SA HQ 10♥ 302".parse()?;
//! assert!(hand.contains(Card::new(Suit::Hearts, Rank::Ten)));
//! assert_eq!(hand.in_suit(Suit::Hearts).to_string(), "HQ HT H2");
//! assert_eq!((CardSet::DECK - hand).len(), 48);
//! # Ok::<(), kibitzer::Error>(())
//! ```

mod card;
mod set;
mod spelling;
mod suit;
mod trick;

pub use card::{Card, Rank};
pub use set::{CardIter, CardSet};
pub(crate) use spelling::{card_words, code_of, is_in_words, named_suit, split_code, split_suit, tidy};
pub use suit::Suit;
pub use trick::Trick;
pub(crate) use trick::cards_that_beat;
