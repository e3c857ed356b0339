//! Simplified bridge: no auction, no trumps, no partners and no winner.
//!
#![doc = include_str!("../../../docs/games/bridge.md")]

mod events;
mod lanes;
mod metrics;
mod story;
mod strategy;
#[cfg(test)]
mod tests;

use super::tricks::{Hands, Notation, TrickEvent, Tricks, deal_hands, public_card, trick_view};
use crate::bits::Bits;
use crate::cards::CardSet;
use crate::chance::Rng;
use crate::rulebook::{End, Game, NoSwitches, RuleName, Rulebook, Scores, Sealed};
use crate::seat::Seat;

const NUMBERS: [&str; 13] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"];
static NOTATION: Notation = Notation::new(NUMBERS, NUMBERS, 1);

public_card! {
    /// A card, which is also a move. It prints and parses as `H5` or `D12`. Ranks run from 1 to 13.
    NOTATION
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    dealer: Seat,
    leader: Seat,
    hands: Hands,
}

/// The game `bridge`. The [module](self) has its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bridge {
    dealer: Seat,
    tricks: Tricks,
}

impl Bridge {
    #[inline(always)]
    fn dealer_of(index: u64) -> Seat {
        Seat::compass(index as usize)
    }
}

impl Sealed for Bridge {}

impl Game for Bridge {
    const NAME: &'static str = "bridge";
    const SEATS: &'static [Seat] = &Seat::COMPASS;
    type Rules = NoSwitches;
    type Move = Card;
}

impl Rulebook for Bridge {
    type Deal = Deal;
    type Event = TrickEvent;

    #[inline(always)]
    fn deal(_: &Self::Rules, index: u64, rng: &mut Rng) -> Deal {
        let dealer = Self::dealer_of(index);
        Deal { dealer, leader: dealer.after(1), hands: deal_hands(rng) }
    }

    #[inline(always)]
    fn start(_: &NoSwitches, deal: &Deal, _: &mut impl FnMut(TrickEvent)) -> Self {
        Self { dealer: deal.dealer, tricks: Tricks::new(deal.hands, deal.leader, CardSet::EMPTY) }
    }

    #[inline(always)]
    fn to_act(&self) -> Option<Seat> {
        (!self.tricks.is_over()).then_some(self.tricks.turn)
    }

    fn legal(&self, moves: &mut Vec<Card>) {
        moves.extend(self.tricks.playable().iter().map(Card));
    }

    #[inline(always)]
    fn random(&self, rng: &mut Rng, bits: impl Bits) -> TrickEvent {
        self.tricks.random(rng, bits)
    }

    #[inline(always)]
    fn propose(&self, choice: Card) -> TrickEvent {
        self.tricks.event(self.tricks.turn, choice.0)
    }

    fn choice(event: &TrickEvent) -> Option<Card> {
        match *event {
            TrickEvent::Card { card, .. } => Some(Card(card)),
            TrickEvent::Win { .. } => None,
        }
    }

    #[inline(always)]
    fn check(&self, event: &TrickEvent) -> Result<TrickEvent, RuleName> {
        self.tricks.check(event).map(|()| *event)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, event: TrickEvent, mut outcomes: impl FnMut(TrickEvent)) {
        if let TrickEvent::Card { card, .. } = event
            && let Some(seat) = self.tricks.play(card)
        {
            outcomes(TrickEvent::Win { seat });
        }
    }

    #[inline(always)]
    fn end(&self) -> Option<End> {
        self.tricks.is_over().then(|| End::new(0, &self.tricks.won.map(i64::from)))
    }

    fn masked(&self, seat: Seat) -> Self {
        Self { dealer: self.dealer, tricks: self.tricks.masked(|other| other == seat) }
    }

    fn typical_turns(_: &NoSwitches) -> u64 {
        52
    }

    /// The game has no winner, so where one is needed opposite seats count as a side.
    fn margin(scores: &Scores, seat: Seat) -> i64 {
        2 * (scores[seat.slot()] + scores[seat.after(2).slot()]) - 13
    }
}

trick_view!(Bridge);
