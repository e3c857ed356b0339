//! Who can sit at a table: the players that a game lists, outside bots, and people.

mod bot;
mod built_in;
mod names;
mod process;
mod spec;
mod view;

pub(crate) use bot::Bot;
pub(crate) use built_in::BuiltIn;
pub(crate) use names::{Names, distinct_names};
pub(crate) use process::end_all_bots;
pub(crate) use spec::{HUMAN, Spec};
pub(crate) use view::{History, ViewWriter, write_moves, write_quoted_move};

pub use built_in::{Greedy, Random, Search, player};
