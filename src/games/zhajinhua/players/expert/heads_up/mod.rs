//! The game for two under the usual switches, solved by regret minimisation.
//!
//! The [`strategy`] knows its hand as a band of strength, and the betting as a [`spot`].

#[cfg(test)]
mod best_response;
#[cfg(feature = "train")]
mod solving;
mod spot;
mod strategy;

#[cfg(feature = "train")]
pub(super) use solving::Solving;
pub(super) use spot::is_solved;
pub(super) use strategy::Strategy;
