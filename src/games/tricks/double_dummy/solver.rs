//! The values of positions and cards, each found by a few questions to the search.
//!
//! A *total* is the tricks that a side takes in all, with those that it has already won.

use std::ops::RangeInclusive;

use super::ending::{Choice, Ending, TOP_CARDS, Trick};
use super::search::{Question, Search};
use crate::bits::{Bits, HotLoop, fastest};
use crate::cards::{Card, CardSet};
use crate::games::tricks::state::Tricks;
use crate::seat::Seat;

pub(crate) struct Solver<'a> {
    pub(super) search: Search<'a>,
}

/// Puts a position into the search's form.
pub(super) struct Translation<'a>(pub &'a Tricks);

impl HotLoop for Translation<'_> {
    type Output = (Ending, Trick);

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> (Ending, Trick) {
        let tricks = self.0;
        let trump_lane = tricks.trumps.0.trailing_zeros() & 48;
        let in_lanes = |cards: CardSet| cards.0.rotate_right(trump_lane) << 2;
        let mut hands = [0, 1, 2, 3].map(|step| in_lanes(tricks.hands[tricks.leader().after(step).slot()]));
        let mut played = [0; 3];
        for (step, (_, card)) in tricks.trick().enumerate() {
            played[step] = in_lanes(CardSet::of(card));
            hands[step] |= played[step];
        }
        let ending = Ending::new(hands, !tricks.trumps.is_empty(), bits);
        let with_gaps = hands[0] | hands[1] | hands[2] | hands[3];
        let mut trick = Trick::before_lead(&ending);
        for (seat, &card) in played[..tricks.in_trick()].iter().enumerate() {
            trick = trick.with(bits.repack(card, with_gaps, ending.cards), seat, &ending);
        }
        (ending, trick)
    }
}

/// The tricks that are not over yet.
fn tricks_to_come(tricks: &Tricks) -> u8 {
    tricks.hands[tricks.turn.slot()].len() as u8
}

/// The totals that the side of `seat` could still get.
fn possible_totals(tricks: &Tricks, seat: Seat) -> RangeInclusive<u8> {
    tricks.won_by_side(seat)..=tricks.won_by_side(seat) + tricks_to_come(tricks)
}

/// The total of the other side, when one side gets `total`.
fn rest_after(tricks: &Tricks, total: u8) -> u8 {
    tricks.won.iter().sum::<u8>() + tricks_to_come(tricks) - total
}

/// A guess at the total of a side, from its high cards and its trumps. It is mostly within a trick.
fn rough_total(tricks: &Tricks, seat: Seat) -> u8 {
    let (ending, _) = fastest(Translation(tricks));
    let lead =
        |cards: u64| (cards & !ending.odd).count_ones() as i32 - (cards & ending.odd).count_ones() as i32;
    let points: i32 = (0..4).map(|above| (4 - above) * lead(ending.cards & TOP_CARDS >> above)).sum();
    let to_come = ending.tricks as i32;
    let weight_of_a_point = if ending.trumps == 0 { 21 } else { 17 };
    let hundredths =
        50 * to_come + weight_of_a_point * points * to_come / 13 + 47 * lead(ending.cards & ending.trumps);
    let by_leader = ((hundredths + 75) / 100).clamp(0, to_come);
    tricks.won_by_side(seat)
        + if seat.sits_with(tricks.leader()) { by_leader } else { to_come - by_leader } as u8
}

fn after(tricks: &Tricks, card: Card) -> Tricks {
    let mut next = *tricks;
    next.play(card);
    next
}

impl<'a> Solver<'a> {
    pub(super) fn new(search: Search<'a>) -> Self {
        Self { search }
    }

    /// Forgets all that it has found. What it knows of an unrelated deal is true, but slows it down.
    pub(crate) fn forget(&mut self) {
        self.search.memory.clear();
        self.search.hunches.clear();
    }

    /// Whether the side of `seat` can get `total` or more.
    pub(crate) fn can_take(&mut self, tricks: &Tricks, seat: Seat, total: u8) -> bool {
        let (needed, to_come) = (total.saturating_sub(tricks.won_by_side(seat)), tricks_to_come(tricks));
        if needed == 0 || needed > to_come {
            return needed == 0;
        }
        let is_on_lead = seat.sits_with(tricks.leader());
        let needed = if is_on_lead { needed } else { to_come + 1 - needed };
        let (ending, trick) = fastest(Translation(tricks));
        let choice = Choice { ending: &ending, trick, needed: needed.into() };
        fastest(Question { search: &mut self.search, choice }).can_take == is_on_lead
    }

    /// The total of a side, which must be among `totals`. It steps from the guess, since near questions share their work.
    pub(crate) fn total_near(
        &mut self,
        tricks: &Tricks,
        seat: Seat,
        totals: RangeInclusive<u8>,
        guess: u8,
    ) -> u8 {
        let (mut least, mut most) = totals.into_inner();
        while least < most {
            let total = guess.clamp(least + 1, most);
            if self.can_take(tricks, seat, total) {
                least = total;
            } else {
                most = total - 1;
            }
        }
        least
    }

    /// The total of the side of `seat`.
    pub(crate) fn tricks_of_side(&mut self, tricks: &Tricks, seat: Seat) -> u8 {
        self.total_near(tricks, seat, possible_totals(tricks, seat), rough_total(tricks, seat))
    }

    /// The total of the side to act after a card. `guess` may be that of another card.
    pub(crate) fn total_with(&mut self, tricks: &Tricks, card: Card, guess: Option<u8>) -> u8 {
        let guess = guess.unwrap_or_else(|| rough_total(tricks, tricks.turn));
        self.total_near(&after(tricks, card), tricks.turn, possible_totals(tricks, tricks.turn), guess)
    }

    /// The total of the side to act after a card, if its best card gets `best`.
    fn total_after(&mut self, tricks: &Tricks, card: Card, best: u8) -> u8 {
        self.total_near(&after(tricks, card), tricks.turn, 0..=best, best)
    }

    /// Each playable card from low to high, with the total of its side.
    pub(crate) fn values_of_cards(&mut self, tricks: &Tricks) -> Vec<(Card, u8)> {
        let best = self.tricks_of_side(tricks, tricks.turn);
        tricks.playable().iter().map(|card| (card, self.total_after(tricks, card, best))).collect()
    }

    /// For each of some cards that are played in turn, the total of its side with its best card, and with that one.
    pub(crate) fn values_along(&mut self, start: &Tricks, cards: &[Card]) -> Vec<(u8, u8)> {
        let mut tricks = *start;
        let mut best = self.tricks_of_side(start, start.turn);
        let mut values = Vec::with_capacity(cards.len());
        for &card in cards {
            let is_forced = tricks.playable().len() == 1;
            let total = if is_forced { best } else { self.total_after(&tricks, card, best) };
            values.push((best, total));
            let next = after(&tricks, card);
            best = if next.turn.sits_with(tricks.turn) { total } else { rest_after(&next, total) };
            tricks = next;
        }
        values
    }

    /// The lowest card with which the side to act gets `total`, if there is one. Among equal ranks, clubs are lowest.
    pub(crate) fn card_for(&mut self, tricks: &Tricks, total: u8) -> Option<Card> {
        let mut cards = Vec::from_iter(tricks.playable());
        cards.sort_by_key(|card| card.rank_place());
        cards.into_iter().find(|&card| self.can_take(&after(tricks, card), tricks.turn, total))
    }
}
