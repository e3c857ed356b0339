//! The deals of many games, in [lanes](crate::games::lanes).

use std::hint::black_box;

use crate::cards::CardSet;
use crate::chance::Chance;
use crate::games::lanes::{Lanes, mask, scaled};
use crate::games::tricks::state::Hands;
use crate::rulebook::{FixedHands, LANES};

const RANKS: usize = 13;
const WHOLE_SUIT: u16 = (1 << RANKS) - 1;

/// The lanes in one register of AVX2.
const VECTOR: usize = 16;

/// For each card, the fraction below which its draw is made again.
const REJECTED_BELOW: [u16; 52] = {
    let (mut fractions, mut card) = ([0; 52], 0);
    while card < 52 {
        fractions[card] = ((1 << 16) % (52 - card)) as u16;
        card += 1;
    }
    fractions
};

/// The deals of [`LANES`] games.
pub(super) struct Dealt {
    /// By seat and suit.
    pub ranks: [[Lanes; 4]; 4],
    /// Not zero where a draw is rejected, so that the game must be dealt alone.
    pub failed: Lanes,
}

/// The 16 bits behind each card's draw, by suit and rank.
#[inline(always)]
fn draws(seed: u64, first: u64) -> [[Lanes; RANKS]; 4] {
    let mut draws = [[[0; LANES]; RANKS]; 4];
    let mut rngs = Chance::for_deals::<LANES>(seed, first);
    for four_cards in draws.as_flattened_mut().as_chunks_mut::<4>().0 {
        for (lane, rng) in rngs.iter_mut().enumerate() {
            let word = rng.next_word();
            for (place, card) in four_cards.iter_mut().enumerate() {
                card[lane] = (word >> (16 * place)) as u16;
            }
        }
    }
    draws
}

impl Dealt {
    /// Deals the games from index `first` on.
    #[inline(always)]
    pub(super) fn new(seed: u64, first: u64) -> Self {
        let mut dealt = Self { ranks: [[[0; LANES]; 4]; 4], failed: [0; LANES] };
        let draws = draws(seed, first);
        for start in (0..LANES).step_by(VECTOR) {
            dealt.share_out(&draws, start);
        }
        dealt
    }

    /// Deals one vector of lanes, whose whole state then stays in registers.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "plain indexes are what the compiler turns into vectors")]
    fn share_out(&mut self, draws: &[[Lanes; RANKS]; 4], start: usize) {
        // The free slots of North, of North and East, and of all but West.
        let mut free = [[13_i16; VECTOR], [26; VECTOR], [39; VECTOR]];
        // If the compiler sees that all lanes have the same number, it multiplies in 32 bits.
        let mut left = black_box([52_u16; VECTOR]);
        let mut failed = [0; VECTOR];
        for (suit, draws) in draws.iter().enumerate() {
            // The ranks that have gone to the same three groups of seats.
            let mut given = [[0; VECTOR]; 3];
            for (rank, draws) in draws.iter().enumerate() {
                let rejected_below = REJECTED_BELOW[RANKS * suit + rank];
                for lane in 0..VECTOR {
                    let part = draws[start + lane];
                    for group in 0..3 {
                        let is_among = mask((scaled(part, left[lane]) as i16) < free[group][lane]);
                        free[group][lane] += is_among as i16;
                        given[group][lane] |= is_among & 1 << rank;
                    }
                    failed[lane] |= mask(part.wrapping_mul(left[lane]) < rejected_below);
                    left[lane] -= 1;
                }
            }
            for lane in 0..VECTOR {
                let up_to = [0, given[0][lane], given[1][lane], given[2][lane], WHOLE_SUIT];
                for seat in 0..4 {
                    self.ranks[seat][suit][start + lane] = up_to[seat] ^ up_to[seat + 1];
                }
            }
        }
        self.failed[start..][..VECTOR].copy_from_slice(&failed);
    }
}

#[inline(always)]
pub(super) fn hands_in(ranks: &[[Lanes; 4]; 4], lane: usize) -> Hands {
    let hand = |seat: usize| {
        CardSet((0..4).fold(0, |hand, suit| hand | u64::from(ranks[seat][suit][lane]) << (16 * suit)))
    };
    [hand(0), hand(1), hand(2), hand(3)]
}

/// See [`Dealing::deal_side_by_side`](crate::rulebook::Dealing::deal_side_by_side).
#[inline(always)]
pub(crate) fn deal_side_by_side(seed: u64, first: u64) -> impl Fn(usize) -> Option<FixedHands> {
    let Dealt { ranks, failed } = Dealt::new(seed, first);
    let mut all_hands = [[0; LANES]; 4];
    for lane in 0..LANES {
        for (hands, hand) in all_hands.iter_mut().zip(hands_in(&ranks, lane)) {
            hands[lane] = hand.0;
        }
    }
    #[inline(always)]
    move |lane| {
        (failed[lane] == 0)
            .then(|| std::array::from_fn(|seat| all_hands.get(seat).map_or(0, |hands| hands[lane])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tricks::deal_hands;

    #[test]
    fn hands_dealt_side_by_side_are_those_dealt_alone() {
        let mut compared = 0;
        for first in (0..100 * LANES as u64).step_by(LANES).chain([u64::MAX - 3]) {
            let hands_of = deal_side_by_side(9, first);
            for (lane, index) in (first..=u64::MAX).take(LANES).enumerate() {
                let Some(hands) = hands_of(lane) else { continue };
                let alone = deal_hands(&mut Chance::new(9, index).for_deal());
                assert_eq!(hands[..4], alone.map(|hand| hand.0));
                compared += 1;
            }
        }
        assert!(compared > 95 * LANES);
    }
}
