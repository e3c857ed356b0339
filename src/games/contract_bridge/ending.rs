//! A position from four hands that a person has typed, at the start of a trick.

use super::calls::{Bid, Contract, STRAINS, Vulnerable};
use super::holding::read_hand;
use super::state::{ContractBridge, Phase};
use super::types::Deal;
use crate::cards::{CardSet, Suit};
use crate::error::{Error, Part, Result, fail};
use crate::games::tricks::Tricks;
use crate::rulebook::{NoSwitches, Rulebook, TypedEndgame};
use crate::seat::Seat;
use crate::words::joined;

/// Reads a strain by its letter, or in words.
fn read_strain(text: &str) -> Result<Bid> {
    const WORDS: [&str; STRAINS.len()] = ["clubs", "diamonds", "hearts", "spades", "notrumps"];
    let typed = text.to_lowercase().replace([' ', '-'], "");
    let by_symbol = Suit::all().find(|suit| suit.symbol().to_string() == typed);
    let typed = by_symbol.map_or(typed, |suit| suit.word().to_lowercase());
    let is_meant = |word: &&str| !typed.is_empty() && word.starts_with(&typed);
    let place = WORDS.iter().position(is_meant).or(matches!(typed.as_str(), "nt" | "none").then_some(4));
    place.map(|place| Bid(place as u8)).ok_or_else(|| Error::is_not(text, "one of C, D, H, S and NT"))
}

/// The hands go clockwise from North. A value is then the tricks that a side takes from here on.
pub(super) fn read(rules: &NoSwitches, typed: &TypedEndgame) -> Result<ContractBridge> {
    typed.refuse_all_but(&[Part::Hand, Part::Turn, Part::Trumps], "bridge")?;
    let hands = typed.hands.iter().map(|hand| read_hand(hand)).collect::<Result<Vec<CardSet>>>()?;
    let Ok(hands) = <[CardSet; 4]>::try_from(hands) else { fail!("an ending needs all four hands") };
    let sizes = hands.map(CardSet::len);
    if sizes != [sizes[0]; 4] || !(1..=13).contains(&sizes[0]) {
        fail!("the hands have {} cards; at the start of a trick they have equally many", joined(sizes, ", "));
    }
    if hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand).len() < 4 * sizes[0] {
        fail!("some card is in two hands");
    }
    let needed = |what: &str, part| Error::new(format!("an ending needs {what}")).in_part(part);
    let trumps = typed.trumps.ok_or_else(|| needed("its trumps, or NT", Part::Trumps))?;
    let bid = read_strain(trumps).map_err(|error| error.in_part(Part::Trumps))?;
    let turn = typed.turn.ok_or_else(|| needed("the seat that is to lead", Part::Turn))?;
    let leader = Seat::among(turn, &Seat::COMPASS).map_err(|error| error.in_part(Part::Turn))?;
    let deal = Deal { dealer: Seat::N, vulnerable: Vulnerable::None, hands };
    Ok(ContractBridge {
        phase: Phase::Play,
        // The contract only says what is trumps.
        contract: Some((Contract { bid, doubles: 0 }, leader)),
        tricks: Tricks { played: 52 - 4 * sizes[0] as u8, ..Tricks::new(hands, leader, bid.trumps()) },
        ..ContractBridge::start(rules, &deal, &mut |_| {})
    })
}

/// What stands beside the hands of an ending.
pub(super) fn fact(game: &ContractBridge) -> String {
    let trumps = game.contract.and_then(|(contract, _)| contract.bid.suit());
    trumps.map_or("No trumps".to_owned(), |suit| format!("{} are trumps", suit.word()))
}
