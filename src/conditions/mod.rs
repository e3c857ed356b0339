//! The language of `--where`. `docs/conditions.md` defines it.
//!
//! A [`script`] reads all the conditions of a command into one [`formula`], by the [`grammar`] and the [`vocabulary`]
//! of columns. Its leaves are [`comparison`]s. An [`evaluation`] then tests records or deals, up to 64 at a time.

mod comparison;
mod evaluation;
mod formula;
mod grammar;
mod ordering;
mod scanning;
mod script;
#[cfg(test)]
mod tests;
mod vocabulary;

pub(crate) use comparison::Comparison;
pub(crate) use evaluation::{Evaluation, Numbers, Subjects};
pub(crate) use formula::Formula;
pub(crate) use script::{Condition, LONGEST_FILE, compile};
pub(crate) use vocabulary::Vocabulary;
