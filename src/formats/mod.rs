//! From the bytes of a file to judged records: telling its format, cutting it up, and reading each piece.

mod bridge;
mod chunks;
mod detect;
mod dropped;
mod entry;
mod inputs;
mod json;
mod map;
mod reader;
mod solved;
mod split;
#[cfg(test)]
mod tests;
mod unreadable;

pub(crate) use bridge::{
    Listed, PBN_HEADER, Sheet, Sitters, TableResult, typed_deal, typed_hands, typed_vulnerability, write_lin,
    write_pbn,
};
pub(crate) use entry::{Entry, FileEnd, Judged, JudgedChunk, Warning};
pub(crate) use inputs::list_inputs;
pub(crate) use json::{JsonReader, OTHER_LOGS};
pub(crate) use reader::{Entries, read_all};
pub(crate) use solved::SolvedPbn;
