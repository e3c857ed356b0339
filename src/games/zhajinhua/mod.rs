//! Zha Jin Hua: betting on three cards, seen or unseen, for two to six seats.
//!
#![doc = include_str!("../../../docs/games/zhajinhua.md")]

mod dealing;
mod dealt;
mod events;
mod greedy;
mod hands;
mod holding;
mod lanes;
mod metrics;
#[cfg(any(test, feature = "python"))]
mod observed;
mod sampler;
mod scoring;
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

pub use state::Zhajinhua;
pub use switches::Rules;
pub use types::Move;
