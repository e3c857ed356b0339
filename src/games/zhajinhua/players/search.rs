//! The guesses and playouts of `search`. They count the chips that a seat ends with.

use super::greedy::Appraisal;
use super::sampler::Sampler;
use crate::chance::Rng;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::{Rulebook, View, Worth};
use crate::seat::Seat;
use crate::thinking::{Estimated, Playouts, RulesOfThumb, led_by};

impl Playouts for Zhajinhua {
    const EFFORT: u32 = 2000;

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
}

impl Estimated for Zhajinhua {
    const WORTH: Worth = Worth::Chips;
    const REVIEW_EFFORT: u32 = 2000;
}
