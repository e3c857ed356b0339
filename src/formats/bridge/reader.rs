//! Choosing the reader for a format.

use std::io::Read;

use super::detect::BridgeFormat;
use super::found::BoardReader;
use super::lin::LinReader;
use super::links::LinkReader;
use super::pbn::PbnReader;

impl BridgeFormat {
    pub(crate) fn reader(self, stream: Box<dyn Read + Send>) -> Box<dyn BoardReader> {
        match self {
            Self::Pbn => Box::new(PbnReader::new(stream)),
            Self::Lin => Box::new(LinReader::of_file(stream)),
            Self::Links => Box::new(LinkReader::of_list(stream)),
            Self::Page => Box::new(LinkReader::of_page(stream)),
        }
    }
}
