//! The parts of a record that every game shares, and the files that records live in.

mod header;
mod json;
mod location;
mod members;
mod output;
mod partial;
mod source;
mod split;
mod story;
mod verdict;

pub(crate) use header::{ENVELOPE, EVENTS, Header, Opening, meta_entry, read_format, read_meta};
pub(crate) use json::{DEEPEST, LARGEST, quote, too_deep, too_large};
pub(crate) use location::Location;
pub(crate) use members::{Member, Members};
pub(crate) use output::{Compression, Output, Outputs};
pub(crate) use partial::Partial;
pub(crate) use source::{Inputs, Source};
pub(crate) use split::{ArraySplitter, Block, BlockSplitter, next_start, skip_blanks};
pub(crate) use story::{Ending, Step, Story};
pub use verdict::Verdict;
pub(crate) use verdict::{Close, Fault, Stop};
