//! Turning a file into a stream of UTF-8: compression, encodings and line ends.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;

use super::decoded::{Decoded, UNDECODABLE};
use super::spool::Spool;
use crate::error::{Error, Result, fail};
use crate::json::LARGEST;
use crate::record::Skipped;
use crate::words::grouped;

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
    /// Whether the records are to be written again, so that all that they do not keep must be named.
    pub is_for_rewriting: bool,
    /// Whether a board of bridge is to bring the results that its file only states. It then needs no hands.
    pub wants_results: bool,
    pub skipped: Skipped,
    /// The map by which they are read, and whether a game may then run on into the next file.
    pub map: Option<Arc<TypedFile>>,
    pub games_span_files: bool,
    spools: HashMap<PathBuf, Spool>,
}

impl Reading {
    /// Lets a file be opened more than once. A pipe is read to its end for that.
    pub(crate) fn allow_reopening(&mut self, path: &Path) -> Result<()> {
        if path == "-" || path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir()) {
            let advised = |error| Error::from(error).at("copying it to a temporary file");
            let spool = Spool::of(self.open(path)?).map_err(advised)?;
            self.spools.insert(path.to_owned(), spool);
        }
        Ok(())
    }

    /// The same, for a reading that the progress bar is not to count.
    pub(crate) fn uncounted(&self) -> Self {
        Self { bytes_read: Arc::default(), ..self.clone() }
    }

    fn open(&self, path: &Path) -> Result<Stream> {
        Ok(match self.spools.get(path) {
            Some(spool) => Box::new(spool.clone()),
            None if path == "-" => Box::new(io::stdin()),
            None => Box::new(File::open(path)?),
        })
    }
}

/// A file that a person has typed, such as a map.
pub(crate) struct TypedFile {
    pub path: PathBuf,
    pub text: String,
}

impl TypedFile {
    /// It may have at most `longest` bytes.
    pub(crate) fn read(path: &Path, longest: usize) -> Result<Self> {
        let mut bytes = Vec::new();
        Source::open(path, &Reading::default())?.stream.take(longest as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > longest {
            fail!("the file is over {} bytes", grouped(longest as u64));
        }
        let text = String::from_utf8(bytes).map_err(|_| Error::new("the file is not valid UTF-8"))?;
        Ok(Self { path: path.to_owned(), text })
    }
}

/// An opened input: decompressed, in UTF-8 if it was in UTF-16 or a named encoding, and without a BOM.
pub(crate) struct Source {
    /// The bytes that tell the format. `stream` gives them too.
    pub head: Vec<u8>,
    pub stream: Stream,
}

impl Source {
    pub(crate) fn open(path: &Path, reading: &Reading) -> Result<Self> {
        let counted = Counted { inner: reading.open(path)?, bytes_read: Arc::clone(&reading.bytes_read) };
        Self::in_encoding(Box::new(counted), reading.encoding)
    }

    /// A file that is only decompressed, and its encoding.
    pub(super) fn open_undecoded(path: &Path, reading: &Reading) -> Result<(Self, &'static Encoding)> {
        let source = Self::unpacked(reading.open(path)?)?;
        let of_bom = Encoding::for_bom(&source.head).map(|(encoding, _)| encoding);
        let encoding = of_bom.or(source.utf16()).or(reading.encoding).unwrap_or(encoding_rs::UTF_8);
        Ok((source, encoding))
    }

    pub(crate) fn new(stream: Stream) -> Result<Self> {
        Self::in_encoding(stream, None)
    }

    fn in_encoding(stream: Stream, encoding: Option<&'static Encoding>) -> Result<Self> {
        Ok(Self::unpacked(stream)?.in_utf8(encoding).without_boms()?.with_newlines())
    }

    fn unpacked(stream: Stream) -> Result<Self> {
        // A file that was compressed on its way and again on arrival is an ordinary accident.
        let source = Self::peek(stream).decompressed()?.decompressed()?;
        if let Some(archive) = archive_name(&source.head) {
            fail!("this is {archive}; unpack it, and name the files or their folder");
        }
        Ok(source)
    }

    fn decompressed(self) -> Result<Self> {
        Ok(match self.head[..] {
            [0x1F, 0x8B, ..] => Self::unpack(flate2::read::MultiGzDecoder::new(self.stream), "gzip"),
            // The second mark is that of a skippable frame.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Self::unpack(zstd::Decoder::new(self.stream)?, "zstd")
            }
            _ => self,
        })
    }

    fn utf16(&self) -> Option<&'static Encoding> {
        match self.head[..] {
            [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => Some(encoding_rs::UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => Some(encoding_rs::UTF_16BE),
            _ => None,
        }
    }

    fn in_utf8(self, named: Option<&'static Encoding>) -> Self {
        let Some(encoding) = self.utf16().or(named) else { return self };
        // All that UTF-16 can lack is half of a surrogate pair, which a JSON string may have too.
        let stand_in = if named.is_some() { UNDECODABLE } else { "\u{FFFD}".as_bytes() };
        Self::peek(Box::new(Decoded::new(self.stream, encoding, stand_in)))
    }

    fn without_boms(mut self) -> Result<Self> {
        while self.head.starts_with(BOM) {
            self.head.drain(..BOM.len());
            self.stream.read_exact(&mut [0; BOM.len()])?;
        }
        Ok(self)
    }

    fn with_newlines(self) -> Self {
        let has_only_returns = !self.head.contains(&b'\n') && self.head.contains(&b'\r');
        if !has_only_returns {
            return self;
        }
        Self::peek(Box::new(ReturnsAsNewlines { inner: self.stream, after_return: false }))
    }

    /// The same stream, with the bytes after the first line as its `head`.
    pub(crate) fn looking_past_first_line(self) -> Self {
        let mut stream = BufReader::with_capacity(HEAD, self.stream);
        let mut line = Vec::new();
        let rest = Self::peek(match read_bounded_line(&mut stream, &mut line) {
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

/// Of a line that is over the limit on a record, only enough is kept to show that.
fn read_bounded_line(stream: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    stream.take((LARGEST + HEAD) as u64).read_until(b'\n', line)?;
    let is_over_limit = line.len() >= LARGEST && !line.ends_with(b"\n");
    if is_over_limit && stream.skip_until(b'\n')? > 0 {
        line.extend_from_slice(b"...\n");
    }
    Ok(())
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

/// Counts the bytes that pass, for the progress bar.
struct Counted {
    inner: Stream,
    bytes_read: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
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

/// A stream that gives an error, and then ends.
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
            let count = self.inner.read(buffer)?;
            let mut kept = 0;
            for place in 0..count {
                let byte = buffer[place];
                let ends_crlf = self.after_return && byte == b'\n';
                self.after_return = byte == b'\r';
                if !ends_crlf {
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

pub(crate) fn encoding_of_label(label: &str) -> Result<&'static Encoding> {
    match Encoding::for_label(label.as_bytes()) {
        Some(encoding) if encoding == encoding_rs::REPLACEMENT => {
            Err(Error::new("this encoding cannot be read; convert the file to UTF-8 first, as `iconv` does"))
        }
        Some(encoding) => Ok(encoding),
        None => Err(Error::is_not(label, "the label of an encoding, such as windows-1250, gbk or shift_jis")),
    }
}
