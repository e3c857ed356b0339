//! The parts of a record that every game shares, and the files that records live in.

mod header;
mod json;
mod listing;
mod location;
mod members;
mod meta;
mod output;
mod partial;
mod plan;
mod source;
mod split;
mod story;
mod verdict;

pub(crate) use header::{ENVELOPE, EVENTS, Header, OTHER_LOGS, Opening, read_format, read_meta};
pub(crate) use json::{DEEPEST, LARGEST, quote, too_deep, too_large};
pub(crate) use listing::Inputs;
pub(crate) use location::Location;
pub(crate) use members::{Member, Members};
pub(crate) use meta::{each_meta_key, typed_meta_entry};
pub(crate) use output::{Compression, Output};
pub(crate) use partial::Partial;
pub(crate) use plan::{Content, Outputs};
pub(crate) use source::{Reading, Source};
pub(crate) use split::{ArraySplitter, Block, BlockSplitter, next_start, skip_blanks};
pub(crate) use story::{Ending, Step, Story};
pub use verdict::Verdict;
pub(crate) use verdict::{Close, Fault, Stop};
