//! The card play that the players and judges of both bridges share.

mod greedy;
mod sampler;
pub(super) mod solver;
