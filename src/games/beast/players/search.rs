//! The guesses and playouts of `search`. The player counts pieces after a few turns, and the judge plays to the end.

use super::greedy::{Knowledge, worth};
use crate::bits::Portable;
use crate::chance::Rng;
use crate::games::beast::board::{Piece, squares};
use crate::games::beast::state::Beast;
use crate::games::beast::types::Move;
use crate::rulebook::{Rulebook, View, Worth};
use crate::seat::Seat;
use crate::thinking::{Estimated, Playouts, RulesOfThumb, led_by};

/// The turns that a playout looks ahead before it counts the pieces.
const HORIZON: usize = 8;

impl Beast {
    /// One move in eight is random, so that playouts differ once every piece is face up.
    fn move_by_rule_of_thumb(&mut self, rng: &mut Rng) {
        let event = match self.heuristic() {
            Some(best) if rng.below(8) > 0 => best,
            _ => self.random(rng, Portable),
        };
        self.apply_unchecked(event, |_| {});
    }

    /// How far ahead in pieces `seat` is.
    fn balance(&self, seat: Seat) -> i64 {
        let signed = |piece: Piece| {
            if Some(piece.colour()) == self.colour(seat) {
                -worth(piece.animal())
            } else {
                worth(piece.animal())
            }
        };
        self.captured().map(signed).sum::<i32>().into()
    }
}

impl Playouts for Beast {
    const EFFORT: u32 = 3000;

    fn shortlist(view: &View<Self>, legal: &[Move]) -> Vec<Move> {
        let known = Knowledge::new(&view.masked);
        let mut moves = legal.to_vec();
        moves.sort_by_cached_key(|&choice| -known.merit(view.masked.propose(choice)));
        led_by(Self::greedy(view), moves)
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let hidden = view.hidden();
        move |rng| {
            let mut sample = view.masked.clone();
            let mut deck = hidden.clone();
            for (square, left) in squares(view.masked.face_down).zip((1..=deck.len()).rev()) {
                sample.put(square, rng.take(&mut deck, left));
            }
            sample
        }
    }

    fn playout(mut self, seat: Seat, rng: &mut Rng) -> i64 {
        for _ in 0..HORIZON {
            if let Some(end) = self.end() {
                return end.scores[seat.index()] * 4000;
            }
            self.move_by_rule_of_thumb(rng);
        }
        self.balance(seat)
    }
}

impl Estimated for Beast {
    const WORTH: Worth = Worth::Wins;
    const REVIEW_EFFORT: u32 = 1000;

    fn play_out(mut self, seat: Seat, rng: &mut Rng) -> f64 {
        loop {
            match self.end() {
                Some(end) => return (end.scores[seat.index()] + 1) as f64 / 2.0,
                None => self.move_by_rule_of_thumb(rng),
            }
        }
    }
}
