//! The guesses and playouts of `search`. The player counts the score, and the judge the tricks.

use crate::chance::Rng;
use crate::games::contract_bridge::state::{ContractBridge, Phase};
use crate::games::contract_bridge::types::{Card, Move};
use crate::rulebook::{Rulebook, View, Worth};
use crate::seat::Seat;
use crate::thinking::{Estimated, Playouts, RulesOfThumb, led_by};

impl Playouts for ContractBridge {
    const EFFORT: u32 = 10_000;

    /// A call is a promise to partner, which a playout cannot weigh, so only the cards are searched.
    fn shortlist(view: &View<Self>, _: &[Move]) -> Vec<Move> {
        let cards = view.masked.tricks.distinct_plays().filter(|_| view.masked.phase == Phase::Play);
        led_by(Self::greedy(view), cards.map(|card| Move::Card(Card(card))))
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let card = |&(seat, choice): &(Seat, Move)| {
            if let Move::Card(card) = choice { Some((seat, card.0)) } else { None }
        };
        let seen = |seat| seat == view.seat || Some(seat) == view.masked.open_dummy();
        let mut sample = view.masked.tricks.sampler(seen, view.history.iter().filter_map(card));
        move |rng| Self { tricks: sample(rng), ..view.masked }
    }

    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        self.play_by_rules_of_thumb();
        self.end().map_or(0, |end| end.scores[seat.slot()])
    }
}

impl Estimated for ContractBridge {
    const WORTH: Worth = Worth::Tricks;
    const REVIEW_EFFORT: u32 = 4000;

    fn play_out(mut self, seat: Seat, _: &mut Rng) -> f64 {
        self.play_by_rules_of_thumb();
        self.tricks.won_by_side(seat).into()
    }
}
