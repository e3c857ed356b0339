//! The card play that the players and judges of both bridges share.

mod greedy;
pub(super) mod hindsight;
mod sampler;
pub(super) mod solver;
