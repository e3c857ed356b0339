//! Writing a record in PBN's export format.

use std::any::Any;

use super::pbn::{META_TAGS, PLAYER_TAGS};
use super::pbn_tags::Tag;
use crate::cards::{CardSet, Suit};
use crate::engine::{AnyRecord, Replayed};
use crate::error::{Result, fail};
use crate::game::{Rulebook, Seat};
use crate::games::contract_bridge::{Call, ContractBridge, Deal, Event, Move, NOTATION};
use crate::words::joined;

/// What a file starts with.
pub(crate) const PBN_HEADER: &str = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n";

/// The text of a legal or partial record. An empty line must come between two of them.
pub(crate) fn write_pbn(record: &dyn AnyRecord) -> Result<String> {
    let Some(record @ Replayed { game: Some((deal, state)), .. }) =
        (record as &dyn Any).downcast_ref::<Replayed<ContractBridge>>()
    else {
        fail!(
            "PBN holds only contract-bridge, and this is {}; --game contract-bridge picks those records",
            record.header().game.name
        );
    };
    let mut text = String::new();
    for &tag in Tag::ALL {
        let (value, section) = match tag {
            Tag::Auction => auction(record, deal, state).unzip(),
            Tag::Play => play(record, state).unzip(),
            _ => (value(tag, record, deal, state), None),
        };
        // The first fifteen must be there, known or not.
        if let Some(value) = value.or_else(|| (tag <= Tag::Result).then(|| "?".to_owned())) {
            text += &format!("[{tag} \"{}\"]\r\n", escaped(&value));
        }
        text.extend(section.iter().flat_map(|words| words.chunks(4)).map(|row| row.join(" ") + "\r\n"));
    }
    Ok(text)
}

fn escaped(value: &str) -> String {
    // A reader would take `#` for "as before", and strips a leading `##`.
    let guard = if value == "#" || value.starts_with("##") { "##" } else { "" };
    guard.to_owned() + &value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

fn value(tag: Tag, record: &Replayed<ContractBridge>, deal: &Deal, state: &ContractBridge) -> Option<String> {
    let passed_out = state.contract().is_none() && state.end().is_some();
    let in_meta = || record.header.meta(META_TAGS.iter().find(|pair| pair.1 == tag)?.0);
    match tag {
        Tag::Board => record.board(),
        Tag::Dealer => Some(deal.dealer.to_string()),
        Tag::Vulnerable => Some(deal.vulnerable.to_string()),
        Tag::Deal => Some(format!(
            "{}:{}",
            deal.dealer,
            joined((0..4).map(|step| hand(deal.hands[deal.dealer.after(step).index()])), " ")
        )),
        Tag::Contract if passed_out => Some("Pass".to_owned()),
        Tag::Declarer | Tag::Result if passed_out => Some(String::new()),
        Tag::Contract => state.contract().map(|(contract, _)| contract.to_string()),
        Tag::Declarer => state.contract().map(|(_, declarer)| declarer.to_string()),
        Tag::Result => state.declarer_tricks().map(|tricks| tricks.to_string()),
        Tag::Score => in_meta().or_else(|| record.close.end().map(|end| format!("NS {}", end.scores[0]))),
        _ => match PLAYER_TAGS.iter().position(|&player| player == tag) {
            Some(seat) => Some(record.header.player(seat).to_owned()).filter(|name| !name.is_empty()),
            None => in_meta(),
        },
    }
}

fn hand(cards: CardSet) -> String {
    joined(
        Suit::ALL
            .iter()
            .rev()
            .map(|&suit| joined(cards.in_suit(suit).iter().rev().map(|card| NOTATION.rank(card)), "")),
        ".",
    )
}

/// The first seat and the words of the auction, unless the record has none.
fn auction(
    record: &Replayed<ContractBridge>,
    deal: &Deal,
    state: &ContractBridge,
) -> Option<(String, Vec<String>)> {
    let spell = |event: &Event| match *event {
        Event::Call { call: Call::Pass, .. } => Some("Pass".to_owned()),
        Event::Call { call, .. } => Some(call.to_string()),
        _ => None,
    };
    let is_due = state.contract().is_none() && state.end().is_none();
    let words: Vec<String> =
        record.events.iter().map_while(spell).chain(is_due.then(|| "+".to_owned())).collect();
    (!words.is_empty()).then(|| (deal.dealer.to_string(), words))
}

/// The opening leader and the words of the play, if there is a contract.
fn play(record: &Replayed<ContractBridge>, state: &ContractBridge) -> Option<(String, Vec<String>)> {
    let leader = state.contract()?.1.after(1);
    let card = |event: &Event| match ContractBridge::choice(event)? {
        Move::Card(card) => Some((crate::game::Event::seat(event)?, card.to_string())),
        Move::Call(_) => None,
    };
    let due = state.to_act().map(|seat| (seat, "+".to_owned()));
    let laid: Vec<(Seat, String)> = record.events.iter().filter_map(card).chain(due).collect();
    let mut words = vec!["-".to_owned(); laid.len().next_multiple_of(4)];
    for (place, (seat, word)) in laid.into_iter().enumerate() {
        words[place / 4 * 4 + (seat.index() + 4 - leader.index()) % 4] = word;
    }
    words.extend(matches!(record.events.last(), Some(Event::Claim { .. })).then(|| "*".to_owned()));
    Some((leader.to_string(), words))
}
