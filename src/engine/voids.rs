//! Filling up hands that must not get some cards, with every way to do so as likely.
//!
//! Dealing again until the voids hold could take billions of tries. So the ways are counted, and one is drawn by its number.

use crate::bits::ones;
use crate::chance::Rng;
use crate::rulebook::FixedHands;

/// One digit of a *need*, which is a number that says how many cards each place still lacks.
struct Digit {
    /// What one card of this place adds to a need.
    unit: usize,
    base: usize,
    barred: u64,
}

pub(super) struct Voids {
    /// The cards to deal, one in each. With `n` left, the next is `cards[n - 1]`.
    cards: Vec<u64>,
    /// One for each place.
    digits: Vec<Digit>,
    /// For each need, the ways to meet it from the cards that are then left. All deals of bridge are under 2⁹⁶.
    ways: Vec<u128>,
}

impl Voids {
    /// The `missing` cards of the places add up to those that are `free`. There is none if no deal can be made.
    pub(super) fn new(free: u64, missing: &[u32], barred: FixedHands) -> Option<Self> {
        let mut digits = Vec::new();
        let mut needs = 1;
        for (&missing, barred) in missing.iter().zip(barred) {
            let base = missing as usize + 1;
            digits.push(Digit { unit: needs, base, barred });
            needs *= base;
        }
        let mut voids = Self { cards: ones(free).map(|bit| 1 << bit).collect(), digits, ways: vec![1] };
        for need in 1..needs {
            let left: usize = voids.digits.iter().map(|digit| need / digit.unit % digit.base).sum();
            let ways = voids.takers(voids.cards[left - 1], need).map(|(_, rest)| voids.ways[rest]).sum();
            voids.ways.push(ways);
        }
        (voids.ways[needs - 1] > 0).then_some(voids)
    }

    /// The places that can take a card, each with the need that is then left.
    fn takers(&self, card: u64, need: usize) -> impl Iterator<Item = (usize, usize)> {
        self.digits.iter().enumerate().filter_map(move |(place, digit)| {
            let lacking = need / digit.unit % digit.base;
            (lacking > 0 && digit.barred & card == 0).then(|| (place, need - digit.unit))
        })
    }

    pub(super) fn fill(&self, hands: &mut FixedHands, rng: &mut Rng) {
        let mut need = self.ways.len() - 1;
        let mut number = draw_below(self.ways[need], rng);
        for &card in self.cards.iter().rev() {
            // The ways are numbered by the place that takes this card.
            for (place, rest) in self.takers(card, need) {
                if number < self.ways[rest] {
                    hands[place] |= card;
                    need = rest;
                    break;
                }
                number -= self.ways[rest];
            }
        }
    }
}

fn draw_below(bound: u128, rng: &mut Rng) -> u128 {
    let mask = u128::MAX >> bound.leading_zeros();
    loop {
        let drawn = (u128::from(rng.next_word()) << 64 | u128::from(rng.next_word())) & mask;
        if drawn < bound {
            return drawn;
        }
    }
}
