//! Reading a log that was cut off, in the pieces at whose ends it can be continued.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek};

use super::compression::Compression;
use crate::error::Result;
use crate::json::LARGEST;

/// About how much of a plain log makes a member.
const PLAIN_MEMBER: usize = 256 << 10;
/// No batch of games is this long, so a member that is longer is not ours.
const LONGEST: u64 = 4 * LARGEST as u64;

pub(crate) enum Member {
    /// Whole lines, and where they end in the file.
    Whole { text: Vec<u8>, end: u64 },
    /// What could be read of the rest of the file. It may be empty.
    Rest { text: Vec<u8>, is_damaged: bool },
}

/// The members of a compressed log, or runs of lines of a plain one. The last is a [`Member::Rest`].
pub(crate) struct Members<'a> {
    reader: BufReader<&'a File>,
    compression: Compression,
}

impl<'a> Members<'a> {
    pub(crate) fn new(mut file: &'a File, compression: Compression) -> Result<Self> {
        file.rewind()?;
        Ok(Self { reader: BufReader::with_capacity(PLAIN_MEMBER, file), compression })
    }

    pub(crate) fn next(&mut self) -> Result<Member> {
        let mut text = Vec::new();
        let outcome = self.read(&mut text);
        let is_too_long = text.len() as u64 >= LONGEST;
        let is_damaged = match outcome {
            Ok(_) if is_too_long => true,
            Ok(_) if text.ends_with(b"\n") => {
                return Ok(Member::Whole { text, end: self.reader.stream_position()? });
            }
            // A plain log may break off within a line, but a whole member never does.
            Ok(_) => !text.is_empty() && self.compression != Compression::None,
            Err(error) if error.raw_os_error().is_some() => return Err(error.into()),
            Err(error) => error.kind() != ErrorKind::UnexpectedEof,
        };
        Ok(Member::Rest { text, is_damaged })
    }

    fn read(&mut self, text: &mut Vec<u8>) -> io::Result<usize> {
        let reader = &mut self.reader;
        let buffered = reader.fill_buf()?;
        match self.compression {
            _ if buffered.is_empty() => Ok(0),
            Compression::Gzip => flate2::bufread::GzDecoder::new(reader).take(LONGEST).read_to_end(text),
            Compression::Zstd => {
                zstd::Decoder::with_buffer(reader)?.single_frame().take(LONGEST).read_to_end(text)
            }
            Compression::None => match memchr::memrchr(b'\n', buffered) {
                Some(newline) => reader.take(newline as u64 + 1).read_to_end(text),
                None => reader.take(LONGEST).read_until(b'\n', text),
            },
        }
    }
}
