//! Choosing the reader for a format.

use std::io::Read;

use encoding_rs::Encoding;

use super::detect::BridgeFormat;
use super::found::BoardReader;
use super::lin::LinReader;
use super::links::LinkReader;
use super::pbn::PbnReader;

impl BridgeFormat {
    /// `stream` is decoded already. The escapes in a link may still be in the `encoding` that the user has named.
    pub(crate) fn reader(
        self,
        stream: Box<dyn Read + Send>,
        encoding: Option<&'static Encoding>,
    ) -> Box<dyn BoardReader> {
        match self {
            Self::Pbn => Box::new(PbnReader::new(stream)),
            Self::Lin => Box::new(LinReader::of_file(stream)),
            Self::Links => Box::new(LinkReader::of_list(stream, encoding)),
            Self::Page => Box::new(LinkReader::of_page(stream, encoding)),
        }
    }
}
