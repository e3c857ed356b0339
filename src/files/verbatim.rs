//! Copying a text file byte for byte, up to places that a reader has found in its decoded text.

use std::io::{BufReader, Bytes, Read};
use std::path::Path;

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::output::Output;
use super::source::{Reading, Source};
use crate::error::Result;

/// A place in a text. It counts only printable ASCII, on which all ways of decoding a file agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// From 1.
    pub line: u64,
    column: usize,
}

impl Place {
    pub(crate) const END: Self = Self { line: u64::MAX, column: 0 };

    pub(crate) fn start_of_line(line: u64) -> Self {
        Self { line, column: 0 }
    }

    pub(crate) fn start_of_next_line(self) -> Self {
        Self::start_of_line(self.line + 1)
    }

    /// The place after `text`, which starts here and stays on the line.
    pub(crate) fn after(self, text: &str) -> Self {
        Self { column: self.column + text.bytes().filter(|byte| matches!(byte, b' '..=b'~')).count(), ..self }
    }
}

/// A file that is being copied.
pub(crate) struct Verbatim {
    source: Bytes<BufReader<Box<dyn Read + Send>>>,
    encoding: &'static Encoding,
    decoder: Decoder,
    line_end: &'static str,
    /// The next letter, which is empty at the end of the file, and its bytes.
    letter: String,
    bytes: Vec<u8>,
    place: Place,
    after_return: bool,
    /// Whether what has been written ends in the middle of a line.
    is_in_line: bool,
}

impl Verbatim {
    pub(crate) fn open(path: &Path, reading: &Reading) -> Result<Self> {
        let (source, encoding) = Source::open_undecoded(path, reading)?;
        Ok(Self::new(source, encoding))
    }

    /// For a file that is joined to others, and so must share their encoding.
    pub(crate) fn open_as_utf8(path: &Path, reading: &Reading) -> Result<Self> {
        Ok(Self::new(Source::open(path, reading)?, UTF_8))
    }

    fn new(source: Source, encoding: &'static Encoding) -> Self {
        let mut copy = Self {
            line_end: first_line_end(&encoding.decode(&source.head).0),
            source: BufReader::new(source.stream).bytes(),
            encoding,
            decoder: encoding.new_decoder_without_bom_handling(),
            letter: String::with_capacity(32),
            bytes: Vec::new(),
            place: Place::start_of_line(1),
            after_return: false,
            is_in_line: false,
        };
        copy.read_letter();
        copy
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// Copies up to `end`. A BOM counts as lying before any place.
    pub(crate) fn copy_to(&mut self, end: Place, output: &mut Output) -> Result<()> {
        while self.is_before(end) || self.letter == "\u{FEFF}" {
            output.write(&self.bytes)?;
            if self.letter != "\u{FEFF}" {
                self.is_in_line = !self.letter.ends_with(['\n', '\r']);
            }
            self.advance();
        }
        Ok(())
    }

    pub(crate) fn skip_to(&mut self, end: Place) {
        while self.is_before(end) {
            self.advance();
        }
    }

    /// Writes `text` in the file's encoding, with its line end for each CRLF.
    pub(crate) fn insert(&mut self, text: &str, output: &mut Output) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.is_in_line = !text.ends_with('\n');
        output.write(&encoded(&text.replace("\r\n", self.line_end), self.encoding))
    }

    /// Makes sure that what is written next starts a line.
    pub(crate) fn close_line(&mut self, output: &mut Output) -> Result<()> {
        if self.is_in_line { self.insert("\r\n", output) } else { Ok(()) }
    }

    fn is_before(&self, end: Place) -> bool {
        !self.bytes.is_empty() && (self.place < end || self.is_within_line_end())
    }

    fn is_within_line_end(&self) -> bool {
        self.after_return && self.letter == "\n"
    }

    fn advance(&mut self) {
        if self.letter.ends_with(['\n', '\r']) && !self.is_within_line_end() {
            self.place = self.place.start_of_next_line();
        } else {
            self.place = self.place.after(&self.letter);
        }
        self.after_return = self.letter.ends_with('\r');
        self.read_letter();
    }

    /// A failed read ends the copy. The reader of the records has met the same failure, and reports it.
    fn read_letter(&mut self) {
        self.letter.clear();
        self.bytes.clear();
        while self.letter.is_empty()
            && let Some(Ok(byte)) = self.source.next()
        {
            self.bytes.push(byte);
            let _ = self.decoder.decode_to_string(&[byte], &mut self.letter, false);
        }
    }
}

fn first_line_end(text: &str) -> &'static str {
    match text.trim_start_matches(|letter| letter != '\n' && letter != '\r').as_bytes() {
        [] | [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    }
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // The library has no encoder for UTF-16.
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}
