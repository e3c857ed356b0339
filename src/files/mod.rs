//! Bytes in and out: folders, compression, encodings, and outputs that are whole or absent.

mod appendable;
mod appended;
mod compression;
mod decoded;
mod listing;
mod members;
mod output;
mod partial;
mod plan;
mod source;
mod spool;
mod verbatim;

pub(crate) use appended::{AppendedLog, Durability};
pub(crate) use compression::Compression;
pub(crate) use decoded::{UNDECODABLE, undecodable};
pub(crate) use listing::Inputs;
pub(crate) use members::{Member, Members};
pub(crate) use output::Output;
pub(crate) use partial::Partial;
pub(crate) use plan::{Content, Outputs};
pub(crate) use source::{Reading, Source, TypedFile, encoding_of_label};
pub(crate) use verbatim::{Place, Verbatim};
