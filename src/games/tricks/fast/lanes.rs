//! The tricks of many games of `random`, in [lanes](crate::games::lanes).

use crate::cards::CardSet;
use crate::cards::Suit;
use crate::games::lane_deals::{LaneDeals, hands_in};
use crate::games::lanes::{Lanes, blend, mask, might_be_rejected, scaled};
use crate::games::tricks::state::Hands;
use crate::rulebook::LANES;
use crate::seat::Seat;

/// Each suit is a part of the deck.
pub(in crate::games) type BridgeDeals = LaneDeals<52, 13, 13>;

/// The furthest card of a suit, counted from 0, that a lane can pick. Few hands have a longer suit.
const FURTHEST: u16 = 7;

/// The bit of a card's strength that puts a trump above every rank.
const TRUMP: u16 = 1 << 13;

/// The play of [`LANES`] games.
pub(crate) struct TrickLanes<const HAS_TRUMPS: bool> {
    /// By seat and suit: the ranks dealt, those still held, and how many these are.
    dealt: [[Lanes; 4]; 4],
    ranks: [[Lanes; 4]; 4],
    lengths: [[Lanes; 4]; 4],
    /// By suit: all ones where it is trumps.
    trumps: [Lanes; 4],
    /// By seat: all ones where it leads.
    leads: [Lanes; 4],
    won: [Lanes; 4],
    pub leader_wins: Lanes,
    /// Cards that did not follow suit.
    pub discards: Lanes,
    /// Not zero where the game must be played again by the plain loop.
    failed: Lanes,
}

impl<const HAS_TRUMPS: bool> TrickLanes<HAS_TRUMPS> {
    /// Deals the games from index `first` on. Each then needs a leader.
    #[inline(always)]
    pub(crate) fn deal(seed: u64, first: u64) -> Self {
        let BridgeDeals { cards: ranks, failed } = BridgeDeals::new(seed, first);
        let zeros = [0; LANES];
        let by_seat = [zeros; 4];
        let mut lengths = [by_seat; 4];
        let all_ranks = ranks.as_flattened().as_flattened();
        for (length, ranks) in lengths.as_flattened_mut().as_flattened_mut().iter_mut().zip(all_ranks) {
            *length = ranks.count_ones() as u16;
        }
        Self {
            dealt: ranks,
            ranks,
            lengths,
            trumps: [zeros; 4],
            leads: by_seat,
            won: by_seat,
            leader_wins: zeros,
            discards: zeros,
            failed,
        }
    }

    #[inline]
    pub(crate) fn set_leader(&mut self, lane: usize, leader: Seat) {
        self.leads[leader.slot()][lane] = u16::MAX;
    }

    #[inline]
    pub(crate) fn set_trumps(&mut self, lane: usize, trumps: Option<Suit>) {
        for (suit, is_trumps) in Suit::ALL.iter().zip(&mut self.trumps) {
            is_trumps[lane] = mask(trumps == Some(*suit));
        }
    }

    /// All ones if the seat plays to the next trick before the one opposite does.
    #[inline]
    pub(crate) fn plays_before_partner(&self, seat: usize, lane: usize) -> u16 {
        self.leads[seat][lane] | self.leads[(seat + 3) % 4][lane]
    }

    /// Whether the game must be played again by the plain loop.
    #[inline]
    pub(crate) fn has_failed(&self, lane: usize) -> bool {
        self.failed[lane] != 0
    }

    /// The hands as they were dealt.
    #[inline(always)]
    pub(crate) fn hands(&self, lane: usize) -> Hands {
        hands_in(&self.dealt, lane).map(CardSet)
    }

    /// The tricks that each seat has taken.
    #[inline]
    pub(crate) fn won(&self, lane: usize) -> [u16; 4] {
        [self.won[0][lane], self.won[1][lane], self.won[2][lane], self.won[3][lane]]
    }

    /// The value in one lane that `suits`, a mask for each suit, selects.
    #[inline]
    fn of_suit(values: &[Lanes; 4], suits: [u16; 4], lane: usize) -> u16 {
        values[0][lane] & suits[0]
            | values[1][lane] & suits[1]
            | values[2][lane] & suits[2]
            | values[3][lane] & suits[3]
    }

    /// The suit, as masks, of the card at `place` in a whole hand, and its place within that suit.
    #[inline]
    fn locate(&self, seat: usize, place: u16, lane: usize) -> ([u16; 4], u16) {
        let clubs = self.lengths[seat][0][lane];
        let diamonds = self.lengths[seat][1][lane];
        let hearts = self.lengths[seat][2][lane];
        let past = |cards: u16| mask(place as i16 >= cards as i16);
        // The sums wrap, since the lengths of a failed lane can be anything.
        let minors = clubs.wrapping_add(diamonds);
        let past = [past(clubs), past(minors), past(minors.wrapping_add(hearts))];
        let skipped = (clubs & past[0]).wrapping_add(diamonds & past[1]).wrapping_add(hearts & past[2]);
        ([!past[0], past[0] & !past[1], past[1] & !past[2], past[2]], place.wrapping_sub(skipped))
    }

    /// Plays a trick in which each hand has `left` cards, and each seat draws its one of `parts`.
    #[inline(always)]
    pub(crate) fn trick(&mut self, left: u16, parts: &[Lanes; 4]) {
        // By suit: all ones where the leader draws a card of it.
        let mut led = [[0; LANES]; 4];
        for (seat, parts) in parts.iter().enumerate() {
            for (lane, &part) in parts.iter().enumerate() {
                let (suits, _) = self.locate(seat, scaled(part, left), lane);
                for suit in 0..4 {
                    led[suit][lane] |= suits[suit] & self.leads[seat][lane];
                }
            }
        }
        let mut strengths = [[0; LANES]; 4];
        for seat in 0..4 {
            for lane in 0..LANES {
                let led = [led[0][lane], led[1][lane], led[2][lane], led[3][lane]];
                strengths[seat][lane] = self.play(seat, led, left, parts[seat][lane], lane);
            }
        }
        for lane in 0..LANES {
            let best = strengths.iter().fold(0, |best, strength| best.max(strength[lane] as i16)) as u16;
            for (seat, strength) in strengths.iter().enumerate() {
                let wins = mask(strength[lane] == best);
                self.won[seat][lane] += wins & 1;
                self.leader_wins[lane] += wins & self.leads[seat][lane] & 1;
                self.leads[seat][lane] = wins;
            }
        }
    }

    /// Plays a seat's card, and returns its strength: its rank as a bit, or 0 if it cannot take the trick.
    #[inline(always)]
    fn play(&mut self, seat: usize, led: [u16; 4], left: u16, part: u16, lane: usize) -> u16 {
        let in_led_suit = Self::of_suit(&self.lengths[seat], led, lane);
        let is_void = mask(in_led_suit == 0);
        let is_free = is_void | self.leads[seat][lane];
        let bound = blend(is_free, left, in_led_suit);
        let drawn = scaled(part, bound);
        let (mut suits, within) = self.locate(seat, drawn, lane);
        for suit in 0..4 {
            suits[suit] = blend(is_free, suits[suit], led[suit]);
        }
        let place = blend(is_free, within, drawn) as i16;
        let mut rest = Self::of_suit(&self.ranks[seat], suits, lane);
        for skipped in 0..FURTHEST as i16 {
            // Adding all ones subtracts one, which clears the lowest card.
            rest &= rest.wrapping_add(mask(place > skipped));
        }
        let card = rest & rest.wrapping_neg();
        for (suit, chosen) in suits.into_iter().enumerate() {
            self.ranks[seat][suit][lane] ^= card & chosen;
            // A lane that has failed plays on, and may then take a card from an empty suit.
            self.lengths[seat][suit][lane] = self.lengths[seat][suit][lane].wrapping_sub(chosen & 1);
        }
        self.failed[lane] |= might_be_rejected(part, bound) | mask(place > FURTHEST as i16);
        self.discards[lane] += is_void & 1;
        let is_trump = if HAS_TRUMPS { Self::of_suit(&self.trumps, suits, lane) } else { 0 };
        blend(is_trump, card | TRUMP, card & !is_void)
    }
}
