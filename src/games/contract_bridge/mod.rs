//! Duplicate contract bridge.
//!
#![doc = include_str!("../../../docs/games/contract-bridge.md")]

mod auction;
mod calls;
mod columns;
mod dealing;
mod double_dummy;
mod duplicate;
mod ending;
mod events;
mod fast;
mod holding;
mod mapped;
mod metrics;
mod observed;
mod par;
mod players;
mod results;
mod scoring;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod view;
mod violations;

pub(crate) use auction::Auction;
pub use calls::{Bid, Call, Contract, Vulnerable};
pub(crate) use calls::{Declared, STRAINS};
pub(crate) use double_dummy::{Lead, Trial, TrickTable};
pub(crate) use duplicate::{butler_datum, cross_imps, imps, matchpoints_among};
pub(crate) use holding::{read_ranks, spell_hand};
pub(crate) use results::{Award, Method, Outcome, StatedMethod, read_awards};
pub use state::ContractBridge;
pub use types::{Card, Move};
pub(crate) use types::{Deal, Event, NOTATION};
