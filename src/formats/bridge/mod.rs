//! PBN, LIN and handviewer links.
//!
//! A reader cuts a stream into raw boards, which any thread can parse and give to the referee. It
//! accounts for all its input: text that belongs to no board becomes a warning or an unreadable record.
//!
//! A function with `usual` in its name is a quick way for the commonest spelling. It reports no fault:
//! whatever it does not take is left to the general code beside it.

mod board;
mod detect;
mod found;
mod hands;
mod lin;
mod links;
mod pbn;
mod pieces;
mod raw_board;
mod reader;
pub(super) mod sheet;
mod signs;
#[cfg(test)]
mod tests;
mod text;
mod typed;

pub(crate) use board::Remarks;
pub(crate) use detect::BridgeFormat;
pub(crate) use found::Found;
pub(crate) use lin::write_lin;
pub(crate) use pbn::{LastingTags, PBN_HEADER, PbnCopy, write_pbn};
pub(crate) use raw_board::{RawBoard, judge_board};
pub(crate) use sheet::{Listed, Sheet, Sitters, TableResult};
pub(crate) use typed::{typed_deal, typed_hands, typed_vulnerability};
