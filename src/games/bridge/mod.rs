//! Simplified bridge: no auction, no trumps, no partners and no winner.
//!
#![doc = include_str!("../../../docs/games/bridge.md")]

mod cells;
mod dealing;
mod events;
mod lanes;
mod metrics;
#[cfg(any(test, feature = "python"))]
mod observed;
mod scoring;
mod state;
mod story;
mod strategy;
#[cfg(test)]
mod tests;
mod values;

pub use state::{Bridge, Card};
