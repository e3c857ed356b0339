//! Turning a file into a stream of UTF-8: compression, encodings and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Result, fail};
use crate::json::LARGEST;

/// How much of a stream is looked at to tell its format.
const HEAD: usize = 64 << 10;
const BOM: &[u8] = "\u{FEFF}".as_bytes();

type Stream = Box<dyn Read + Send>;

/// How files are read, and how far that has come.
#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// That of the files that have no BOM, if the user has named one.
    pub encoding: Option<&'static Encoding>,
    /// Bytes taken from the files so far, before decompression.
    pub bytes_read: Arc<AtomicU64>,
}

/// An opened input: decompressed, in UTF-8 if it was in UTF-16 or a named encoding, and without a BOM.
pub(crate) struct Source {
    /// The bytes that tell the format. `stream` gives them too.
    pub head: Vec<u8>,
    pub stream: Stream,
}

impl Source {
    pub(crate) fn open(path: &Path, reading: &Reading) -> Result<Self> {
        let inner: Stream = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let counted = Counted { inner, bytes_read: Arc::clone(&reading.bytes_read) };
        Self::in_encoding(Box::new(counted), reading.encoding)
    }

    pub(crate) fn new(stream: Stream) -> Result<Self> {
        Self::in_encoding(stream, None)
    }

    fn in_encoding(stream: Stream, encoding: Option<&'static Encoding>) -> Result<Self> {
        let mut source = Self::peek(stream);
        // A file that was compressed on its way and again on arrival is an ordinary accident.
        for _ in 0..2 {
            source = match source.head[..] {
                [0x1F, 0x8B, ..] => Self::unpack(flate2::read::MultiGzDecoder::new(source.stream), "gzip"),
                [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                    Self::unpack(zstd::Decoder::new(source.stream)?, "zstd")
                }
                _ => break,
            };
        }
        if let Some(archive) = archive_name(&source.head) {
            fail!("this is {archive}; unpack it, and name the files or their folder");
        }
        let utf16 = match source.head[..] {
            [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(encoding_rs::UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(encoding_rs::UTF_16BE),
            _ => None,
        };
        if let Some(encoding) = utf16.or(encoding) {
            let decoder = DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .bom_override(true)
                .build(source.stream);
            source = Self::peek(Box::new(decoder));
        }
        while source.head.starts_with(BOM) {
            source.head.drain(..BOM.len());
            source.stream.read_exact(&mut [0; BOM.len()])?;
        }
        if memchr::memchr(b'\n', &source.head).is_none() && source.head.contains(&b'\r') {
            source = Self::peek(Box::new(ReturnsAsNewlines { inner: source.stream, after_return: false }));
        }
        Ok(source)
    }

    /// The same stream, with the bytes after the first line as its `head`.
    /// Of a line that is over the limit on a record, only enough is kept to show that.
    pub(crate) fn looking_past_first_line(self) -> Self {
        let (mut stream, mut line) = (BufReader::with_capacity(HEAD, self.stream), Vec::new());
        let mut read_line = || {
            let count = stream.by_ref().take(LARGEST as u64).read_until(b'\n', &mut line)?;
            if count == LARGEST && !line.ends_with(b"\n") {
                stream.by_ref().take(HEAD as u64).read_until(b'\n', &mut line)?;
                if !line.ends_with(b"\n") && stream.skip_until(b'\n')? > 0 {
                    line.extend_from_slice(b"...\n");
                }
            }
            Ok(())
        };
        let rest = Self::peek(match read_line() {
            Ok(()) => Box::new(stream),
            Err(error) => Box::new(Failed(Some(error))),
        });
        line.shrink_to_fit();
        Self { head: rest.head, stream: Box::new(Cursor::new(line).chain(rest.stream)) }
    }

    fn unpack(inner: impl Read + Send + 'static, format: &'static str) -> Self {
        Self::peek(Box::new(Unpacked { inner, format }))
    }

    /// An error that cuts the head short is given by the stream after the bytes that came before it.
    fn peek(mut stream: Stream) -> Self {
        let mut head = Vec::with_capacity(HEAD);
        let rest: Stream = match stream.by_ref().take(HEAD as u64).read_to_end(&mut head) {
            Ok(HEAD) => stream,
            Ok(_) => Box::new(io::empty()),
            Err(error) => Box::new(Failed(Some(error))),
        };
        Self { stream: Box::new(Cursor::new(head.clone()).chain(rest)), head }
    }
}

/// What a file is, if it is packed in a way that we do not read.
fn archive_name(head: &[u8]) -> Option<&'static str> {
    const MARKS: [(usize, &[u8], &str); 7] = [
        (257, b"ustar\0", "a tar archive"),
        (257, b"ustar  \0", "a tar archive"),
        (0, b"PK\x03\x04", "a zip archive"),
        (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
        (0, b"\xFD7zXZ\0", "an xz file"),
        (4, b"1AY&SY", "a bzip2 file"),
        (0, b"\x04\x22\x4D\x18", "an lz4 file"),
    ];
    let has = |offset: usize, mark: &[u8]| head.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    MARKS.into_iter().find(|&(offset, mark, _)| has(offset, mark)).map(|(_, _, name)| name)
}

struct Counted {
    inner: Stream,
    bytes_read: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner
            .read(buffer)
            .inspect(|&count| _ = self.bytes_read.fetch_add(count as u64, Ordering::Relaxed))
    }
}

/// Words a decompressor's errors.
struct Unpacked<R> {
    inner: R,
    format: &'static str,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            io::ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {} stream is cut short", self.format))
            }
            // The zstd crate tells this error from others by its words alone.
            _ if error.to_string().contains("requires too much memory") => io::Error::other(
                "the zstd stream has a long window, over 128 MiB; read it with `zstd -dc --long=31 FILE | kibitzer …`",
            ),
            _ => io::Error::other(format!("the {} stream is damaged: {error}", self.format)),
        })
    }
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// For files whose lines end in a bare CR. A CRLF further on still counts as one line end.
struct ReturnsAsNewlines {
    inner: Stream,
    after_return: bool,
}

impl Read for ReturnsAsNewlines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.inner.read(buffer)?, 0);
            for place in 0..count {
                let byte = buffer[place];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
