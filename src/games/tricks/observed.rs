//! Trick play as numbers.

use super::state::Tricks;
use crate::cards::Card;
use crate::rulebook::{Circle, Row};
use crate::seat::Seat;

pub(crate) const DECK: usize = 52;

/// The parts with which the rows of both bridges start. `cards` are those played so far, in order.
#[inline]
pub(crate) fn observe_tricks(
    tricks: &Tricks,
    dealer: Seat,
    circle: Circle,
    cards: impl Iterator<Item = (Seat, Card)>,
    row: &mut Row,
) {
    row.marks("hand", DECK, tricks.hands[circle.viewer.slot()].iter().map(Card::place_in_deck));
    row.marks("trick", DECK, tricks.trick().map(|(_, card)| card.place_in_deck()));
    let played = row.part("played", 4 * DECK);
    let played_in = row.part("played_in", DECK);
    for (earlier_cards, (seat, card)) in cards.enumerate() {
        played[circle.place(seat) * DECK + card.place_in_deck()] = 1;
        played_in[card.place_in_deck()] = 1 + (earlier_cards / 4) as i8;
    }
    row.numbers("tricks_won", circle.iter().map(|seat| tricks.won[seat.slot()]));
    row.marks("dealer", 4, [circle.place(dealer)]);
}
