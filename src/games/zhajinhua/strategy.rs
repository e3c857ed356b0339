//! The built-in players of Zha Jin Hua, and what a bot is told.

use serde_json::{Value, json};

use super::greedy::Appraisal;
use super::hands::from_high_to_low;
use super::sampler::Sampler;
use super::state::Zhajinhua;
use super::types::Move;
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Strategy, View, led_by};
use crate::seat::Seat;

fn by_seat<T: Into<Value>>(view: &View<Zhajinhua>, value: impl Fn(Seat) -> T) -> Value {
    view.masked.rules.seats().iter().map(|&seat| (seat.name(), value(seat))).collect()
}

impl Strategy for Zhajinhua {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(2_000);

    fn greedy(view: &View<Self>) -> Option<Move> {
        let game = &view.masked;
        Some(game.rule_of_thumb(Appraisal::of(view.hand().unwrap_or_default(), game.rules)))
    }

    /// Of the raises, only the smallest and the largest.
    fn shortlist(view: &View<Self>, legal: &[Move]) -> Vec<Move> {
        let is_worth_a_search = |choice: &Move| match *choice {
            Move::Raise(stake) => stake == view.stake() + 1 || stake == view.masked.rules.max_stake,
            _ => true,
        };
        led_by(Self::greedy(view), legal.iter().copied().filter(is_worth_a_search))
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let mut sampler = None;
        move |rng| sampler.get_or_insert_with(|| Sampler::new(view, rng)).sample(rng)
    }

    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        let mut appraisals = self.hands.map(|_| None);
        // Once the seat is out, its score is settled.
        while self.is_in(seat)
            && let Some(mover) = self.to_act()
        {
            let appraise = || Appraisal::of(self.hands[mover.index()], self.rules);
            let choice = self.rule_of_thumb(*appraisals[mover.index()].get_or_insert_with(appraise));
            self.apply_unchecked(self.propose(choice), |_| {});
        }
        let taken = if self.is_in(seat) { self.pot() } else { 0 };
        i64::from(taken) - i64::from(self.paid[seat.index()])
    }

    fn view_json(view: &View<Self>) -> Value {
        json!({
            "hand": view.hand().map(|hand| from_high_to_low(hand).map(|card| card.to_string())),
            "first": view.first().name(),
            "round": view.round(),
            "stake": view.stake(),
            "paid": by_seat(view, |seat| view.paid(seat)),
            "looked": by_seat(view, |seat| view.has_looked(seat)),
            "in": by_seat(view, |seat| view.is_in(seat)),
        })
    }
}
