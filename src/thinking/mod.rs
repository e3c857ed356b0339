//! The ways of playing and judging that several games share.
//!
//! Each is a trait that a game may implement, with a function that makes the line for its
//! [list of players and judges](crate::rulebook::Roster). A game without the trait cannot have the line.

mod estimate;
mod exact;
mod greedy;
mod halving;
mod search;

pub(crate) use estimate::{Estimated, LEAST_EFFORT, search_judge};
pub(crate) use exact::{Solver, solver_judge};
pub(crate) use greedy::{RulesOfThumb, greedy_player};
pub(crate) use search::{Playouts, led_by, search_player};
