//! The 39 patterns of suit lengths that a hand of 13 can have.

use super::state::Hands;
use crate::cards::CardSet;
use crate::rulebook::{Counters, Metric, combinations};
use crate::words::joined;

mod topic {
    use crate::rulebook::{Charted, Topic};

    pub const HAND_PATTERN: Topic =
        Topic::share("hand_pattern", "Hand patterns", "Share of hands dealt with these suit lengths")
            .charting(Charted::Likeliest);
}

pub(crate) const PATTERNS: usize = 39;

/// The suit lengths of each pattern, the longest first, from 4-3-3-3 to 13-0-0-0.
pub(super) const LENGTHS: [[u8; 4]; PATTERNS] = {
    let mut patterns = [[0; 4]; PATTERNS];
    let mut found = 0;
    let mut key = 0;
    while key < KEYS {
        let [first, second, third] = [(key >> 8) as u8, (key >> 4) as u8 & 15, key as u8 & 15];
        if let Some(fourth) = 13_u8.checked_sub(first + second + third)
            && first >= second
            && second >= third
            && third >= fourth
        {
            patterns[found] = [first, second, third, fourth];
            found += 1;
        }
        key += 1;
    }
    patterns
};

/// A key is three lengths of four bits each.
const KEYS: usize = 1 << 12;

/// By the key of any three of its lengths, the place of a pattern in [`LENGTHS`].
static PLACES: [u8; KEYS] = {
    let mut places = [0; KEYS];
    let mut place = 0;
    while place < PATTERNS {
        let lengths = LENGTHS[place];
        // Each way to pick three different suits in order, as two bits for each.
        let mut order = 0;
        while order < 64 {
            let [i, j, k] = [order >> 4, order >> 2 & 3, order & 3];
            if i != j && j != k && i != k {
                places[(lengths[i] as usize) << 8 | (lengths[j] as usize) << 4 | lengths[k] as usize] =
                    place as u8;
            }
            order += 1;
        }
        place += 1;
    }
    places
};

/// The place of a hand's pattern among the [`PATTERNS`].
#[inline]
pub(super) fn pattern_of(hand: CardSet) -> usize {
    let [clubs, diamonds, hearts, _] = hand.suit_lengths().map(usize::from);
    usize::from(PLACES[clubs << 8 | diamonds << 4 | hearts])
}

/// `hand_pattern`, counted in the cells from `first_cell` on.
pub(crate) fn pattern_metrics(first_cell: usize) -> impl Iterator<Item = Metric> {
    let metric =
        |(lengths, cell): ([u8; 4], usize)| Metric::mean(&topic::HAND_PATTERN, joined(lengths, "-"), cell);
    LENGTHS.into_iter().zip(first_cell..).map(metric).map(|metric| metric.out_of(4))
}

/// Counts a deal for [`pattern_metrics`].
#[inline(always)]
pub(crate) fn count_patterns(hands: &Hands, first_cell: usize, counters: &mut Counters) {
    let patterns = [pattern_of(hands[0]), pattern_of(hands[1]), pattern_of(hands[2]), pattern_of(hands[3])];
    counters.add_shares(patterns.map(|pattern| first_cell + pattern));
}

/// The chance that a fair hand has the pattern with this key.
pub(crate) fn pattern_chance(key: &str) -> Option<f64> {
    let lengths = LENGTHS.into_iter().find(|lengths| joined(lengths, "-") == key)?;
    // The suits can share out the lengths in 4! ways, less those that only swap equal ones.
    let swaps: usize = lengths.chunk_by(u8::eq).map(|equal| (1..=equal.len()).product::<usize>()).product();
    let hands: f64 = lengths.iter().map(|&length| combinations(13, length.into())).product();
    Some((24 / swaps) as f64 * hands / combinations(52, 13))
}
