//! Trick play as a bot is told it.

use serde::Serialize;

use super::notation::Notation;
use super::state::Tricks;
use crate::cards::CardSet;
use crate::json::Members;
use crate::seat::Seat;

#[derive(Serialize)]
struct Played<'a> {
    r#move: &'a str,
    seat: &'a str,
}

impl Notation {
    /// A hand in a bot's view, from high to low.
    pub(crate) fn write_hand(&self, name: &str, hand: CardSet, fields: &mut Members) {
        fields.add_list(name, hand.iter().rev().map(|card| self.name(card)));
    }

    /// The fields that both bridges have in a bot's view.
    pub(crate) fn write_view(&self, tricks: &Tricks, seat: Seat, dealer: Seat, fields: &mut Members) {
        let trick = tricks.trick().map(|(seat, card)| Played { r#move: self.name(card), seat: seat.name() });
        self.write_hand("hand", tricks.hands[seat.slot()], fields);
        fields.add("dealer", dealer.name());
        fields.add_list("trick", trick);
        fields.add_by_seat("tricks_won", &Seat::COMPASS, |seat| tricks.won[seat.slot()]);
    }
}
