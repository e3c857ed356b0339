//! The double-dummy results of a whole deal.

use super::calls::Contract;
use super::types::{Deal, NOTATION};
use crate::error::{Error, Result};
use crate::games::tricks::{Tricks, par, tricks_by_strain, tricks_of_side, values_of_cards};
use crate::rulebook::{DoubleDummy, Lead, STRAINS, Trial, TrickTable};
use crate::seat::Seat;

fn no_thread() -> Error {
    Error::new("the system gave the solver no thread")
}

impl Deal {
    /// Reads `3NT-S`, and sets up its play.
    fn start_play(&self, text: &str) -> Result<(Contract, Seat, Tricks)> {
        let read = |(contract, declarer): (&str, &str)| {
            Some((contract.parse().ok()?, Seat::among(declarer, &Seat::COMPASS).ok()?))
        };
        let refusal =
            || Error::is_not(text, "a contract and its declarer, such as 3NT-S or 4HX-W").at("--contract");
        let (contract, declarer): (Contract, Seat) =
            text.split_once('-').and_then(read).ok_or_else(refusal)?;
        Ok((contract, declarer, Tricks::new(self.hands, declarer.after(1), contract.bid.trumps())))
    }
}

impl DoubleDummy for Deal {
    fn trial(&self, contract: &str) -> Result<Trial> {
        let (contract, declarer, play) = self.start_play(contract)?;
        let tricks = tricks_of_side(&play, declarer).ok_or_else(no_thread)?;
        Ok(Trial {
            contract: format!("{contract}-{declarer}"),
            declarer,
            is_made: tricks >= contract.target(),
            tricks,
            score: contract.score(tricks, self.vulnerable.includes(declarer)),
        })
    }

    fn leads(&self, contract: &str) -> Result<Vec<Lead>> {
        let (contract, _, play) = self.start_play(contract)?;
        let lead = |(card, tricks)| Lead {
            card: NOTATION.spell(card),
            is_beaten: 13 - tricks < contract.target(),
            tricks,
        };
        Ok(values_of_cards(&play).ok_or_else(no_thread)?.into_iter().rev().map(lead).collect())
    }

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
