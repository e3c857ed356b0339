//! The double-dummy results of a whole deal.

use std::fmt;
use std::str::FromStr;

use super::calls::{Contract, STRAINS};
use super::types::{Card, Deal};
use crate::error::{Error, Result};
use crate::games::tricks::{Tricks, par, tricks_by_strain, tricks_of_side, values_of_cards};
use crate::seat::Seat;

/// A contract and its declarer. It prints and parses as `3NT-S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Declared {
    pub contract: Contract,
    pub declarer: Seat,
}

impl Declared {
    fn read(text: &str) -> Option<Self> {
        let (contract, declarer) = text.split_once('-')?;
        Some(Self { contract: contract.parse().ok()?, declarer: Seat::among(declarer, &Seat::COMPASS).ok()? })
    }
}

impl FromStr for Declared {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text)
            .ok_or_else(|| Error::is_not(text, "a contract and its declarer, such as 3NT-S or 4HX-W"))
    }
}

impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.contract, self.declarer)
    }
}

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
    pub(crate) fn trial(&self, declared: Declared) -> Result<Trial> {
        let Declared { contract, declarer } = declared;
        let tricks = tricks_of_side(&self.start_play(declared), declarer)?;
        let score = contract.score(tricks, self.vulnerable.includes(declarer));
        Ok(Trial { declared, is_made: tricks >= contract.target(), tricks, score })
    }

    /// How it fares after each opening lead.
    pub(crate) fn leads(&self, declared: Declared) -> Result<Vec<Lead>> {
        let target = declared.contract.target();
        let lead = |(card, tricks)| Lead { card: Card(card), is_beaten: 13 - tricks < target, tricks };
        Ok(values_of_cards(&self.start_play(declared))?.into_iter().rev().map(lead).collect())
    }

    pub(crate) fn table(&self) -> Result<TrickTable> {
        let by_strain = tricks_by_strain(&self.hands)?;
        let (par, contracts) = par(&by_strain, self.dealer, |seat| self.vulnerable.includes(seat));
        let mut par_contracts = Vec::new();
        for found in contracts {
            let doubled = if found.is_doubled { "X" } else { "" };
            let contract = format!("{}{}{doubled}", found.level, STRAINS[found.strain]).parse()?;
            par_contracts.push(Declared { contract, declarer: found.declarer });
        }
        let tricks = Seat::COMPASS.map(|declarer| (declarer, by_strain.map(|row| row[declarer.slot()])));
        Ok(TrickTable { tricks, par, par_contracts })
    }
}
