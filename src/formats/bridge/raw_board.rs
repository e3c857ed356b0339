//! A board that a reader has cut out of its file, and judging it.

use super::board::Remarks;
use super::lin::LinTable;
use super::pbn::PbnGame;
use super::text::is_undecodable;
use crate::engine::Replayed;
use crate::error::{Error, Result};
use crate::files::undecodable;
use crate::formats::entry::{Judged, Unreadable};
use crate::games::contract_bridge::ContractBridge;
use crate::rulebook::About;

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

    /// The record. What else there is to say about the board is moved to `remarks`.
    pub(crate) fn judge(&mut self, remarks: &mut Remarks) -> Result<Replayed<ContractBridge>> {
        let board = match self {
            Self::Pbn(game) => game.parse(remarks),
            Self::Lin(table) => table.parse(remarks),
            Self::Unreadable(error) => Err(error.clone()),
        };
        let record = board.and_then(|board| board.judge(remarks)).and_then(refuse_undecodable);
        if record.is_ok() && remarks.warnings.is_empty() {
            return record;
        }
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
            Self::Pbn(game) => game.bytes(),
            Self::Lin(table) => table.size,
            Self::Unreadable(_) => 0,
        }
    }
}

/// A name or a detail may come from outside the board's own text, which its reader has checked.
fn refuse_undecodable(record: Replayed<ContractBridge>) -> Result<Replayed<ContractBridge>> {
    let mut texts = record.header.players.iter().chain(&record.header.meta);
    if texts.any(|text| is_undecodable(text)) { Err(undecodable()) } else { Ok(record) }
}

pub(crate) fn judge_board(mut board: RawBoard, remarks: &mut Remarks) -> Judged {
    let error = match board.judge(remarks) {
        Ok(record) => return Ok(Box::new(record)),
        Err(error) => error,
    };
    let numbered = board.number().map(|number| format!(r#"{{"board":{number}}}"#));
    let start = board.without_play().judge(&mut Remarks::default()).ok();
    Err(Unreadable {
        game: Some(About::of::<ContractBridge>()),
        error,
        meta: start.as_ref().map_or(numbered, |start| start.header.meta.clone()),
        start: start.map(|start| Box::new(start) as _),
    })
}
