//! Zha Jin Hua as numbers.

use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::Move;
use crate::cards::{Card, CardSet};
use crate::rulebook::{Circle, Observed, Row, View};

const DECK: usize = 52;
/// What a seat has paid can be too much for one number of a row, so it is given as digits in base 128.
const DIGITS: u32 = 3;
const BITS_OF_A_DIGIT: u32 = 7;

impl Observed for Zhajinhua {
    fn actions(rules: &Rules) -> Vec<Move> {
        let raises = (2..=rules.max_stake).map(Move::Raise);
        let comparisons = rules.seats().iter().copied().map(Move::Compare);
        [Move::Look, Move::Fold, Move::Call].into_iter().chain(raises).chain(comparisons).collect()
    }

    fn observe(view: &View<Self>, row: &mut Row) {
        let circle = Circle { seats: view.masked.rules.seats(), viewer: view.seat };
        let seats = circle.seats.len();
        row.marks("hand", DECK, view.hand().unwrap_or(CardSet::EMPTY).iter().map(Card::place_in_deck));
        row.marks("seat", seats, [view.seat.index()]);
        row.marks("first", seats, [circle.place(view.first())]);
        row.numbers("round", std::iter::once(view.round()));
        row.numbers("stake", std::iter::once(view.stake() as u8));
        row.numbers("in", circle.iter().map(|seat| view.is_in(seat).into()));
        row.numbers("looked", circle.iter().map(|seat| view.has_looked(seat).into()));

        let paid = row.part("paid", DIGITS as usize * seats);
        for (digit, cells) in (0..DIGITS).zip(paid.chunks_mut(seats)) {
            for (cell, seat) in cells.iter_mut().zip(circle.iter()) {
                *cell = (view.paid(seat) >> (BITS_OF_A_DIGIT * digit)) as i8 & i8::MAX;
            }
        }

        let raises = row.part("raises", seats);
        let comparisons = row.part("comparisons", seats);
        for &(seat, choice) in view.history {
            match choice {
                Move::Raise(_) => raises[circle.place(seat)] += 1,
                Move::Compare(_) => comparisons[circle.place(seat)] += 1,
                _ => {}
            }
        }
    }
}
