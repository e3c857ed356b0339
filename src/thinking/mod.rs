//! The ways of playing and judging that several games share.
//!
//! Each is a trait that a game may implement, with a function that makes the line for its
//! [list of players and judges](crate::rulebook::Roster). A game without the trait cannot have the line.

#[cfg(feature = "train")]
mod course;
mod estimate;
mod exact;
mod expert;
#[cfg(feature = "train")]
mod exploring;
mod facts;
mod gains;
mod greedy;
mod halving;
#[cfg(feature = "train")]
mod learning;
mod network;
mod search;

#[cfg(feature = "train")]
pub(crate) use course::Course;
pub(crate) use estimate::{Estimated, LEAST_EFFORT, search_judge};
pub(crate) use exact::{Solver, solver_judge};
pub(crate) use expert::{MOVES_IN_A_HINT, Purpose, expert_judge, expert_player};
#[cfg(feature = "train")]
pub(crate) use exploring::{nearly_best, slowing, uniform};
pub(crate) use facts::Fact;
pub(crate) use gains::Gains;
pub(crate) use greedy::{RulesOfThumb, greedy_player};
#[cfg(feature = "train")]
pub(crate) use learning::{Learner, Lesson};
#[cfg(feature = "train")]
pub(crate) use network::WIDTH;
pub(crate) use network::{Activity, Change, Input, Network, OUTPUT_ONE, POWER_ONE, Shape, Sums, two_to_the};
pub(crate) use search::{Playouts, led_by, search_player};
