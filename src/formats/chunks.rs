//! Opening each file in turn, telling its format, and cutting it into chunks of work.

use std::path::PathBuf;
use std::sync::Arc;

use super::bridge::{Found, RawBoard};
use super::detect::Format;
use super::map::{Columns, LogFormat, Map};
use super::split::{ArraySplitter, Block, BlockSplitter, Cut};
use crate::error::{Error, Result};
use crate::files::{Inputs, Reading, Source};

/// About how many bytes of items make a chunk.
const CHUNK: usize = 256 << 10;

/// Work that one thread can do without the rest of the file.
pub(super) struct Chunk {
    pub file: Arc<str>,
    pub body: Body,
    pub is_of_last_file: bool,
}

pub(super) enum Body {
    /// The records are in the block that [`Chunks::next`] was given.
    Block,
    /// Likewise some lines that a map is to read, with the header of their file if that is CSV.
    Lines(Option<Arc<Columns>>),
    /// Single records, each with its line.
    Items(Vec<(u64, Item)>),
    End(Option<Error>),
}

/// One record, cut out but not yet judged, or a reader's warning.
pub(super) enum Item {
    /// An item of a JSON array.
    Json(Vec<u8>),
    Board(RawBoard),
    Warning(String),
}

impl Item {
    fn size(&self) -> usize {
        match self {
            Self::Json(text) => text.len() + 256,
            Self::Board(board) => board.size() + 1024,
            Self::Warning(message) => message.len() + 256,
        }
    }
}

impl From<Found> for Item {
    fn from(found: Found) -> Self {
        match found {
            Found::Board(board) => Self::Board(board),
            Found::Warning(message) => Self::Warning(message),
        }
    }
}

/// Gives the next item of a file, with its line.
type NextItem = Box<dyn FnMut() -> Result<Option<(u64, Item)>> + Send>;

enum Splitter {
    Blocks(BlockSplitter),
    Lines(BlockSplitter, Option<Arc<Columns>>),
    Items(NextItem),
    Ended(Option<Error>),
}

impl Splitter {
    /// A file that could not be opened ends at once, with that error.
    fn new(source: Result<Source>, reading: &Reading) -> Self {
        let (format, stream) = match source {
            Ok(source) => Format::of(source),
            Err(error) => return Self::Ended(Some(error)),
        };
        match format {
            Format::Lines => Self::Blocks(BlockSplitter::new(stream, Cut::BeforeRecord)),
            Format::Array => {
                let mut array = ArraySplitter::new(stream);
                Self::Items(Box::new(move || {
                    let next = array.next()?;
                    Ok(next.map(|(line, text)| (line, Item::Json(text))))
                }))
            }
            Format::Bridge(format) => {
                let mut reader = format.reader(stream, reading.encoding);
                Self::Items(Box::new(move || {
                    let next = reader.next()?;
                    Ok(next.map(|(line, found)| (line, found.into())))
                }))
            }
        }
    }

    fn for_map(source: Source, map: &Map) -> Result<Self> {
        if map.format != LogFormat::Csv {
            return Ok(Self::Lines(BlockSplitter::new(source.stream, Cut::AnyLine), None));
        }
        let columns = Columns::of(&source.head, map)?;
        Ok(Self::Lines(BlockSplitter::new(source.stream, Cut::BetweenRows), Some(Arc::new(columns))))
    }

    fn next(&mut self, block: &mut Block) -> Body {
        match self {
            Self::Lines(splitter, columns) => match splitter.next(block) {
                Ok(true) => Body::Lines(columns.clone()),
                ended => Body::End(ended.err()),
            },
            Self::Blocks(splitter) => match splitter.next(block) {
                Ok(true) => Body::Block,
                ended => Body::End(ended.err()),
            },
            Self::Items(next_item) => {
                let mut items = Vec::new();
                let mut size = 0;
                while size < CHUNK {
                    match next_item() {
                        Ok(Some((line, item))) => {
                            size += item.size();
                            items.push((line, item));
                        }
                        ended => {
                            *self = Self::Ended(ended.err());
                            break;
                        }
                    }
                }
                Body::Items(items)
            }
            Self::Ended(error) => Body::End(error.take()),
        }
    }
}

/// The chunks of all the inputs. Each file's last is a [`Body::End`].
pub(super) struct Chunks {
    files: std::vec::IntoIter<(PathBuf, Option<Error>)>,
    reading: Reading,
    pub map: Option<Arc<Map>>,
    open: Option<(Arc<str>, Splitter)>,
}

impl Chunks {
    pub(super) fn new(inputs: &Inputs) -> Self {
        // The map was found sound when the inputs were listed.
        let map = inputs.reading.map.as_ref().and_then(|text| Map::read(text).ok()).map(Arc::new);
        Self { files: inputs.files.clone().into_iter(), reading: inputs.reading.clone(), map, open: None }
    }

    /// The chunks of one stream.
    #[cfg(test)]
    pub(super) fn of_stream(stream: Box<dyn std::io::Read + Send>) -> Self {
        let splitter = Splitter::new(Source::new(stream), &Reading::default());
        Self { open: Some(("memory".into(), splitter)), ..Self::new(&Inputs::list(&[])) }
    }

    pub(super) fn next(&mut self, block: &mut Block) -> Option<Chunk> {
        let (file, mut splitter) = self.open.take().or_else(|| self.open_next())?;
        let body = splitter.next(block);
        if !matches!(body, Body::End(_)) {
            self.open = Some((Arc::clone(&file), splitter));
        }
        Some(Chunk { file, body, is_of_last_file: self.files.len() == 0 })
    }

    fn open_next(&mut self) -> Option<(Arc<str>, Splitter)> {
        let (path, error) = self.files.next()?;
        let source = match error {
            Some(error) => Err(error),
            None => Source::open(&path, &self.reading),
        };
        let splitter = match &self.map {
            Some(map) => source
                .and_then(|source| Splitter::for_map(source, map))
                .unwrap_or_else(|error| Splitter::Ended(Some(error))),
            None => Splitter::new(source, &self.reading),
        };
        Some((path.to_string_lossy().into(), splitter))
    }
}
