//! Opening each file in turn, telling its format, and cutting it into chunks of work.

use std::path::PathBuf;
use std::sync::Arc;

use super::bridge::{Found, RawBoard};
use super::detect::Format;
use super::split::{ArraySplitter, Block, BlockSplitter};
use crate::error::{Error, Result};
use crate::files::{Inputs, Reading, Source};

/// About how many bytes of pieces make a chunk.
const CHUNK: usize = 256 << 10;

/// Work that one thread can do without the rest of the file.
pub(super) struct Chunk {
    pub file: Arc<str>,
    pub content: Content,
}

pub(super) enum Content {
    /// The records are in the block that [`Chunks::next`] was given.
    Block,
    /// Single records, each with its line.
    Pieces(Vec<(u64, Piece)>),
    End(Option<Error>),
}

/// One record, cut out but not yet judged, or a reader's warning.
pub(super) enum Piece {
    ArrayItem(Vec<u8>),
    Board(RawBoard),
    Warning(String),
}

impl Piece {
    fn size(&self) -> usize {
        match self {
            Self::ArrayItem(text) => text.len() + 256,
            Self::Board(board) => board.size() + 1024,
            Self::Warning(message) => message.len() + 256,
        }
    }
}

impl From<Found> for Piece {
    fn from(found: Found) -> Self {
        match found {
            Found::Board(board) => Self::Board(board),
            Found::Warning(message) => Self::Warning(message),
        }
    }
}

type Pieces = Box<dyn FnMut() -> Result<Option<(u64, Piece)>> + Send>;

enum Splitter {
    Blocks(BlockSplitter),
    Pieces(Pieces),
    Ended(Option<Error>),
}

impl Splitter {
    fn new(source: Source) -> Self {
        match Format::of(source) {
            (Format::Lines, stream) => Self::Blocks(BlockSplitter::new(stream)),
            (Format::Array, stream) => {
                let mut array = ArraySplitter::new(stream);
                Self::Pieces(Box::new(move || {
                    Ok(array.next()?.map(|(line, text)| (line, Piece::ArrayItem(text))))
                }))
            }
            (Format::Bridge(format), stream) => {
                let mut reader = format.reader(stream);
                Self::Pieces(Box::new(move || Ok(reader.next()?.map(|(line, found)| (line, found.into())))))
            }
        }
    }

    fn next(&mut self, block: &mut Block) -> Content {
        match self {
            Self::Blocks(splitter) => match splitter.next(block) {
                Ok(true) => Content::Block,
                ended => Content::End(ended.err()),
            },
            Self::Pieces(next) => {
                let (mut pieces, mut size) = (Vec::new(), 0);
                while size < CHUNK {
                    match next() {
                        Ok(Some(piece)) => {
                            size += piece.1.size();
                            pieces.push(piece);
                        }
                        ended => {
                            *self = Self::Ended(ended.err());
                            break;
                        }
                    }
                }
                Content::Pieces(pieces)
            }
            Self::Ended(error) => Content::End(error.take()),
        }
    }
}

/// The chunks of all the inputs. Each file's last is a [`Content::End`].
pub(super) struct Chunks {
    files: std::vec::IntoIter<(PathBuf, Option<Error>)>,
    reading: Reading,
    open: Option<(Arc<str>, Splitter)>,
}

impl Chunks {
    pub(super) fn new(inputs: &Inputs) -> Self {
        Self { files: inputs.files.clone().into_iter(), reading: inputs.reading.clone(), open: None }
    }

    /// The chunks of one stream.
    #[cfg(test)]
    pub(super) fn of_stream(stream: Box<dyn std::io::Read + Send>) -> Self {
        let splitter = Source::new(stream).map_or_else(|error| Splitter::Ended(Some(error)), Splitter::new);
        Self { open: Some(("memory".into(), splitter)), ..Self::new(&Inputs::list(&[])) }
    }

    pub(super) fn next(&mut self, block: &mut Block) -> Option<Chunk> {
        let (file, mut splitter) = self.open.take().or_else(|| self.open_next())?;
        let content = splitter.next(block);
        if !matches!(content, Content::End(_)) {
            self.open = Some((Arc::clone(&file), splitter));
        }
        Some(Chunk { file, content })
    }

    fn open_next(&mut self) -> Option<(Arc<str>, Splitter)> {
        let (path, error) = self.files.next()?;
        let source = error.map_or_else(|| Source::open(&path, &self.reading), Err);
        Some((
            path.to_string_lossy().into(),
            source.map_or_else(|error| Splitter::Ended(Some(error)), Splitter::new),
        ))
    }
}
