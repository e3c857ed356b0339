//! A board of Beast chess, for the audit.

use super::board::Piece;
use super::state::Beast;
use super::types::Deal;
use crate::rulebook::{Dealt, Deck, Fair, Feature, Game, Layout};

static LAYOUT: Layout = Layout {
    game: Beast::NAME,
    variant: "",
    least_deals: 80,
    cards: 16,
    deck: Deck { suits: 2, ranks: 8, card_at: |colour, animal| 8 * colour + animal, seats: 16, hand_size: 1 },
    row_of: |piece| piece,
    row_name: |piece| (Piece::at(piece).words(), format!("The {}", Piece::at(piece).words())),
    places: &["a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2", "a3", "b3", "c3", "d3", "a4", "b4", "c4", "d4"],
    from_dealer: &[],
    carries_over: true,
    // One in 16!.
    coincidence: 1.0 / 20_922_789_888_000.0,
    features: &[Feature {
        test: "neighbours",
        happening: "Two neighbours had the same colour",
        question: "Do pieces of one colour lie together?",
        fair: Fair::Count { mean: 11.2, variance: 5.349_744 },
    }],
    merged_kitty: None,
};

pub(super) fn dealt(board: &Deal) -> Dealt {
    let mut dealt = Dealt::of_hands(&LAYOUT, &mut [], |card| card);
    for (piece, square) in board.iter().zip(0..) {
        dealt.places[piece.index()] = square;
    }
    let in_files = (0..12).map(|square| (square, square + 4));
    let in_ranks = (0..16).filter(|square| square % 4 < 3).map(|square| (square, square + 1));
    let alike = in_files.chain(in_ranks).filter(|&(one, other)| board[one].colour() == board[other].colour());
    dealt.features[0] = alike.count() as u32;
    dealt.identity[0] = board.iter().fold(0, |packed, piece| packed << 4 | piece.index() as u64);
    dealt
}
