//! A deal that a person has typed, as in PBN's `Deal` tag.

use std::sync::Arc;

use super::hands::GivenHands;
use super::pbn::read_any_deal;
use crate::cards::CardSet;
use crate::engine::{AnyRecord, Replayed};
use crate::error::{Error, Result, fail};
use crate::games::contract_bridge::{ContractBridge, Deal, NOTATION, Vulnerable};
use crate::record::Header;
use crate::rulebook::{NoSwitches, Rulebook, Violation};
use crate::seat::Seat;

fn read_hands(text: &str) -> Result<[CardSet; 4]> {
    let listed = read_any_deal(text)?;
    // A card that is given twice would otherwise show only as a fourth hand that is too long.
    NOTATION.check_known_cards(&listed).map_err(Violation::into_error)?;
    GivenHands::Listed(listed).check().map_err(Violation::into_error)
}

/// The hands of a whole deal or of an ending, from North on.
pub(crate) fn typed_hands(text: &str) -> Result<[CardSet; 4]> {
    read_hands(text).map_err(|error| error.at("--deal"))
}

pub(crate) fn typed_vulnerability(text: &str) -> Result<Vulnerable> {
    match text {
        both if both.eq_ignore_ascii_case("both") => Ok(Vulnerable::All),
        neither if neither.eq_ignore_ascii_case("neither") => Ok(Vulnerable::None),
        name => name.parse().map_err(|error: Error| error.at("--vulnerable")),
    }
}

/// It is board 1, with that board's dealer and vulnerability unless told otherwise.
pub(crate) fn typed_deal(
    hands: &str,
    dealer: Option<&str>,
    vulnerable: Option<&str>,
) -> Result<Box<dyn AnyRecord>> {
    let hands = typed_hands(hands)?;
    let dealer = Seat::among(dealer.unwrap_or("N"), &Seat::COMPASS).map_err(|error| error.at("--dealer"))?;
    let vulnerable = typed_vulnerability(vulnerable.unwrap_or("None"))?;
    let deal = Deal { dealer, vulnerable, hands };
    if !ContractBridge::is_whole(&deal) {
        fail!("--deal: it needs three or four hands of 13 cards; an ending needs --trumps and --turn");
    }
    let rules = NoSwitches::default();
    let header =
        Arc::new(Header { meta: Some(r#"{"board":1}"#.to_owned()), ..Header::new::<ContractBridge>(&rules) });
    Ok(Box::new(Replayed::<ContractBridge>::unplayed(header, None, rules, deal)))
}
