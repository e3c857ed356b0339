//! A [`CardGame`] as a map gives it.

use super::deal::Deal;
use super::declared::CardGame;
use super::events::card_of_deck;
use super::settings::Settings;
use crate::cards::Card;
use crate::error::Result;
use crate::rulebook::mapped::{GivenDeal, Item, MapKeys, Mapped};
use crate::rulebook::rules::Rulebook;
use crate::rulebook::violation::Checked;
use crate::words::joined;

impl<G: CardGame> Mapped for G {
    const MAP_KEYS: MapKeys = MapKeys { of_deal: &["stock"], ..MapKeys::HANDS };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        card_of_deck::<G>(word).map(|card| items.push(card.bit() as Item))
    }

    fn deal_of(settings: &Settings<G>, given: &GivenDeal, (): &mut ()) -> Result<Checked<Deal>> {
        let hands = given.hands.each_ref().map(|hand| Card::from_bits(hand));
        let stock = Card::from_bits(given.pile.as_deref().unwrap_or_default());
        let seats = Self::seats(settings);
        Ok(Deal::checked(G::DECK, seats, G::HAND_SIZE, &hands[..seats.len()], &stock))
    }

    fn play_of(cards: &[Item], (): &mut ()) -> Result<Self::Listed> {
        joined(Card::from_bits(cards), " ").parse()
    }
}
