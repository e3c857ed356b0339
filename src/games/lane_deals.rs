//! The deals of many games, in [lanes](super::lanes): the fast twin of `Rng::hands`.

use std::hint::black_box;

use super::lanes::{Lanes, mask, scaled};
use crate::chance::Chance;
use crate::rulebook::{FixedHands, LANES};

/// The lanes in one register of AVX2.
const VECTOR: usize = 16;
/// No deck has more cards. It is a whole number of the generator's words.
const MOST_DRAWS: usize = 56;

/// The deals of [`LANES`] games. A deck of `CARDS` goes to three hands of `HAND` and a rest.
/// It is cut into four parts of `PART` cards, such as suits, of which the last may be shorter.
pub(super) struct LaneDeals<const CARDS: usize, const HAND: i16, const PART: usize> {
    /// By hand and part, with a bit for each card.
    pub cards: [[Lanes; 4]; 4],
    /// Not zero where a draw is rejected, so that the game must be dealt alone.
    pub failed: Lanes,
}

impl<const CARDS: usize, const HAND: i16, const PART: usize> LaneDeals<CARDS, HAND, PART> {
    /// For each card, the fraction below which its draw is made again.
    const REJECTED_BELOW: [u16; CARDS] = {
        let (mut fractions, mut card) = ([0; CARDS], 0);
        while card < CARDS {
            fractions[card] = ((1 << 16) % (CARDS - card)) as u16;
            card += 1;
        }
        fractions
    };

    /// Deals the games from index `first` on.
    #[inline(always)]
    pub(super) fn new(seed: u64, first: u64) -> Self {
        let mut dealt = Self { cards: [[[0; LANES]; 4]; 4], failed: [0; LANES] };
        let draws = Self::draws(seed, first);
        for start in (0..LANES).step_by(VECTOR) {
            dealt.share_out(&draws, start);
        }
        dealt
    }

    /// The 16 bits behind each card's draw.
    #[inline(always)]
    fn draws(seed: u64, first: u64) -> [Lanes; MOST_DRAWS] {
        let mut draws = [[0; LANES]; MOST_DRAWS];
        let mut rngs = Chance::for_deals::<LANES>(seed, first);
        for four_cards in &mut draws.as_chunks_mut::<4>().0[..CARDS.div_ceil(4)] {
            for (lane, rng) in rngs.iter_mut().enumerate() {
                let word = rng.next_word();
                for (place, card) in four_cards.iter_mut().enumerate() {
                    card[lane] = (word >> (16 * place)) as u16;
                }
            }
        }
        draws
    }

    /// Deals one vector of lanes, whose whole state then stays in registers.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "plain indexes are what the compiler turns into vectors")]
    fn share_out(&mut self, draws: &[Lanes; MOST_DRAWS], start: usize) {
        // The free slots of the first hand, of the first two, and of the first three.
        let mut free = [[HAND; VECTOR], [2 * HAND; VECTOR], [3 * HAND; VECTOR]];
        // If the compiler sees that all lanes have the same number, it multiplies in 32 bits.
        let mut left = black_box([CARDS as u16; VECTOR]);
        let mut failed = [0; VECTOR];
        for part in 0..4 {
            let size = PART.min(CARDS - PART * part);
            // The cards that have gone to the same three groups of hands.
            let mut given = [[0; VECTOR]; 3];
            for card in 0..size {
                let (draws, rejected_below) =
                    (&draws[PART * part + card], Self::REJECTED_BELOW[PART * part + card]);
                for lane in 0..VECTOR {
                    let bits = draws[start + lane];
                    for group in 0..3 {
                        let is_among = mask((scaled(bits, left[lane]) as i16) < free[group][lane]);
                        free[group][lane] += is_among as i16;
                        given[group][lane] |= is_among & 1 << card;
                    }
                    failed[lane] |= mask(bits.wrapping_mul(left[lane]) < rejected_below);
                    left[lane] -= 1;
                }
            }
            for lane in 0..VECTOR {
                let up_to = [0, given[0][lane], given[1][lane], given[2][lane], u16::MAX >> (16 - size)];
                for hand in 0..4 {
                    self.cards[hand][part][start + lane] = up_to[hand] ^ up_to[hand + 1];
                }
            }
        }
        self.failed[start..][..VECTOR].copy_from_slice(&failed);
    }

    /// See [`Dealing::deal_side_by_side`](crate::rulebook::Dealing::deal_side_by_side).
    #[inline(always)]
    pub(super) fn hands(seed: u64, first: u64) -> impl Fn(usize) -> Option<FixedHands> {
        let Self { cards, failed } = Self::new(seed, first);
        let mut all_hands = [[0; LANES]; 4];
        for lane in 0..LANES {
            for (hands, hand) in all_hands.iter_mut().zip(hands_in(&cards, lane)) {
                hands[lane] = hand;
            }
        }
        #[inline(always)]
        move |lane| {
            (failed[lane] == 0)
                .then(|| std::array::from_fn(|seat| all_hands.get(seat).map_or(0, |hands| hands[lane])))
        }
    }
}

/// One game's hands, with 16 bits for each part.
#[inline(always)]
pub(super) fn hands_in(cards: &[[Lanes; 4]; 4], lane: usize) -> [u64; 4] {
    let hand =
        |hand: usize| (0..4).fold(0, |set, part| set | u64::from(cards[hand][part][lane]) << (16 * part));
    [hand(0), hand(1), hand(2), hand(3)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{bridge::Bridge, contract_bridge::ContractBridge, doudizhu::Doudizhu};
    use crate::rulebook::Playable;

    fn assert_dealt_as_alone<G: Playable<Deal: PartialEq>>() {
        let rules = G::Rules::default();
        let mut compared = 0;
        for first in (0..100 * LANES as u64).step_by(LANES).chain([u64::MAX - 3]) {
            let hands_of = G::deal_side_by_side(9, first);
            for (lane, index) in (first..=u64::MAX).take(LANES).enumerate() {
                let Some(hands) = hands_of(lane) else { continue };
                assert_eq!(G::deal_of_hands(&rules, index, &hands), Some(G::seeded_deal(&rules, 9, index)));
                compared += 1;
            }
        }
        assert!(compared > 95 * LANES);
    }

    #[test]
    fn hands_dealt_side_by_side_are_those_dealt_alone() {
        assert_dealt_as_alone::<Bridge>();
        assert_dealt_as_alone::<ContractBridge>();
        assert_dealt_as_alone::<Doudizhu>();
    }
}
