//! The 52-card deck, and the spellings that all card games share.

mod card;
mod spelling;

pub use card::Suit;
pub(crate) use card::{Card, CardSet};
pub(crate) use spelling::{code_of, split_code, split_suit, tidy};
