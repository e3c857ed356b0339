//! Dou Dizhu: a landlord against two peasants.
//!
#![doc = include_str!("../../../docs/games/doudizhu.md")]

mod bidding;
mod cards;
mod dealing;
mod dealt;
#[cfg(feature = "python")]
pub(crate) mod douzero;
mod endgame;
mod events;
mod greedy;
mod holding;
mod metrics;
mod moves;
mod notation;
#[cfg(any(test, feature = "python"))]
mod observed;
mod pick;
mod plan;
mod plays;
mod score;
mod scoring;
mod solver;
mod state;
mod story;
mod strategy;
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
