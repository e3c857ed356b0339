//! What a bridge file says of a board's results, beside its record. Only `score`, `rank` and the solving of endings ask for it.

use crate::error::Error;
use crate::games::contract_bridge::{Award, Outcome, Vulnerable};
use crate::seat::Seat;

/// Who sat on one side of a table. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sitters {
    /// The file's own number for the pair.
    pub id: String,
    pub section: String,
    /// Such as `Ann - Bo`.
    pub names: String,
    pub team: String,
}

/// The result at one table, or at several that had the same. North-South come first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableResult {
    pub line: u64,
    pub sitters: [Sitters; 2],
    pub outcome: Outcome,
    pub awards: [Award; 2],
    pub copies: u32,
}

/// A row of a `TotalScoreTable`.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub id: String,
    pub section: String,
    pub is_team: bool,
    /// 0 for North-South and 1 for East-West, if it says where the pair sat or started.
    pub side: Option<usize>,
    pub names: String,
}

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// The rows of its `ScoreTable`.
    pub results: Vec<TableResult>,
    pub listed: Vec<Listed>,
    /// The rows that cannot be read, each with its line.
    pub flaws: Vec<(u64, Error)>,
    /// The lines of the rows that have pairs and no result.
    pub blanks: Vec<u64>,
    pub vulnerable: Option<Vulnerable>,
    /// The board's own result as the file states it, which needs no hands.
    pub outcome: Outcome,
    /// The seat that the `Play` tag names.
    pub leader: Option<Seat>,
}
