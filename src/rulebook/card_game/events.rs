//! A [`CardGame`] in a record.

use super::deal::Deal;
use super::declared::CardGame;
use super::rules::Turn;
use super::settings::Settings;
use crate::cards::Card;
use crate::error::{Error, Result};
use crate::json::{Fields, Out, Value};
use crate::rulebook::logged::Logged;
use crate::rulebook::rules::Rulebook;
use crate::rulebook::violation::Checked;
use crate::seat::Seat;

pub(super) fn card_of_deck<G: CardGame>(word: &str) -> Result<Card> {
    let card = word.parse()?;
    if G::DECK.contains(card) { Ok(card) } else { Err(Error::is_not(word, "a card of this game's deck")) }
}

fn read_cards<G: CardGame>(list: Value) -> Result<Vec<Card>> {
    list.items()?.map(|card| card_of_deck::<G>(card.word()?)).collect()
}

fn write_cards(cards: impl Iterator<Item = Card>, out: &mut impl Out) {
    out.text("[");
    for (place, card) in cards.enumerate() {
        if place > 0 {
            out.text(",");
        }
        out.quoted(card);
    }
    out.text("]");
}

impl<G: CardGame> Logged for G {
    const TYPES: &'static [&'static str] = &["move"];
    type Reading = ();
    type Listed = <G as CardGame>::Move;

    fn read_deal(settings: &Settings<G>, fields: &Fields, (): &mut ()) -> Result<Checked<Deal>> {
        let seats = Self::seats(settings);
        let hands = fields.need("hands", |hands| hands.by_seat(seats, read_cards::<G>))?;
        let stock = fields.maybe("stock", read_cards::<G>)?.unwrap_or_default();
        Ok(Deal::checked(G::DECK, seats, G::HAND_SIZE, &hands, &stock))
    }

    fn read_event(settings: &Settings<G>, _: &str, fields: &Fields, (): &mut ()) -> Result<Self::Event> {
        Ok(Turn { seat: fields.seat("seat", Self::seats(settings))?, choice: fields.parse("move")? })
    }

    fn read_move(_: &Settings<G>, text: &str, (): &mut ()) -> Result<Self::Listed> {
        text.parse()
    }

    fn listed_event(&self, choice: Self::Listed, seat: Seat) -> Self::Event {
        Turn { seat, choice }
    }

    fn write_deal(deal: &Deal, out: &mut impl Out) {
        out.text(r#""hands":"#);
        out.by_seat(deal.seats(), |out, place| write_cards(deal.hand(deal.seats()[place]).iter().rev(), out));
        if !deal.stock().is_empty() {
            out.text(r#","stock":"#);
            write_cards(deal.stock().iter().copied(), out);
        }
    }

    fn write_event(event: &Self::Event, out: &mut impl Out) {
        out.open("move", event.seat);
        out.text(r#"","move":"#);
        out.quoted(event.choice);
        out.text("}");
    }
}
