//! One JSON record of a known game: parsing it, scanning it, and writing it.

mod parse;
mod scan;
mod write;

pub(crate) use parse::parse_record;
pub(crate) use scan::{AnyScanner, Scanner};
pub(crate) use write::{Form, write_deal, write_end};
