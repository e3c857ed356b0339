//! Who can sit at a table: the built-in players, outside bots, and any [`Player`].

mod bot;
mod built_in;
mod estimate;
mod halving;
mod names;
mod player;
mod process;
mod spec;

pub(crate) use bot::{Bot, history_entry, view_json, view_without_history};
pub(crate) use estimate::{Estimator, LEAST_EFFORT};
pub(crate) use names::{Names, distinct_names};
pub(crate) use process::end_all_bots;
pub(crate) use spec::Spec;

pub use built_in::{Greedy, Random, Search};
pub use player::{Forfeit, Player};
