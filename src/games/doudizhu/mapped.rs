//! Dou Dizhu as a map gives it.

use super::cards::Cards;
use super::events::{Listed, Packet, Suited, check_deal, play_of};
use super::notation::{Gathered, Named, read_cards};
use super::state::{Doudizhu, HAND, SEATS};
use super::switches::Rules;
use super::types::{Deal, Event};
use crate::bits::ones;
use crate::error::Result;
use crate::rulebook::{Checked, GivenDeal, Item, MapKeys, Mapped};
use crate::seat::Seat;

/// Added to a card's bit, it says that the log gives only the rank.
const SUITLESS: Item = 64;

fn named(item: Item) -> Named {
    let card = Named::at((item % SUITLESS).into());
    Named { suit: card.suit.filter(|_| item < SUITLESS), ..card }
}

impl Gathered {
    #[inline]
    fn add_items(&mut self, items: &[Item]) -> Packet {
        let before = self.cards;
        // Nearly always they are different cards with suits.
        let suited = items.iter().filter(|&&item| item < SUITLESS).fold(0, |cards, item| cards | 1 << item);
        if Cards(suited).len() as usize != items.len() || !self.add_suited(Cards(suited)) {
            items.iter().for_each(|&item| self.add(named(item)));
        }
        Packet { cards: self.cards.without(before), size: items.len() }
    }
}

impl Mapped for Doudizhu {
    const MAP_KEYS: MapKeys =
        MapKeys { of_deal: &["first", "kitty"], seat_in_moves: &[("landlord", 1)], ..MapKeys::HANDS };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        read_cards(word, |card| {
            let mut alone = Gathered::default();
            alone.add(card);
            items.extend(
                ones(alone.cards.0).map(|bit| bit as Item + SUITLESS * u8::from(alone.without_suits)),
            );
        })
    }

    /// A kitty that the log does not give is the rest of the deck. A hand that has it already belongs to `first`.
    fn deal_of(rules: &Rules, given: &GivenDeal, suited: &mut Suited) -> Result<Checked<Deal>> {
        let mut deck = Gathered::default();
        let hands = SEATS.map(|seat| deck.add_items(&given.hands[seat.index()]));
        let rest = Cards::DECK.without(deck.cards);
        let kitty = match &given.pile {
            Some(kitty) => deck.add_items(kitty),
            None => Packet { cards: rest, size: (Cards::DECK.len() as usize).saturating_sub(deck.count) },
        };
        suited.note(&deck)?;
        let with_kitty = SEATS.into_iter().find(|seat| hands[seat.index()].size > HAND);
        Ok(check_deal(rules, given.opener.or(with_kitty).unwrap_or(Seat::P1), &hands, kitty, &deck))
    }

    #[inline]
    fn play_of(cards: &[Item], suited: &mut Suited) -> Result<Listed> {
        let mut gathered = Gathered::default();
        gathered.add_items(cards);
        play_of(gathered, suited)
    }

    fn trick_win(seat: Seat) -> Option<Event> {
        Some(Event::TrickWin { seat })
    }
}
