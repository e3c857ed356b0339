//! The double-dummy results of a whole deal.

use super::types::Deal;
use crate::error::{Error, Result};
use crate::games::tricks::{par, tricks_by_strain};
use crate::rulebook::{DoubleDummy, STRAINS, TrickTable};
use crate::seat::Seat;

fn no_thread() -> Error {
    Error::new("the system gave the solver no thread")
}

impl DoubleDummy for Deal {
    fn table(&self) -> Result<TrickTable> {
        let by_strain = tricks_by_strain(&self.hands).ok_or_else(no_thread)?;
        let (par, contracts) = par(&by_strain, self.dealer, |seat| self.vulnerable.includes(seat));
        let mut par_contracts = Vec::new();
        for contract in contracts {
            let doubled = if contract.is_doubled { "X" } else { "" };
            par_contracts.push(format!(
                "{}{}{doubled}-{}",
                contract.level, STRAINS[contract.strain], contract.declarer
            ));
        }
        let tricks = Seat::COMPASS.map(|declarer| (declarer, by_strain.map(|row| row[declarer.slot()])));
        Ok(TrickTable { tricks: tricks.into(), par, par_contracts })
    }
}
