//! An ending of bridge that a file holds.

use super::chosen::{Choice, Which};
use crate::cards::Suit;
use crate::formats::{Entries, Entry};
use crate::games::contract_bridge::{ContractBridge, STRAINS, spell_hand};
use crate::rulebook::Rulebook;

/// A position as a person would have typed it.
#[derive(Default)]
pub(crate) struct Ending {
    /// From North on.
    pub hands: Vec<String>,
    pub trumps: Option<String>,
    pub turn: Option<String>,
}

impl Ending {
    /// The seat that the `Play` tag names leads, or else the one on the declarer's left.
    fn of(entry: &Entry, takes_whole_deal: bool) -> Option<Self> {
        let (deal, state) = entry.sound()?.of_game::<ContractBridge>()?.game.as_ref()?;
        if deal.hands.iter().any(|hand| hand.is_empty())
            || (ContractBridge::is_whole(deal) && !takes_whole_deal)
        {
            return None;
        }
        let (contract, declarer) = state.contract().unzip();
        let leader =
            entry.sheet.as_ref().and_then(|sheet| sheet.leader).or(declarer.map(|seat| seat.after(1)));
        let strain = |suit: Option<Suit>| STRAINS[suit.map_or(STRAINS.len() - 1, |suit| suit as usize)];
        Some(Self {
            hands: deal.hands.map(spell_hand).into(),
            trumps: contract.map(|contract| strain(contract.bid().suit()).to_owned()),
            turn: leader.map(|seat| seat.to_string()),
        })
    }

    /// The record that is asked for, or else the only one of the input, if that is an ending. It reports nothing, so
    /// whatever else the input is can then be read in the usual way.
    pub(crate) fn find(choice: &Choice, takes_whole_deal: bool) -> Option<Self> {
        let mut entries = Entries::new(choice.inputs);
        let Which::At(place) = choice.which else {
            return Self::of(&entries.next()?.ok()?, takes_whole_deal).filter(|_| entries.next().is_none());
        };
        Self::of(&entries.nth(usize::try_from(place).ok()?)?.ok()?, takes_whole_deal)
    }
}
