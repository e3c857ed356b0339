//! Ratings on the Elo scale, fitted to all results at once. `docs/matches.md` has the method.

mod comparisons;
mod fit;
mod games;
mod intervals;
mod league;
mod results;
mod sampled;
mod solve;
#[cfg(test)]
mod tests;

pub(super) use games::fingerprint;
pub(crate) use league::{League, Ranking, Rated};
pub(crate) use results::{GameResult, Results, fingerprint_of_deal};
