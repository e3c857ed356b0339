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

/// A deal that is played with every card in sight.
pub(crate) trait DoubleDummy {
    fn table(&self) -> Result<TrickTable>;
}
