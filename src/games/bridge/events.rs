//! Simplified bridge in a record.

use super::state::{Bridge, Card, Deal, NOTATION};
use crate::error::Result;
use crate::games::tricks::TrickEvent;
use crate::json::{Fields, Out};
use crate::rulebook::{Checked, Escape, Logged, NoSwitches};
use crate::seat::Seat;

impl Logged for Bridge {
    const TYPES: &'static [&'static str] = &["lead", "play", "trick_win"];
    type Reading = ();
    type Listed = Card;

    fn read_deal(_: &NoSwitches, fields: &Fields, (): &mut ()) -> Result<Checked<Deal>> {
        let dealer = fields.seat("dealer", &Seat::COMPASS)?;
        let leader = fields.seat("leader", &Seat::COMPASS)?;
        Ok(NOTATION.read_hands(fields)?.map(|hands| Deal { dealer, leader, hands }))
    }

    #[inline(always)]
    fn read_event(_: &Self::Rules, name: &str, fields: &Fields, (): &mut ()) -> Result<TrickEvent> {
        NOTATION.read_event(name, fields)
    }

    #[inline]
    fn read_short_move(bytes: u64) -> Option<Card> {
        NOTATION.look_up(bytes).map(Card)
    }

    fn read_move(_: &Self::Rules, text: &str, (): &mut ()) -> Result<Card> {
        text.parse()
    }

    fn listed_event(&self, listed: Card, seat: Seat) -> TrickEvent {
        self.tricks.event(seat, listed.0)
    }

    #[inline]
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, _: Escape) {
        NOTATION.write_card(choice.0, out);
    }

    #[inline(always)]
    fn write_deal(deal: &Deal, out: &mut impl Out) {
        out.text(r#""dealer":""#);
        out.seat(deal.dealer);
        out.text(r#"","leader":""#);
        out.seat(deal.leader);
        out.text("\",");
        NOTATION.write_hands(&deal.hands, out);
    }

    #[inline(always)]
    fn write_event(event: &TrickEvent, out: &mut impl Out) {
        NOTATION.write_event(event, out);
    }

    #[inline(always)]
    fn peek(&self, text: &[u8]) -> Option<TrickEvent> {
        NOTATION.peek(&self.tricks, text)
    }

    #[inline]
    fn peek_length(&self, text: &[u8]) -> Option<usize> {
        const SHORTEST: usize = r#",{"type":"play","seat":"N","card":"H5"}"#.len();
        Some(SHORTEST + usize::from(*text.get(SHORTEST - 2)? != b'"'))
    }
}
