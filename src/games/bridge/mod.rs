//! Simplified bridge: no auction, no trumps, no partners and no winner.
//!
#![doc = include_str!("../../../docs/games/bridge.md")]

mod events;
mod story;
mod tally;
#[cfg(test)]
mod tests;

use std::fmt;

use super::tricks::{Hands, Notation, TrickEvent, Tricks, deal_hands};
use crate::bits::Bits;
use crate::cards::{self, CardSet, Suit};
use crate::chance::Rng;
use crate::error::{Error, Result};
use crate::game::{End, Game, NoSwitches, Rule, Rulebook, Sealed, Seat, View};

const NUMBERS: [&str; 13] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"];
static NOTATION: Notation = Notation::new(NUMBERS, NUMBERS, 1);

/// A card, which is also a move. It prints and parses as `H5` or `D12`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(cards::Card);

impl Card {
    /// The suit.
    pub fn suit(self) -> Suit {
        self.0.suit()
    }

    /// From 1, the lowest, to 13.
    pub fn rank(self) -> u8 {
        self.0.rank() + 1
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&NOTATION.spell(self.0))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::str::FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        NOTATION.parse(text).map(Self)
    }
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
    const REASONS: &'static [&'static str] = &["played"];

    #[inline(always)]
    fn deal(index: u64, rng: &mut Rng) -> Deal {
        let dealer = Seat::compass(index as usize);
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
    fn check(&self, event: &TrickEvent) -> Result<TrickEvent, Rule> {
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
        self.tricks.is_over().then(|| End { reason: 0, scores: self.tricks.won.map(i64::from) })
    }

    fn masked(&self, seat: Seat) -> Self {
        Self { dealer: self.dealer, tricks: self.tricks.masked(|other| other == seat) }
    }

    fn typical_turns(_: &NoSwitches) -> u64 {
        52
    }

    /// The game has no winner, so where one is needed opposite seats count as a side.
    fn margin(scores: &[i64; 4], seat: Seat) -> i64 {
        2 * (scores[seat.index()] + scores[seat.after(2).index()]) - 13
    }
}

impl View<'_, Bridge> {
    /// The seat's cards, from high to low.
    pub fn hand(&self) -> Vec<Card> {
        self.masked.tricks.hands[self.seat.index()].iter().rev().map(Card).collect()
    }

    /// The seat that dealt.
    pub fn dealer(&self) -> Seat {
        self.masked.dealer
    }

    /// The cards of the unfinished trick, in order of play.
    pub fn trick(&self) -> Vec<(Seat, Card)> {
        self.masked.tricks.trick().map(|(seat, card)| (seat, Card(card))).collect()
    }

    /// How many tricks a seat has taken.
    pub fn tricks_won(&self, seat: Seat) -> u8 {
        self.masked.tricks.won[seat.index()]
    }
}
