//! LIN, Bridge Base's run of `key|value|` pairs.
//!
//! [`reader`] finds the pairs, [`collector`] groups them into boards, and [`table`] makes sense of one.

mod collector;
mod headings;
mod keys;
mod reader;
mod table;
mod vugraph;
mod writer;

pub(crate) use keys::{starts_with_known_pair, starts_with_pair};
pub(crate) use reader::LinReader;
pub(crate) use table::{LinTable, SEATS};
pub(crate) use writer::write_lin;
