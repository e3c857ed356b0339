//! Zha Jin Hua: betting on three cards, seen or unseen, for two to six seats.
//!
#![doc = include_str!("../../../docs/games/zhajinhua.md")]

mod audited;
mod dealing;
mod events;
mod fast;
mod hands;
mod holding;
mod mapped;
mod metrics;
mod observed;
mod players;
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

pub use state::Zhajinhua;
pub use switches::Rules;
pub use types::Move;
