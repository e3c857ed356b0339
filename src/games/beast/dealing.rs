//! The one column of a deal of Beast chess.

use super::board::Piece;
use super::state::Beast;
use super::types::Deal;
use crate::error::{Error, Result};
use crate::rulebook::{DealColumn, Dealing, Occurs};
use crate::words::joined;

fn tidy(text: &str) -> Result<String> {
    let pieces: Vec<Piece> = text.split_whitespace().map(str::parse).collect::<Result<_>>()?;
    let board = Deal::try_from(pieces).map_err(|_| Error::is_not(text, "a layout of 16 pieces"))?;
    Ok(joined(board, " "))
}

impl Dealing for Beast {
    const DEAL_COLUMNS: &'static [DealColumn<Deal>] =
        &[DealColumn::<Deal>::cards("layout", tidy, |board, _| joined(board, " ")).occurring(Occurs::Once)];
}
