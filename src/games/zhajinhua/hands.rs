//! The kinds of hands, and which hand beats which.

use std::sync::LazyLock;

use super::switches::{A23, Rules};
use crate::cards::{Card, CardSet};
use crate::error::Result;
use crate::words::named_enum;

pub(super) const HAND_SIZE: usize = 3;
/// How many different hands there are.
pub(super) const HANDS: usize = 22_100;

/// Sets of ranks, with the 2 in the lowest bit.
const RANKS_A23: u32 = 0b1_0000_0000_0011;
const RANKS_235: u32 = 0b1011;

named_enum! {
    /// The kinds of hands, from the weakest.
    pub(super) enum Kind as "kind" {
        HighCard = "high_card",
        Pair = "pair",
        Straight = "straight",
        Flush = "flush",
        StraightFlush = "straight_flush",
        Trio = "trio",
    }
}

impl Kind {
    #[inline(always)]
    pub(super) fn of(hand: CardSet) -> Self {
        use Kind::*;
        /// By the number of different ranks, and then by being a flush and being a straight.
        const KINDS: [[Kind; 4]; 4] =
            [[HighCard; 4], [Trio; 4], [Pair; 4], [HighCard, Straight, Flush, StraightFlush]];

        let ranks = ranks_of(hand);
        let lowest_rank = ranks & ranks.wrapping_neg();
        let is_straight = (ranks == lowest_rank * 0b111) | (ranks == RANKS_A23);
        let start_of_lowest_suit = hand.0.trailing_zeros() & 0b11_0000;
        let is_flush = hand.0 >> start_of_lowest_suit == u64::from(ranks);
        KINDS[ranks.count_ones() as usize % 4][2 * usize::from(is_flush) + usize::from(is_straight)]
    }

    /// The place of the kind with this name, from the weakest.
    pub(super) fn place_of(name: &str) -> Result<usize> {
        Ok(name.parse::<Self>()? as usize)
    }

    pub(super) fn words(self) -> String {
        self.name().replace('_', " ")
    }

    /// How many hands are of this kind.
    pub(super) fn count(self) -> usize {
        every_hand().filter(|&hand| Self::of(hand) == self).count()
    }
}

/// The ranks that are in any suit.
#[inline(always)]
fn ranks_of(hand: CardSet) -> u32 {
    let folded = hand.0 | hand.0 >> 32;
    (folded | folded >> 16) as u16 as u32
}

/// The ranks that are in an odd number of suits, and so are no pair.
#[inline(always)]
fn unpaired_ranks_of(hand: CardSet) -> u32 {
    let folded = hand.0 ^ hand.0 >> 32;
    (folded ^ folded >> 16) as u16 as u32
}

/// A hand's place in the order of hands. Its bits hold the kind, then the rank of a pair, then all its ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Strength(u32);

impl Strength {
    const KIND_SHIFT: u32 = 26;
    /// A `235` that is no flush.
    pub(super) const LOWEST: Self = Self(RANKS_235);
    const LOWEST_TRIO: Self = Self((Kind::Trio as u32) << Self::KIND_SHIFT);

    #[inline(always)]
    pub(super) fn of(hand: CardSet, a23: A23) -> Self {
        let ranks = ranks_of(hand);
        let pair = ranks ^ unpaired_ranks_of(hand);
        // With its ace high, `A23` lies between `JQK` and `QKA`.
        let ranks = if ranks == RANKS_A23 && a23 == A23::Low { 0 } else { ranks };
        Self((Kind::of(hand) as u32) << Self::KIND_SHIFT | pair << 13 | ranks)
    }
}

impl Rules {
    /// Whether `hand` is the better one. Of two equal hands, neither is.
    #[inline(always)]
    pub(super) fn beats(self, hand: CardSet, other: CardSet) -> bool {
        self.is_stronger(Strength::of(hand, self.a23), Strength::of(other, self.a23))
    }

    /// [`Self::beats`] for the strengths of two hands. It has no branch, to suit vector lanes.
    #[inline(always)]
    pub(super) fn is_stronger(self, ours: Strength, theirs: Strength) -> bool {
        let is_235_and_trio =
            (ours.0.min(theirs.0) == Strength::LOWEST.0) & (ours.0.max(theirs.0) >= Strength::LOWEST_TRIO.0);
        let is_reversed = self.special_235 & is_235_and_trio;
        (ours.0 > theirs.0) != is_reversed
    }

    /// How many of all the [`HANDS`] are of a lower strength. It leaves `special_235` aside.
    pub(super) fn hands_below(self, hand: CardSet) -> usize {
        static SORTED_STRENGTHS: LazyLock<[Vec<Strength>; 2]> =
            LazyLock::new(|| [A23::Low, A23::Second].map(sorted_strengths));
        let strength = Strength::of(hand, self.a23);
        SORTED_STRENGTHS[self.a23 as usize].partition_point(|&other| other < strength)
    }
}

fn sorted_strengths(a23: A23) -> Vec<Strength> {
    let mut strengths: Vec<Strength> = every_hand().map(|hand| Strength::of(hand, a23)).collect();
    strengths.sort_unstable();
    strengths
}

pub(super) fn every_hand() -> impl Iterator<Item = CardSet> {
    let cards_above = |card: Card| CardSet::DECK.iter().filter(move |&other| other > card);
    CardSet::DECK.iter().flat_map(move |low| {
        cards_above(low).flat_map(move |middle| {
            cards_above(middle).map(move |high| CardSet::from_iter([low, middle, high]))
        })
    })
}

/// The cards of a hand from the highest rank down, and within a rank from spades to clubs.
#[inline]
pub(super) fn from_high_to_low(hand: CardSet) -> [Card; HAND_SIZE] {
    let mut rest = hand.iter();
    let mut cards = [(); HAND_SIZE].map(|()| rest.next().unwrap_or(Card::LOWEST));
    cards.sort_unstable_by_key(|&card| std::cmp::Reverse((card.rank_place(), card)));
    cards
}
