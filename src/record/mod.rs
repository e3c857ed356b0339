//! The parts of a record that every game shares: data only.

mod header;
mod location;
mod meta;
mod review;
mod rule;
mod story;
mod time;
mod verdict;
mod watched;

pub(crate) use header::{EVENTS, Header, HeaderReader, Opening, Skipped, read_format, read_meta, read_rules};
pub(crate) use location::Location;
pub(crate) use meta::{each_meta_entry, each_meta_key, typed_meta_entry};
pub use review::ReviewedMove;
pub(crate) use review::{Context, GraphStep, Hint, Review, Solution};
pub use rule::Rule;
pub(crate) use story::{Ending, Step, Story};
pub(crate) use time::Time;
pub use verdict::Verdict;
pub(crate) use verdict::{Close, Fault, Stop};
pub(crate) use watched::{Judgement, Thought, WatchedGame, WatchedMove};
