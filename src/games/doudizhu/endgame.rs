//! A position from hands that a person has typed.

use super::cards::{Cards, Ranks};
use super::notation::Gathered;
use super::plays::Readings;
use super::state::{Doudizhu, HAND, KITTY, Phase, SEATS, next};
use super::switches::{Bidding, Doubling, Rules};
use super::types::Deal;
use crate::error::{Error, Part, Result, fail};
use crate::rulebook::{Rulebook, TypedEndgame};
use crate::seat::Seat;

fn read_hand(text: &str, seat: Seat) -> Result<Ranks> {
    if text.contains('=') {
        fail!("give only the cards; the hands come in the order of the seats");
    }
    let hand: Ranks = text.parse()?;
    let (whose, most) = if seat == Seat::P1 { ("the landlord", HAND + KITTY) } else { ("a peasant", HAND) };
    match hand.len() {
        0 => fail!("there are no cards, so the game is over"),
        size if size > most => fail!("{whose} has at most {most} cards, and this hand has {size}"),
        _ => Ok(hand),
    }
}

/// The first hand is the landlord's. With two hands, the third seat has no cards and so always passes.
pub(super) fn read(rules: &Rules, typed: &TypedEndgame) -> Result<Doudizhu> {
    typed.refuse_all_but(&[Part::Hand, Part::Turn, Part::PlayToBeat], "Dou Dizhu")?;
    let Some(seats) = SEATS.get(..typed.hands.len()).filter(|seats| seats.len() >= 2) else {
        return Err(Error::new("an endgame has two or three hands, the landlord's first").in_part(Part::Hand));
    };
    let mut hands = [Cards::NONE; 3];
    let mut deck = Cards::DECK;
    let mut ranks = Vec::new();
    for (&seat, text) in seats.iter().zip(typed.hands) {
        ranks.push(read_hand(text, seat).map_err(|error| error.at(seat).in_part(Part::Hand))?);
    }
    let on_table: Option<Ranks> =
        typed.beat.map(str::parse).transpose().map_err(|error: Error| error.in_part(Part::PlayToBeat))?;
    let all_cards = format!("{} {}", typed.hands.join(" "), typed.beat.unwrap_or_default());
    Gathered::parse(&all_cards)?.sound().map_err(|error| error.at("the cards do not come from one deck"))?;
    for (hand, ranks) in hands.iter_mut().zip(ranks) {
        *hand = deck.take(ranks);
        deck = deck.without(*hand);
    }

    let rules = Rules { bidding: Bidding::None, doubling: Doubling::None, ..*rules };
    let deal = Deal { first: Seat::P1, hands, kitty: Cards::NONE, suited: false };
    let mut game = Doudizhu::start(&rules, &deal, &mut |_| {});
    game.phase = Phase::Play;
    game.left[..hands.len()].copy_from_slice(&hands.map(|hand| hand.len() as u8));
    if let Some(turn) = typed.turn {
        game.turn = Seat::among(turn, seats).map_err(|error| error.in_part(Part::Turn))?;
    }
    if let Some(cards) = on_table {
        game.to_beat = rules.plays.kept(cards, Readings::NONE);
        if game.to_beat.is_empty() {
            return Err(Error::is_not(typed.beat.unwrap_or_default(), "a play under these rules")
                .in_part(Part::PlayToBeat));
        }
        // It was played by the last seat before this one that has cards, and has not passed.
        let previous = next(next(game.turn));
        let has_passed = typed.has_passed || !seats.contains(&previous);
        if typed.has_passed && seats.len() < SEATS.len() {
            fail!("a pass by the last seat needs a third hand, since the play was made two seats before");
        }
        game.last_seat = if has_passed { next(game.turn) } else { previous };
        game.passes = has_passed.into();
        game.last_cards = cards;
    }
    Ok(game)
}
