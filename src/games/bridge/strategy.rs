//! The built-in players of simplified bridge. They play for the tricks of their seat and the one opposite.

use super::state::{Bridge, Card, NOTATION};
use crate::chance::Rng;
use crate::rulebook::{Strategy, View, led_by};
use crate::seat::Seat;

impl Strategy for Bridge {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(10_000);

    fn greedy(view: &View<Self>) -> Option<Card> {
        Some(Card(view.masked.tricks.heuristic(false)))
    }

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

    fn view_json(view: &View<Self>) -> serde_json::Value {
        NOTATION.view_json(&view.masked.tricks, view.seat, view.dealer())
    }
}
