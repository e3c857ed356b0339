//! PBN, LIN and handviewer links.
//!
//! A reader cuts a stream into raw boards, which any thread can parse and give to the referee. It
//! accounts for all its input: text that belongs to no board becomes a warning or an unreadable record.

mod board;
mod detect;
mod found;
mod hands;
mod lin;
mod links;
mod pbn;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

pub(crate) use self::board::Remarks;
pub(crate) use self::detect::BridgeFormat;
pub(crate) use self::found::Found;
use self::lin::{LinReader, LinTable};
use self::links::LinkReader;
pub(crate) use self::pbn::{PBN_HEADER, write_pbn};
use self::pbn::{PbnGame, PbnReader};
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

    /// The record. What else there is to say about the board is added to `remarks`.
    pub(crate) fn judge(&self, remarks: &mut Remarks) -> Result<Replayed<ContractBridge>> {
        let board = match self {
            Self::Pbn(game) => game.parse(remarks),
            Self::Lin(table) => table.parse(remarks),
            Self::Unreadable(error) => Err(error.clone()),
        };
        let record = board.and_then(|board| board.judge(remarks));
        let Some(number) = self.number() else { return record };
        for warning in &mut remarks.warnings {
            *warning = format!("board {number}: {warning}");
        }
        record.map_err(|error| error.at(format!("board {number}")))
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

/// Reads a file of one of the formats.
pub(crate) trait BoardReader: Send {
    /// The next board or warning, with its line.
    fn next(&mut self) -> Result<Option<(u64, Found)>>;
}

impl BridgeFormat {
    pub(crate) fn reader(self, stream: Box<dyn Read + Send>) -> Box<dyn BoardReader> {
        match self {
            Self::Pbn => Box::new(PbnReader::new(stream)),
            Self::Lin => Box::new(LinReader::of_file(stream)),
            Self::Links => Box::new(LinkReader::of_list(stream)),
            Self::Page => Box::new(LinkReader::of_page(stream)),
        }
    }
}
