//! Writing a deal as BBO's practice tables take it.

use crate::cards::Suit;
use crate::games::contract_bridge::{Deal, Vulnerable};
use crate::seat::Seat;
use crate::words::joined;

/// LIN lists the hands in this order, and counts the dealer in it from 1.
const SEATS: [Seat; 4] = [Seat::S, Seat::W, Seat::N, Seat::E];

/// One line.
pub(crate) fn write_lin(deal: &Deal, board: u64) -> String {
    let holding = |seat: Seat, suit: Suit| {
        let ranks = deal.hands[seat.slot()].in_suit(suit).iter().rev().map(|card| card.rank_name());
        format!("{suit}{}", joined(ranks, ""))
    };
    let hands =
        joined(SEATS.map(|seat| joined(Suit::ALL.iter().rev().map(|&suit| holding(seat, suit)), "")), ",");
    let dealer = 1 + SEATS.iter().take_while(|&&seat| seat != deal.dealer).count();
    let vulnerable = match deal.vulnerable {
        Vulnerable::None => 'o',
        Vulnerable::NorthSouth => 'n',
        Vulnerable::EastWest => 'e',
        Vulnerable::All => 'b',
    };
    format!("qx|o{board}|md|{dealer}{hands}|rh||ah|Board {board}|sv|{vulnerable}|pg||\n")
}
