//! Trick play with four hands of 13, with or without trumps: the part that both bridges share.

mod audited;
mod double_dummy;
mod fast;
pub(super) mod holdings;
mod notation;
pub(super) mod observed;
mod patterns;
mod players;
mod public;
mod scoring;
pub(super) mod shapes;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod view;
mod violations;

pub(crate) use audited::{dealt, layout};
#[cfg(feature = "train")]
pub(crate) use double_dummy::Training;
pub(crate) use double_dummy::{tricks_by_strain, with_solver};
pub(super) use fast::lanes::BridgeDeals;
pub(crate) use fast::lanes::TrickLanes;
pub(crate) use notation::Notation;
pub(crate) use patterns::{PATTERNS, count_patterns, pattern_chance, pattern_metrics};
pub(crate) use players::hindsight::trick_hindsight;
pub(crate) use players::solver::{TRICK_SOLVER, TrickGame, trick_solver, tricks_of_side};
pub(crate) use public::{public_card, trick_view};
pub(crate) use scoring::by_partnership;
pub(crate) use state::{Hands, TrickEvent, Tricks, deal_hands};
pub(crate) use violations::MUST_FOLLOW_SUIT;
