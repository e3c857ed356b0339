//! What can be worked out about a whole deal of a game with contracts.

use crate::error::Result;
use crate::seat::Seat;

/// The denominations, in the order of a [`TrickTable`].
pub(crate) const STRAINS: [&str; 5] = ["C", "D", "H", "S", "NT"];

/// The tricks of every declarer in every strain, and the result if both sides bid their best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TrickTable {
    pub tricks: Vec<(Seat, [u8; STRAINS.len()])>,
    /// North-South's score.
    pub par: i64,
    /// The contracts that score it, such as `4SX-N`. There are none if it is best to pass the board out.
    pub par_contracts: Vec<String>,
}

/// One contract on one deal.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// In its usual spelling.
    pub contract: String,
    pub declarer: Seat,
    pub is_made: bool,
    pub tricks: u8,
    /// The declaring side's.
    pub score: i64,
}

/// One opening lead against one contract.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    pub card: String,
    pub is_beaten: bool,
    /// The defence's.
    pub tricks: u8,
}

/// A deal that is played with every card in sight.
pub(crate) trait DoubleDummy {
    fn table(&self) -> Result<TrickTable>;

    /// How a contract such as `3NT-S` fares.
    fn trial(&self, contract: &str) -> Result<Trial>;

    /// How it fares after each opening lead.
    fn leads(&self, contract: &str) -> Result<Vec<Lead>>;
}
