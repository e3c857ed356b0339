//! One suite of properties that every game must have, under any rules, deal and choices.
//!
//! `any_game` has those that need only the rules. The rest need to know where the cards are, which
//! `card_game` sees from a game's picture, and `tests` from the probe of a built-in game.
//!
//! Our own tests get their games from `proptest`, which shrinks a failure. The public `test_game` gets its games
//! from `seeded`, so that a crate which calls it needs nothing else.

mod any_game;
mod card_game;
mod case;
mod damage;
#[cfg(test)]
mod layout;
#[cfg(test)]
mod maps;
mod seeded;
#[cfg(test)]
mod strategies;
#[cfg(test)]
mod tests;

pub use card_game::test_game;
#[cfg(test)]
pub(crate) use case::Case;
#[cfg(test)]
pub(crate) use strategies::{any_case, any_damage, config, for_cases};
