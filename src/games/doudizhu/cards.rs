//! The 54 cards, packed four bits to a rank: as counts in [`Ranks`], as suits in [`Cards`].

use std::fmt;

use crate::bits::{Bits, ones};
use crate::cards::Suit;
use crate::json::written;

/// From low to high. A rank is a place in this list.
pub(super) const RANK_NAMES: [&str; 15] =
    ["3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A", "2", "B", "R"];
pub(super) const TWO: u8 = 12;
pub(super) const BLACK_JOKER: u8 = 13;
pub(super) const RED_JOKER: u8 = 14;
/// The order in which a move takes held cards.
pub(super) const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Clubs, Suit::Diamonds];

/// The lowest bit of each rank.
const EACH: u64 = 0x0111_1111_1111_1111;
/// The lower four bits of each byte.
const LOW_HALVES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// A set of ranks, as the lowest of each one's four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RankSet(pub u64);

impl RankSet {
    pub(super) const NONE: Self = Self(0);
    pub(super) const JOKERS: Self = Self::run(BLACK_JOKER, 2);
    /// The ranks that may be in a chain, 3 to ace.
    pub(super) const CHAINED: Self = Self::run(0, TWO);

    /// `len` consecutive ranks from `low` up.
    #[inline]
    pub(super) const fn run(low: u8, len: u8) -> Self {
        Self((EACH & ((1 << (4 * len)) - 1)) << (4 * low))
    }

    #[inline]
    pub(super) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(super) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(super) const fn above(self, rank: u8) -> Self {
        Self(self.0 & !1 << (4 * rank))
    }

    /// The lowest ranks of the bodies of `len` ranks that lie within the set. Longer than one, a body is a chain.
    #[inline]
    pub(super) fn body_starts(self, len: u8) -> Self {
        if len == 1 {
            return self;
        }
        (1..len).fold(self.and(Self::CHAINED), |starts, _| starts.longer())
    }

    /// From the starts of chains of one length, those of chains one rank longer.
    #[inline]
    pub(super) const fn longer(self) -> Self {
        Self(self.0 & self.0 >> 4)
    }

    #[inline]
    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// `count` cards of each rank.
    #[inline]
    pub(super) const fn times(self, count: u8) -> Ranks {
        Ranks(self.0 * count as u64)
    }

    /// The rank that has `place` ranks of the set below it. There must be one.
    #[inline(always)]
    pub(super) fn nth(self, place: u32, bits: impl Bits) -> u8 {
        (bits.nth(self.0, place) / 4) as u8
    }

    /// From low to high.
    #[inline]
    pub(super) fn iter(self) -> impl DoubleEndedIterator<Item = u8> + Clone {
        ones(self.0).map(|bit| (bit / 4) as u8)
    }
}

/// Some cards without their suits. They print and parse as ranks from low to high, such as `33344455`.
///
/// ```
/// use kibitzer::doudizhu::Ranks;
///
/// let cards: Ranks = "S4 H3 D3 R".parse()?;
/// assert_eq!(cards.to_string(), "334R");
/// assert_eq!(cards.counts()[..3], [2, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ranks(pub(super) u64);

impl Ranks {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ROCKET: Self = RankSet::JOKERS.times(1);

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> usize {
        let by_byte = (self.0 & LOW_HALVES) + (self.0 >> 4 & LOW_HALVES);
        // Multiplying adds all the bytes into the top one.
        (by_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether there are no cards.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many there are of each rank, in the order `3456789TJQKA2BR`.
    pub fn counts(self) -> [u8; 15] {
        std::array::from_fn(|rank| self.count(rank as u8))
    }

    #[inline]
    pub(super) const fn of(rank: u8, count: u8) -> Self {
        Self((count as u64) << (4 * rank))
    }

    #[inline]
    pub(super) const fn count(self, rank: u8) -> u8 {
        (self.0 >> (4 * rank) & 15) as u8
    }

    /// The ranks with `count` or more cards. Adding `8 - count` carries just those into the fourth bit.
    #[inline]
    pub(super) const fn at_least(self, count: u8) -> RankSet {
        RankSet((self.0 + EACH * (8 - count as u64)) >> 3 & EACH)
    }

    #[inline]
    pub(super) const fn exactly(self, count: u8) -> RankSet {
        self.at_least(count).without(self.at_least(count + 1))
    }

    #[inline]
    pub(super) const fn contains(self, other: Self) -> bool {
        ((self.0 | (EACH * 8)) - other.0) & (EACH * 8) == EACH * 8
    }

    #[inline]
    pub(super) const fn has_rocket(self) -> bool {
        self.0 & Self::ROCKET.0 == Self::ROCKET.0
    }

    /// Only a count of four has its third bit set. The jokers are the highest ranks, so only the rocket reaches its own number.
    #[inline]
    pub(super) const fn bombs_and_rockets(self) -> u32 {
        (self.0 & (EACH * 4)).count_ones() + (self.0 >= Self::ROCKET.0) as u32
    }

    /// The cards whose rank is not in `ranks`.
    #[inline]
    pub(super) const fn outside(self, ranks: RankSet) -> Self {
        Self(self.0 & !(ranks.0 * 15))
    }

    /// The rank of each card, from low to high.
    pub(super) fn iter(self) -> impl DoubleEndedIterator<Item = u8> {
        self.at_least(1).iter().flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank).into()))
    }
}

/// Adding and taking away stay private, since they suppose that the counts stay within a deck.
impl Ranks {
    #[inline]
    pub(super) const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline]
    pub(super) const fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// What is left if `other` is taken away as far as it is there.
    pub(super) fn less(self, other: Self) -> Self {
        let mut left = Self::NONE;
        for rank in self.at_least(1).iter() {
            left = left.plus(Self::of(rank, self.count(rank).saturating_sub(other.count(rank))));
        }
        left
    }
}

impl Ranks {
    /// Writes them as they print.
    #[inline]
    pub(super) fn write(self, out: &mut Vec<u8>) {
        for rank in self.at_least(1).iter() {
            let letter = RANK_NAMES[usize::from(rank)].as_bytes()[0];
            // Writing a rank's most cards and taking some back is quicker than a loop.
            let end = out.len() + usize::from(self.count(rank));
            out.extend_from_slice(&[letter; 16]);
            out.truncate(end);
        }
    }

    pub(super) fn spell(self) -> String {
        written(|out| {
            out.reserve(64);
            self.write(out);
        })
    }
}

impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell())
    }
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cards with their suits. A joker has the first bit of its rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cards(pub(super) u64);

impl Cards {
    pub(super) const NONE: Self = Self(0);
    pub(super) const DECK: Self = Self(0x011F_FFFF_FFFF_FFFF);

    /// The cards at these places of the sorted deck. The last, the red joker, has its bit three places further on.
    #[inline(always)]
    pub(super) const fn at_places(places: u64) -> Self {
        Self((places | places >> 53 << 56) & Self::DECK.0)
    }

    #[inline]
    pub(super) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub(super) const fn ranks(self) -> Ranks {
        let pairs = self.0 - (self.0 >> 1 & (EACH * 5));
        Ranks((pairs & (EACH * 3)) + (pairs >> 2 & (EACH * 3)))
    }

    #[inline]
    pub(super) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The cards that a move of `wanted` takes, in the order of [`SUITS`]. They must be held.
    #[inline]
    pub(super) fn take(self, wanted: Ranks) -> Self {
        // Each round clears the lowest card of every rank that wants one more. Most plays need only the first.
        let clear = |rest: u64, round: u8| rest & (rest - wanted.at_least(round).0);
        let mut rest = clear(self.0, 1);
        if !wanted.at_least(2).is_empty() {
            rest = (2..5).fold(rest, clear);
        }
        self.without(Self(rest))
    }

    /// Each card's bit, from the highest rank down, and within a rank in the order of [`SUITS`].
    #[inline]
    pub(super) fn descending(self) -> impl Iterator<Item = u32> {
        let bytes = self.0.swap_bytes();
        let ranks_reversed = (bytes & LOW_HALVES) << 4 | bytes >> 4 & LOW_HALVES;
        // Flipping the four bits that give the rank undoes the reversal.
        ones(ranks_reversed).map(|bit| bit ^ 0b11_1100)
    }
}

/// The rank and, unless it is a joker, the suit of the card at a bit of [`Cards`].
pub(super) const fn card_at(bit: u32) -> (u8, Option<Suit>) {
    let rank = (bit / 4) as u8;
    (rank, if rank <= TWO { Some(SUITS[bit as usize % 4]) } else { None })
}
