//! Simplified bridge: no auction, no trumps, no partners and no winner.
//!
#![doc = include_str!("../../../docs/games/bridge.md")]

mod cells;
mod dealing;
mod events;
mod fast;
mod mapped;
mod metrics;
mod observed;
mod players;
mod scoring;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod values;
mod view;

pub use state::{Bridge, Card};
