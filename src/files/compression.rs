//! Packing an output with gzip or zstd.

use std::io::{Read, Write};
use std::path::Path;

use crate::error::Result;

/// How an output is packed, which its name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    None,
    Gzip,
    Zstd,
}

impl Compression {
    pub(crate) fn of(name: &Path) -> Self {
        match name.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gz" => Self::Gzip,
            Some(extension) if extension == "zst" => Self::Zstd,
            _ => Self::None,
        }
    }

    /// Reads all the members that [`Self::pack`] made.
    pub(super) fn unpack<'a>(self, packed: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::None => Box::new(packed),
            Self::Gzip => Box::new(flate2::read::MultiGzDecoder::new(packed)),
            Self::Zstd => Box::new(zstd::Decoder::new(packed)?),
        })
    }

    /// Packs `text` as one member. Members can be packed in any thread, and joined.
    pub(crate) fn pack(self, text: Vec<u8>) -> Result<Vec<u8>> {
        Ok(match self {
            Self::None => text,
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(3));
                encoder.write_all(&text)?;
                encoder.finish()?
            }
            Self::Zstd => {
                let mut encoder = zstd::bulk::Compressor::new(1)?;
                encoder.include_checksum(true)?;
                encoder.compress(&text)?
            }
        })
    }
}
