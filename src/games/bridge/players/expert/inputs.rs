//! The inputs of the network. None names a suit or a seat, and a card is known by those that are left above and below it.
//!
//! A change here needs new weights.

use super::clues::Clues;
use crate::cards::{Card, CardSet, Suit};
use crate::games::tricks::Tricks;
use crate::thinking::{Fact, Input};

/// The places in a trick.
pub(super) const HEADS: usize = 4;
/// The suit of the card that is valued, the suit led if that is another, and any other suit.
const ROLES: usize = 3;
pub(super) const PLAYED: usize = 0;
/// The seats, from the one to act.
const SEATS: usize = 4;
const TOP_CARDS: usize = 5;

const PLACE: Fact<1> = Fact::head(HEADS);
/// The tricks that are over, and those that the side has won.
const SCORE: Fact<2> = PLACE.then([13, 8]);
/// The next ones are by role. Which of the suit's top cards the hand has, and its length.
const TOP: Fact<3> = SCORE.then([ROLES, 1 << TOP_CARDS, 7]);
/// The cards of the hand, and of the others together.
const LENGTHS: Fact<3> = TOP.then([ROLES, 8, 14]);
/// Which of the others are void, the hand's length, and its winners.
const VOIDS: Fact<4> = LENGTHS.then([ROLES, 8, 4, 3]);
/// By seat: its lead, its cards and its discards in the suit.
const HISTORY: Fact<5> = VOIDS.then([ROLES, SEATS, 4, 5, 3]);
/// By seat: the unseen cards above its ceiling, and below its floor.
const RANGE: Fact<4> = HISTORY.then([ROLES, SEATS, 5, 5]);
/// The others are of the card, by place. The unseen cards above it and below it.
const STANDING: Fact<3> = RANGE.then([HEADS, 9, 6]);
/// Whether it is a discard, and the hand's cards above it and below it.
const IN_HAND: Fact<4> = STANDING.then([HEADS, 2, 5, 5]);
/// Who wins so far, whether the card takes over, and the unseen cards above the best so far and above the card.
const TRICK: Fact<5> = IN_HAND.then([HEADS, 2, 2, 6, 4]);
const RANK: Fact<2> = TRICK.then([HEADS, 13]);
pub(super) const INPUTS: usize = RANK.end();

pub(super) const OF_A_SUIT: usize = 2 + 2 * SEATS;

/// What the seat to act sees.
pub(super) struct Seen<'a> {
    tricks: &'a Tricks,
    clues: &'a Clues,
    hand: CardSet,
    unseen: CardSet,
}

#[inline(always)]
fn above(cards: CardSet, card: Card) -> usize {
    (cards.in_suit(card.plain_suit()).0 >> card.bit() >> 1).count_ones() as usize
}

#[inline(always)]
fn below(cards: CardSet, card: Card) -> usize {
    (cards.in_suit(card.plain_suit()).0 & ((1 << card.bit()) - 1)).count_ones() as usize
}

impl<'a> Seen<'a> {
    #[inline(always)]
    pub(super) fn new(tricks: &'a Tricks, clues: &'a Clues) -> Self {
        let hand = tricks.hands[tricks.turn.slot()];
        Self { tricks, clues, hand, unseen: tricks.unplayed() - hand }
    }

    #[inline(always)]
    pub(super) fn of_position(&self) -> [Input; 2] {
        let tricks = self.tricks;
        [
            PLACE.at([tricks.in_trick()]),
            SCORE.at([tricks.completed().into(), tricks.won_by_side(tricks.turn).into()]),
        ]
    }

    /// The role of a suit when the card is of another.
    #[inline(always)]
    pub(super) fn usual_role(&self, suit: Suit) -> usize {
        1 + usize::from(self.tricks.suit_led.in_suit(suit).is_empty())
    }

    #[inline(always)]
    pub(super) fn of_suit(&self, suit: Suit, role: usize) -> [Input; OF_A_SUIT] {
        let (hand, unseen) = (self.hand.in_suit(suit), self.unseen.in_suit(suit));
        let mut from_top = (hand | unseen).iter().rev();
        let top = (0..TOP_CARDS).fold(0, |top, place| {
            top | usize::from(from_top.next().is_some_and(|card| hand.contains(card))) << place
        });
        let clues =
            [0, 1, 2, 3].map(|steps| self.clues.0[self.tricks.turn.after(steps).slot()][suit as usize]);
        let voids = clues[1..].iter().fold(0, |voids, clue| 2 * voids + usize::from(clue.is_void));
        let mut inputs = [0; OF_A_SUIT];
        inputs[0] = TOP.at([role, top, hand.len()]);
        inputs[1] = LENGTHS.at([role, hand.len(), unseen.len()]);
        inputs[2] = VOIDS.at([role, voids, hand.len(), top.trailing_ones() as usize]);
        for (seat, clue) in clues.into_iter().enumerate() {
            inputs[3 + seat] =
                HISTORY.at([role, seat, clue.lead.into(), clue.played.into(), clue.discards.into()]);
        }
        for (seat, clue) in clues.into_iter().enumerate().skip(1) {
            let over = clue.ceiling.map_or(0, |ceiling| 1 + above(unseen, ceiling));
            inputs[2 + SEATS + seat] =
                RANGE.at([role, seat, over, clue.floor.map_or(0, |floor| 1 + below(unseen, floor))]);
        }
        inputs
    }

    #[inline(always)]
    pub(super) fn of_card(&self, card: Card) -> [Input; 4] {
        let (tricks, place) = (self.tricks, self.tricks.in_trick());
        let is_discard = place > 0 && !tricks.suit_led.contains(card);
        let is_ours = place > 0 && tricks.winning.sits_with(tricks.turn);
        let (threats, higher) =
            ((self.unseen & tricks.better & tricks.suit_led).len(), above(self.unseen, card));
        [
            STANDING.at([place, higher, below(self.unseen, card)]),
            IN_HAND.at([place, is_discard.into(), above(self.hand, card), below(self.hand, card)]),
            TRICK.at([place, is_ours.into(), tricks.better.contains(card).into(), threats, higher]),
            RANK.at([place, card.rank_place().into()]),
        ]
    }
}
