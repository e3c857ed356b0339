//! Reading a stream in another encoding as UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding};

use crate::error::Error;

/// Stands for bytes that the named encoding lacks. It is not UTF-8, nor text in any code page, so no file means it.
pub(crate) const UNDECODABLE: &[u8] = b"\xFF\x81\xFF";

const BUFFER: usize = 64 << 10;

/// The error for a record that holds [`UNDECODABLE`].
pub(crate) fn undecodable() -> Error {
    Error::new("the record has bytes that the named encoding lacks")
}

/// A stream as UTF-8. A BOM outranks the encoding.
pub(super) struct Decoded<R> {
    source: BufReader<R>,
    decoder: Decoder,
    /// What takes the place of bytes that the encoding lacks.
    stand_in: &'static [u8],
    text: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl<R: Read> Decoded<R> {
    pub(super) fn new(source: R, encoding: &'static Encoding, stand_in: &'static [u8]) -> Self {
        let source = BufReader::with_capacity(BUFFER, source);
        Self { source, decoder: encoding.new_decoder(), stand_in, text: Cursor::default(), has_ended: false }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let bytes = self.source.fill_buf()?;
        let is_last = bytes.is_empty();
        let mut text = String::with_capacity(BUFFER);
        let (result, used) = self.decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        self.source.consume(used);
        let mut text = text.into_bytes();
        match result {
            DecoderResult::Malformed(..) => text.extend(self.stand_in),
            DecoderResult::InputEmpty => self.has_ended = is_last,
            DecoderResult::OutputFull => {}
        }
        self.text = Cursor::new(text);
        Ok(())
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() && !self.has_ended {
            self.decode_more()?;
        }
        self.text.read(buffer)
    }
}
