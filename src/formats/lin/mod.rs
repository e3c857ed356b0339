//! LIN, Bridge Base's run of `key|value|` pairs.
//!
//! [`reader`] finds the pairs, [`collector`] groups them into boards, and [`table`] makes sense of one.

mod collector;
mod headings;
mod keys;
mod reader;
mod table;
mod vugraph;

pub(super) use self::keys::{starts_with_known_pair, starts_with_pair};
pub(super) use self::reader::LinReader;
pub(super) use self::table::{LinTable, SEATS};
