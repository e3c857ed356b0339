//! PBN and LIN. A reader cuts a stream into raw boards, which any thread can parse and give to the referee.

mod board;
mod lin;
mod pbn;
mod pbn_tags;
mod pbn_writer;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

pub(crate) use pbn_writer::{PBN_HEADER, write_pbn};

use self::lin::{LinReader, LinTable};
use self::pbn_tags::{PbnGame, PbnReader};
use crate::engine::Replayed;
use crate::error::{Error, Result};
use crate::games::contract_bridge::ContractBridge;

/// One board at one table, cut out of its file but not yet understood.
pub(crate) enum RawBoard {
    Pbn(Box<PbnGame>),
    Lin(Box<LinTable>),
    Unreadable(Error),
}

impl RawBoard {
    pub(crate) fn number(&self) -> Option<u64> {
        match self {
            Self::Pbn(game) => game.board_number(),
            Self::Lin(table) => table.board_number(),
            Self::Unreadable(_) => None,
        }
    }

    pub(crate) fn judge(&self) -> Result<Replayed<ContractBridge>> {
        let board = match self {
            Self::Pbn(game) => game.parse(),
            Self::Lin(table) => table.parse(),
            Self::Unreadable(error) => Err(error.clone()),
        };
        board.and_then(board::Board::judge).map_err(|error| {
            self.number().into_iter().fold(error, |error, number| error.at(format!("board {number}")))
        })
    }

    /// The board as it was dealt, with nothing from the auction on.
    pub(crate) fn without_play(mut self) -> Self {
        match &mut self {
            Self::Pbn(game) => game.forget_play(),
            Self::Lin(table) => table.forget_play(),
            Self::Unreadable(_) => {}
        }
        self
    }

    /// About how many bytes it holds.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Pbn(game) => game.size,
            Self::Lin(table) => table.size,
            Self::Unreadable(_) => 0,
        }
    }
}

/// Gives each board with its line, then `None`.
pub(crate) type Boards = Box<dyn FnMut() -> Result<Option<(u64, RawBoard)>> + Send>;

/// A format of bridge files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BridgeFormat {
    Pbn,
    Lin,
    Links,
}

impl BridgeFormat {
    /// The format of a file that is not JSON, from its first bytes after any white space.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        let first_line = head.split(|&byte| byte == b'\n').next()?;
        if lin::starts_pairs(head) {
            Some(Self::Lin)
        } else if !first_line.starts_with(b"%")
            && !first_line.starts_with(b"[")
            && lin::link_parameter(first_line).is_some()
        {
            Some(Self::Links)
        } else {
            (head.starts_with(b"% PBN") || pbn_tags::has_known_tag(head)).then_some(Self::Pbn)
        }
    }

    pub(crate) fn boards(self, stream: Box<dyn Read + Send>) -> Boards {
        if self == Self::Pbn {
            let mut reader = PbnReader::new(stream);
            return Box::new(move || reader.next());
        }
        let mut reader = LinReader::new(stream, self == Self::Links);
        Box::new(move || reader.next())
    }
}
