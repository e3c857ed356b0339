//! Contract bridge as a map gives it.

use super::events::Listed;
use super::state::ContractBridge;
use super::types::{Card, Deal, Event, Move, NOTATION};
use crate::cards;
use crate::error::{Result, fail};
use crate::games::tricks::TrickEvent;
use crate::rulebook::{Checked, GivenDeal, Item, MapKeys, Mapped, NoSwitches};
use crate::seat::Seat;

impl Mapped for ContractBridge {
    const MAP_KEYS: MapKeys = MapKeys {
        of_deal: &["dealer", "vulnerable"],
        needed: &["vulnerable"],
        plays_singly: true,
        seat_in_moves: &[("contract", 2)],
        ..MapKeys::HANDS
    };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        NOTATION.parse(word).map(|card| items.push(card.bit() as Item))
    }

    fn deal_of(_: &NoSwitches, given: &GivenDeal, (): &mut ()) -> Result<Checked<Deal>> {
        let dealer = given.dealer.or(given.opener).unwrap_or(Seat::N);
        let Some(vulnerable) = &given.vulnerable else { fail!("the game has no line with `vulnerable`") };
        let vulnerable = vulnerable.parse()?;
        Ok(NOTATION.check_given(given).map(|hands| Deal { dealer, vulnerable, hands }))
    }

    #[inline]
    fn play_of(cards: &[Item], (): &mut ()) -> Result<Listed> {
        Ok(Listed::Move(Move::Card(Card(cards::Card::from_bit(cards[0].into())))))
    }

    fn trick_win(seat: Seat) -> Option<Event> {
        Some(Event::Trick(TrickEvent::Win { seat }))
    }
}
