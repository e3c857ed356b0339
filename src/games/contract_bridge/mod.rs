//! Duplicate contract bridge.
//!
#![doc = include_str!("../../../docs/games/contract-bridge.md")]

mod auction;
mod bidding;
mod calls;
mod dealing;
mod double_dummy;
mod duplicate;
mod events;
mod holding;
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
mod types;
mod values;
mod view;
mod violations;

pub(crate) use auction::Auction;
pub use calls::{Bid, Call, Contract, Vulnerable};
pub(crate) use holding::read_ranks;
pub use state::ContractBridge;
pub use types::{Card, Move};
pub(crate) use types::{Deal, Event, NOTATION};
