//! Dou Dizhu: a landlord against two peasants.
//!
#![doc = include_str!("../../../docs/games/doudizhu.md")]

mod audited;
mod bidding;
mod cards;
mod dealing;
#[cfg(feature = "python")]
pub(crate) mod douzero;
mod endgame;
mod events;
mod fast;
mod holding;
mod mapped;
mod metrics;
mod moves;
mod notation;
mod observed;
mod players;
mod plays;
mod score;
mod scoring;
mod state;
mod story;
mod switches;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod view;
mod violations;

pub use cards::Ranks;
pub use plays::Kind;
pub use state::Doudizhu;
pub use switches::Rules;
pub use types::Move;
