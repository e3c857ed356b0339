//! Zha Jin Hua as a map gives it.

use super::events::{check_hands, read_card};
use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::Deal;
use crate::cards::Card;
use crate::error::Result;
use crate::rulebook::{Checked, GivenDeal, Item, MapKeys, Mapped};
use crate::seat::Seat;

impl Mapped for Zhajinhua {
    const MAP_KEYS: MapKeys =
        MapKeys { of_deal: &["first"], seat_in_moves: &[("compare", 1)], ..MapKeys::HANDS };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        read_card(word).map(|card| items.push(card.bit() as Item))
    }

    fn deal_of(rules: &Rules, given: &GivenDeal, (): &mut ()) -> Result<Checked<Deal>> {
        let (seats, first) = (rules.seats(), given.opener.unwrap_or(Seat::P1));
        let lists = given.hands.each_ref().map(|hand| Card::from_bits(hand));
        Ok(check_hands(seats, &lists).map(|hands| Deal { seats, first, hands }))
    }
}
