//! The guesses and playouts of `search`. They count the tricks of a seat and the one opposite.

use crate::chance::Rng;
use crate::games::bridge::state::{Bridge, Card};
use crate::rulebook::{View, Worth};
use crate::seat::Seat;
use crate::thinking::{Estimated, Playouts, RulesOfThumb, led_by};

impl Playouts for Bridge {
    const EFFORT: u32 = 10_000;

    fn shortlist(view: &View<Self>, _: &[Card]) -> Vec<Card> {
        led_by(Self::greedy(view), view.masked.tricks.distinct_plays().map(Card))
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let played = view.history.iter().map(|&(seat, card)| (seat, card.0));
        let mut sample = view.masked.tricks.sampler(|seat| seat == view.seat, played);
        move |rng| Self { tricks: sample(rng), ..view.masked }
    }

    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        while !self.tricks.is_over() {
            self.tricks.play(self.tricks.heuristic(false));
        }
        self.tricks.won_by_side(seat).into()
    }
}

impl Estimated for Bridge {
    const WORTH: Worth = Worth::Tricks;
    const REVIEW_EFFORT: u32 = 4000;
}
