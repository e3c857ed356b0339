//! Testing whether the players are honest. `docs/cheats.md` has the method.
//!
//! [`conduct`] sums up one game on any thread, [`watch`] gathers those sums by player and pair, and [`suspicions`]
//! tests them.

mod accounts;
mod cases;
mod conduct;
mod early_games;
mod findings;
mod players;
mod shares;
mod suspicions;
mod timing;
mod watch;

pub(crate) use accounts::Example;
pub(crate) use conduct::GameConduct;
pub(crate) use findings::{PlayFindings, Suspect, TestedPlay};
pub(crate) use watch::Watch;
