//! The games of pairs that do not yet have enough games for a test.
//!
//! Most pairs of a large log never do, and their sums would fill the memory. So their games wait in a temporary file.

use std::io::{self, BufReader, BufWriter, Seek};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use super::conduct::{Mistakes, SeatLuck};
use crate::error::{Error, Result};

/// So many bytes stay in memory, so a small night needs no file.
const MOST_IN_MEMORY: usize = 8 << 20;
const QUICK_LEVEL: i32 = -1;

/// Another player at the table.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Company {
    pub other: u32,
    pub is_opponent: bool,
}

/// One player's part in one game. Players and files go by their numbers.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct EarlyGame {
    pub file: usize,
    pub record: u64,
    pub player: u32,
    /// Those whose sums with the player lack this game.
    pub others: Vec<Company>,
    pub luck: Option<SeatLuck>,
    pub mistakes: Option<Mistakes>,
}

pub(super) struct EarlyGames(BufWriter<zstd::Encoder<'static, SpooledTempFile>>);

fn explained(error: impl Into<io::Error>) -> Error {
    Error::from(error.into())
        .at("keeping the first games of each pair in a temporary file")
        .with_advice("TMPDIR chooses its folder")
}

impl EarlyGames {
    pub(super) fn new() -> Result<Self> {
        let file = tempfile::spooled_tempfile(MOST_IN_MEMORY);
        Ok(Self(BufWriter::new(zstd::Encoder::new(file, QUICK_LEVEL).map_err(explained)?)))
    }

    pub(super) fn keep(&mut self, game: &EarlyGame) -> Result<()> {
        serde_json::to_writer(&mut self.0, game).map_err(explained)
    }

    /// Hands them back, in the order in which they came.
    pub(super) fn each(self, mut take: impl FnMut(EarlyGame)) -> Result<()> {
        let mut file = self.0.into_inner().map_err(explained)?.finish().map_err(explained)?;
        file.rewind().map_err(explained)?;
        let text = BufReader::new(zstd::Decoder::new(file).map_err(explained)?);
        for game in serde_json::Deserializer::from_reader(text).into_iter() {
            take(game.map_err(explained)?);
        }
        Ok(())
    }
}
