//! Simplified bridge as a map gives it.

use super::state::{Bridge, Card, Deal, NOTATION};
use crate::cards;
use crate::error::Result;
use crate::games::tricks::TrickEvent;
use crate::rulebook::{Checked, GivenDeal, Item, MapKeys, Mapped, NoSwitches};
use crate::seat::Seat;

impl Mapped for Bridge {
    const MAP_KEYS: MapKeys =
        MapKeys { of_deal: &["dealer", "leader"], plays_singly: true, ..MapKeys::HANDS };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        NOTATION.parse(word).map(|card| items.push(card.bit() as Item))
    }

    /// Where only one of the two is known, the leader sits on the dealer's left.
    fn deal_of(_: &NoSwitches, given: &GivenDeal, (): &mut ()) -> Result<Checked<Deal>> {
        let leader = given.opener.unwrap_or(given.dealer.unwrap_or(Seat::N).after(1));
        let dealer = given.dealer.unwrap_or(leader.after(3));
        Ok(NOTATION.check_given(given).map(|hands| Deal { dealer, leader, hands }))
    }

    #[inline]
    fn play_of(cards: &[Item], (): &mut ()) -> Result<Card> {
        Ok(Card(cards::Card::from_bit(cards[0].into())))
    }

    fn trick_win(seat: Seat) -> Option<TrickEvent> {
        Some(TrickEvent::Win { seat })
    }
}
