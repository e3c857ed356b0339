//! Trick play with four hands of 13, with or without trumps: the part that both bridges share.

mod dds;
mod dealt;
pub(super) mod holdings;
mod lanes;
mod notation;
#[cfg(any(test, feature = "python"))]
pub(super) mod observed;
mod patterns;
mod public;
mod sampler;
mod solver;
mod state;
mod story;
mod strategy;
#[cfg(test)]
mod tests;
mod violations;

pub(crate) use dds::par;
pub(crate) use dealt::{dealt, layout};
pub(crate) use lanes::{TrickLanes, deal_side_by_side};
pub(crate) use notation::Notation;
pub(crate) use patterns::{PATTERNS, count_patterns, pattern_chance, pattern_metrics};
pub(crate) use public::{public_card, trick_view};
pub(crate) use solver::{TrickGame, TrickSolver, tricks_by_strain, tricks_of_side, values_of_cards};
pub(crate) use state::{Hands, TrickEvent, Tricks, deal_hands};
pub(crate) use strategy::by_partnership;
pub(crate) use violations::MUST_FOLLOW_SUIT;
