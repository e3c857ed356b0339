//! The double-dummy results of a whole deal.

use super::calls::{Bid, Declared, STRAINS};
use super::par::par;
use super::types::{Card, Deal};
use crate::games::tricks::{Tricks, tricks_by_strain, tricks_of_side, with_solver};
use crate::seat::Seat;

/// The tricks of every declarer in every strain, and the result if both sides bid their best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TrickTable {
    /// In the order of [`STRAINS`].
    pub tricks: [(Seat, [u8; STRAINS.len()]); 4],
    /// North-South's score.
    pub par: i64,
    /// The contracts that score it. There are none if it is best to pass the board out.
    pub par_contracts: Vec<Declared>,
}

impl TrickTable {
    pub(crate) fn tricks_of(&self, declarer: Seat, bid: Bid) -> u8 {
        self.tricks[declarer.slot()].1[bid.strain()]
    }
}

/// One contract on one deal.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub declared: Declared,
    pub is_made: bool,
    pub tricks: u8,
    /// The declaring side's.
    pub score: i64,
}

/// One opening lead against one contract.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    pub card: Card,
    pub is_beaten: bool,
    /// The defence's.
    pub tricks: u8,
}

impl Deal {
    fn start_play(&self, Declared { contract, declarer }: Declared) -> Tricks {
        Tricks::new(self.hands, declarer.after(1), contract.bid.trumps())
    }

    /// How a contract fares with every card in sight.
    pub(crate) fn trial(&self, declared: Declared) -> Trial {
        let Declared { contract, declarer } = declared;
        let tricks = tricks_of_side(&self.start_play(declared), declarer);
        let score = contract.score(tricks, self.vulnerable.includes(declarer));
        Trial { declared, is_made: tricks >= contract.target(), tricks, score }
    }

    /// How it fares after each opening lead.
    pub(crate) fn leads(&self, declared: Declared) -> Vec<Lead> {
        let target = declared.contract.target();
        let lead = |(card, tricks)| Lead { card: Card(card), is_beaten: 13 - tricks < target, tricks };
        let values = with_solver(&self.hands, |solver| solver.values_of_cards(&self.start_play(declared)));
        values.into_iter().rev().map(lead).collect()
    }

    /// It uses as many of the run's `threads` as no other table is using.
    pub(crate) fn table(&self, threads: usize) -> TrickTable {
        let by_strain = tricks_by_strain(&self.hands, threads);
        let (par, par_contracts) = par(&by_strain, self.dealer, self.vulnerable);
        let tricks = Seat::COMPASS.map(|declarer| (declarer, by_strain.map(|row| row[declarer.slot()])));
        TrickTable { tricks, par, par_contracts }
    }
}
