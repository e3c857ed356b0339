//! Seeds, ranges and the shuffle. All of it is frozen: `docs/reproducing-deals.md` describes it bit for bit.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

use crate::seat::MOST_SEATS;

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// The finaliser of SplitMix64: a bijection in which every input bit reaches every output bit.
#[inline]
pub(crate) fn mix(mut x: u64) -> u64 {
    x = (x ^ (x >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ (x >> 31)
}

/// All the chance of one game: the source of the deal's generator and of each seat's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    run: u64,
    game: u64,
}

impl Chance {
    #[inline]
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        let run = mix(seed.wrapping_add(GOLDEN));
        Self { run, game: mix(run.wrapping_add(index)) }
    }

    #[inline]
    pub(crate) fn for_deal(self) -> Rng {
        self.for_purpose(1)
    }

    /// For a guess at hidden cards, which must not repeat the deal of the same seed.
    #[cfg(feature = "python")]
    pub(crate) fn for_guess(self) -> Rng {
        self.for_purpose(u64::MAX)
    }

    /// The generators of the deals from index `first` on. Seeded together, they do not wait for each other.
    #[inline(always)]
    pub(crate) fn for_deals<const DEALS: usize>(seed: u64, first: u64) -> [Rng; DEALS] {
        std::array::from_fn(|place| Self::new(seed, first.wrapping_add(place as u64)).for_deal())
    }

    #[inline]
    pub(crate) fn for_seat(self, place: usize) -> Rng {
        self.for_purpose(2 + place as u64)
    }

    /// A generator for each of `seats`. The places beyond them get copies of the first, which cost nothing to seed.
    #[inline(always)]
    pub(crate) fn for_seats(self, seats: usize) -> [Rng; MOST_SEATS] {
        let place = |place: usize| if place < seats { place } else { 0 };
        [
            self.for_seat(0),
            self.for_seat(place(1)),
            self.for_seat(place(2)),
            self.for_seat(place(3)),
            self.for_seat(place(4)),
            self.for_seat(place(5)),
        ]
    }

    /// The purpose is hashed into the whole state, since PCG streams that share a state are correlated.
    #[inline]
    fn for_purpose(self, purpose: u64) -> Rng {
        let salt = purpose.wrapping_mul(GOLDEN);
        let low = mix(self.game.wrapping_add(salt));
        let high = mix(self.run.wrapping_add(salt).wrapping_add(low));
        Rng {
            generator: Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)),
            parts: [0; PARTS],
            used: PARTS,
            upcoming: 0,
        }
    }
}

const PARTS: usize = 32;
/// The parts of one word.
const FEW_PARTS: usize = 4;

#[inline(always)]
fn cut(word: u64) -> [u16; FEW_PARTS] {
    [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]
}

/// A seat's own source of chance. What it draws depends only on the seed, the game's index and the seat.
#[derive(Clone, Debug)]
pub struct Rng {
    generator: Pcg64Mcg,
    /// The next words, cut in four. Many are made at once, since a refill is a mispredicted branch.
    parts: [u16; PARTS],
    used: usize,
    /// The next of the parts, unless all are used. A draw then waits for one load and not two.
    upcoming: u16,
}

impl Rng {
    /// A uniform number from 0 to `bound - 1`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        if bound <= 1 << 16 {
            return self.draw(bound as u32) as usize;
        }
        let mask = u64::MAX >> (bound as u64 - 1).leading_zeros();
        loop {
            let drawn = (0..4).fold(0, |drawn, _| drawn << 16 | u64::from(self.next_part::<PARTS>())) & mask;
            if drawn < bound as u64 {
                return drawn as usize;
            }
        }
    }

    /// [`Self::below`] for a bound of at most 2^16, by Lemire's method on 16 bits, so that one word
    /// of the generator serves four draws.
    #[inline]
    pub(crate) fn draw(&mut self, bound: u32) -> u32 {
        self.draw_refilling::<PARTS>(bound)
    }

    /// The same number as [`Self::draw`], from a generator that will make only a few draws.
    /// It makes fewer words ahead, so a later [`Self::fork`] differs.
    #[inline(always)]
    pub(crate) fn draw_one_of_few(&mut self, bound: u32) -> u32 {
        self.draw_refilling::<FEW_PARTS>(bound)
    }

    #[inline(always)]
    fn draw_refilling<const REFILL: usize>(&mut self, bound: u32) -> u32 {
        loop {
            let product = self.next_part::<REFILL>() * bound;
            let fraction = product & 0xFFFF;
            // The first test nearly always passes, and spares the division.
            if fraction >= bound || fraction >= (1 << 16) % bound {
                return product >> 16;
            }
        }
    }

    /// A new generator, seeded from this one.
    pub(crate) fn fork(&mut self) -> Self {
        Chance::new(self.next_word(), 0).for_deal()
    }

    /// A whole word, for code that cuts its own draws from a new generator.
    #[inline]
    pub(crate) fn next_word(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// The 16 bits behind each of the first draws of a new generator, as long as none is rejected.
    #[inline(always)]
    pub(crate) fn first_parts<const DRAWS: usize>(mut self) -> [u16; DRAWS] {
        const { assert!(DRAWS.is_multiple_of(FEW_PARTS)) };
        let mut parts = [0; DRAWS];
        for parts in parts.as_chunks_mut().0 {
            *parts = cut(self.next_word());
        }
        parts
    }

    /// Makes `REFILL` parts when it has none left.
    #[inline(always)]
    fn next_part<const REFILL: usize>(&mut self) -> u32 {
        if self.used >= PARTS {
            for parts in self.parts[PARTS - REFILL..].as_chunks_mut().0 {
                *parts = cut(self.generator.next_u64());
            }
            self.used = PARTS - REFILL;
            self.upcoming = self.parts[self.used];
        }
        self.used += 1;
        std::mem::replace(&mut self.upcoming, self.parts[self.used % PARTS]).into()
    }

    /// Takes one of the first `left` items of `deck` at random, and moves the last of them into the gap.
    #[inline]
    pub(crate) fn take<T: Copy>(&mut self, deck: &mut [T], left: usize) -> T {
        let place = self.draw(left as u32) as usize;
        let taken = deck[place];
        deck[place] = deck[left - 1];
        taken
    }

    /// Deals a deck of `CARDS` to three hands of `size` and a rest, and returns the four as sets of
    /// places in the deck. It must be the first use of this generator.
    #[inline(always)]
    pub(crate) fn hands<const CARDS: u32>(&mut self, size: u64) -> [u64; 4] {
        // One deal in a hundred has a draw to reject. The others need no branch for each card.
        let mut generator = self.generator.clone();
        let mut word = 0;
        let mut doubtful = false;
        let hands = deal_slots::<CARDS>(
            size,
            #[inline(always)]
            |card| {
                word = if card % 4 == 0 { generator.next_u64() } else { word >> 16 };
                let left = CARDS - card;
                let product = u32::from(word as u16) * left;
                doubtful |= product & 0xFFFF < (1 << 16) % left;
                product >> 16
            },
        );
        if doubtful { self.hands_draw_by_draw::<CARDS>(size) } else { hands }
    }

    #[inline(never)]
    fn hands_draw_by_draw<const CARDS: u32>(&mut self, size: u64) -> [u64; 4] {
        let mut draws = [0; 64];
        for card in 0..CARDS {
            draws[card as usize] = self.draw(CARDS - card);
        }
        deal_slots::<CARDS>(size, |card| draws[card as usize])
    }
}

/// Gives each card in turn the free slot that `draw` picks, counting the first hand's slots first.
/// Unlike a shuffle this needs no memory, so it suits registers and vector lanes.
#[inline(always)]
fn deal_slots<const CARDS: u32>(size: u64, mut draw: impl FnMut(u32) -> u32) -> [u64; 4] {
    /// The lowest bit of three fields: for the first hand, the first two, and the first three.
    const FIELDS: u64 = 1 | 1 << 16 | 1 << 32;
    // Each field is 2^15 - 1 more than its free slots, so its top bit says whether a slot is among them.
    let mut free = size * (1 | 2 << 16 | 3 << 32) + 0x7FFF * FIELDS;
    let mut taken = [0_u64; 4];
    macro_rules! unrolled {
        ($($high:literal)+) => {$( unrolled!($high: 0 1 2 3 4 5 6 7); )+};
        ($high:literal: $($low:literal)+) => {$(
            let card: u32 = $high + $low;
            if card < CARDS {
                let among = (free - u64::from(draw(card)) * FIELDS) >> 15 & FIELDS;
                free -= among;
                taken[card as usize / 16] |= among << (card % 16);
            }
        )+};
    }
    unrolled!(0 8 16 24 32 40 48);
    debug_assert_eq!(free, 0x7FFF * FIELDS, "every slot is filled");
    let cards = |field: u32| {
        (0..4).fold(0, |cards, group| cards | (taken[group] >> (16 * field) & 0xFFFF) << (16 * group))
    };
    let first_hand = cards(0);
    let first_two = cards(1);
    let first_three = cards(2);
    let deck = (1 << CARDS) - 1;
    [first_hand, first_two ^ first_hand, first_three ^ first_two, deck ^ first_three]
}

/// Swaps a random member of one bitset with one of another, if both have any.
#[cfg(test)]
pub(crate) fn swap_one(first: &mut u64, second: &mut u64, rng: &mut Rng) {
    let mut pick = |set: u64| crate::bits::ones(set).nth(rng.below(set.count_ones() as usize));
    if let Some((a, b)) = pick(*first).zip(pick(*second)) {
        *first ^= 1 << a | 1 << b;
        *second ^= 1 << a | 1 << b;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::hash::Hash;

    use super::*;

    /// Pearson's statistic must lie within five standard deviations of its degrees of freedom.
    fn assert_uniform<T: Hash + Eq>(outcomes: usize, samples: impl Iterator<Item = T>) {
        let mut counts = HashMap::new();
        samples.for_each(|sample| *counts.entry(sample).or_insert(0.0) += 1.0);
        assert_eq!(counts.len(), outcomes);
        let expected = counts.values().sum::<f64>() / outcomes as f64;
        let freedom = outcomes as f64 - 1.0;
        let statistic: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
        assert!(
            (statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
            "{statistic} for {outcomes} outcomes"
        );
    }

    #[test]
    fn ranges_are_uniform() {
        let mut rng = Chance::new(3, 0).for_deal();
        // Without rejection, a third of the outcomes of 49,152 would be twice as likely as the rest.
        for bound in [13, 54, 521, 49_152, 70_001] {
            assert_uniform(bound, (0..30 * bound.max(1000)).map(|_| rng.below(bound)));
        }
        assert_eq!((rng.below(0), rng.below(1)), (0, 0));
    }

    #[test]
    fn the_size_of_a_refill_changes_no_draw() {
        let mut plain = Chance::new(4, 0).for_deal();
        let mut mixed = plain.clone();
        for bound in 1..5000 {
            let drawn = if bound % 7 == 0 { mixed.draw(bound) } else { mixed.draw_one_of_few(bound) };
            assert_eq!(drawn, plain.draw(bound));
        }
    }

    #[test]
    fn every_order_of_a_deck_is_as_likely() {
        let shuffled = |index: u64| {
            let mut rng = Chance::new(5, index).for_deal();
            let mut deck = [0, 1, 2, 3, 4, 5];
            [6, 5, 4, 3, 2, 1].map(|left| rng.take(&mut deck, left))
        };
        assert_uniform(720, (0..100_000).map(shuffled));
    }

    #[test]
    fn every_deal_is_as_likely() {
        // Seven cards go to hands of 2, 2, 2 and 1 in 7! / 2³ ways.
        assert_uniform(630, (0..100_000).map(|index| Chance::new(6, index).for_deal().hands::<7>(2)));
    }

    #[test]
    fn a_deal_without_branches_is_the_deal_draw_by_draw() {
        for rng in (0..5000).map(|index| Chance::new(7, index).for_deal()) {
            assert_eq!(rng.clone().hands::<54>(17), rng.clone().hands_draw_by_draw::<54>(17));
        }
    }

    #[test]
    fn neighbouring_seeds_indexes_and_seats_are_independent() {
        let first_draws = |number: u64| {
            let chance = Chance::new(number, 7);
            let next_seed = Chance::new(number + 1, 7);
            let next_index = Chance::new(number, 8);
            [
                chance.for_deal(),
                chance.for_seat(0),
                chance.for_seat(1),
                next_seed.for_deal(),
                next_index.for_deal(),
            ]
            .map(|mut rng| rng.below(4))
        };
        assert_uniform(1024, (0..200_000).step_by(2).map(first_draws));
    }
}
