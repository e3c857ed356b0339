//! The 39 patterns of suit lengths that a hand of 13 can have.

use crate::cards::{CardSet, Suit};
use crate::rulebook::{Counters, Metric, combinations};
use crate::words::joined;

mod topic {
    use crate::rulebook::{Charted, Topic};

    pub const HAND_PATTERN: Topic =
        Topic::share("hand_pattern", "Hand patterns", "Share of hands dealt with these suit lengths")
            .charting(Charted::Likeliest);
}

pub(crate) const PATTERNS: usize = 39;

/// The patterns from the flattest, 4-3-3-3, to 13-0-0-0, and the place among them of any three lengths.
const TABLES: ([[u8; 4]; PATTERNS], [u8; 4096]) = {
    let (mut patterns, mut places) = ([[0; 4]; PATTERNS], [0; 4096]);
    let (mut found, mut key) = (0, 0);
    while key < 4096 {
        let (a, b, c) = (key >> 8, key >> 4 & 15, key & 15);
        if a >= b && b >= c && a + b + c <= 13 && c >= 13 - a - b - c {
            let lengths = [a, b, c, 13 - a - b - c];
            patterns[found] = [a as u8, b as u8, c as u8, lengths[3] as u8];
            let mut order = 0;
            while order < 64 {
                let (i, j, k) = (order >> 4, order >> 2 & 3, order & 3);
                if i != j && j != k && i != k {
                    places[lengths[i] << 8 | lengths[j] << 4 | lengths[k]] = found as u8;
                }
                order += 1;
            }
            found += 1;
        }
        key += 1;
    }
    (patterns, places)
};

/// The place of a hand's pattern among the [`PATTERNS`].
#[inline(always)]
pub(super) fn pattern_of(hand: CardSet) -> usize {
    static PLACES: [u8; 4096] = TABLES.1;
    let length = |suit: Suit| hand.in_suit(suit).len() as usize;
    usize::from(PLACES[length(Suit::Clubs) << 8 | length(Suit::Diamonds) << 4 | length(Suit::Hearts)])
}

/// `hand_pattern`, counted in the cells from `first_cell` on.
pub(crate) fn pattern_metrics(first_cell: usize) -> impl Iterator<Item = Metric> {
    let metric =
        |(lengths, cell): ([u8; 4], usize)| Metric::mean(&topic::HAND_PATTERN, joined(lengths, "-"), cell);
    TABLES.0.into_iter().zip(first_cell..).map(metric).map(|metric| metric.out_of(4))
}

/// Counts a deal for [`pattern_metrics`].
#[inline(always)]
pub(crate) fn count_patterns(hands: &super::Hands, first_cell: usize, counters: &mut Counters) {
    let patterns = [pattern_of(hands[0]), pattern_of(hands[1]), pattern_of(hands[2]), pattern_of(hands[3])];
    counters.add_shares(patterns.map(|pattern| first_cell + pattern));
}

/// The chance that a fair hand has the pattern with this key.
pub(crate) fn pattern_chance(key: &str) -> Option<f64> {
    let lengths = TABLES.0.into_iter().find(|lengths| joined(lengths, "-") == key)?;
    // The suits can share out the lengths in 4! ways, less those that only swap equal ones.
    let swaps: usize = lengths.chunk_by(u8::eq).map(|equal| (1..=equal.len()).product::<usize>()).product();
    let hands: f64 = lengths.iter().map(|&length| combinations(13, length.into())).product();
    Some((24 / swaps) as f64 * hands / combinations(52, 13))
}
