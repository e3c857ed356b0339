//! Portable Bridge Notation.
//!
//! [`reader`] cuts a file into tags, [`collector`] groups them into games, and [`inheritance`] completes
//! each from the earlier ones.
//! [`values`] and [`sections`] then make sense of one game.

mod collector;
mod copy;
mod date;
mod export_tags;
mod game;
mod inheritance;
mod lasting;
mod lines;
mod outline;
mod reader;
mod sections;
mod spellings;
mod store;
mod tables;
mod tags;
mod values;
mod writer;

pub(crate) use copy::PbnCopy;
pub(crate) use game::PbnGame;
pub(crate) use lasting::LastingTags;
pub(crate) use reader::PbnReader;
pub(crate) use tags::starts_with_known_tag;
pub(super) use values::read_any_deal;
pub(crate) use writer::{PBN_HEADER, write_pbn};
