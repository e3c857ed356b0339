//! One suite of properties that every game must have, under any rules and seed.
//!
//! `any_game` has those that need only the rules. The rest need to know where the cards are, which
//! `card_game` sees from a game's picture, and `tests` from the probe of a built-in game.

mod any_game;
mod card_game;
mod case;
#[cfg(test)]
mod layout;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use any_game::mutated;
pub use card_game::test_game;
#[cfg(test)]
pub(crate) use case::{Case, for_cases};
