//! Games of `random` side by side: the fast twin of playing them one at a time.
//!
//! Every value is 16 bits wide and one trick is the same branch-free steps for every game, so the
//! compiler turns the loop over games into vector instructions. The rare game that needs more than
//! those steps is handed back to the plain loop. The property suite holds both to the same counters.

use super::cells::count_game;
use super::state::Bridge;
use crate::cards::CardSet;
use crate::chance::Chance;
use crate::rulebook::{Counters, End, LANES, count_end};

/// A value for each game.
type Lanes = [u16; LANES];

/// The furthest card of a suit, counted from 0, that a lane can pick. Few hands have a longer suit.
const FURTHEST: u16 = 7;

struct Games {
    /// By seat and suit: the ranks held, and how many.
    ranks: [[Lanes; 4]; 4],
    lengths: [[Lanes; 4]; 4],
    /// By seat: all ones where it leads.
    leads: [Lanes; 4],
    won: [Lanes; 4],
    leader_wins: Lanes,
    discards: Lanes,
    /// Not zero where the game must be played again by the plain loop.
    failed: Lanes,
}

/// All ones or all zeros.
#[inline]
fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline]
fn blend(mask: u16, yes: u16, no: u16) -> u16 {
    yes & mask | no & !mask
}

/// The whole part of `part * bound / 2^16`, as in [`Rng::draw`](crate::Rng).
#[inline]
fn scaled(part: u16, bound: u16) -> u16 {
    ((u32::from(part) * u32::from(bound)) >> 16) as u16
}

/// The 16 bits that each game's generator, which gave `words`, has for draw number `draw`.
#[inline(always)]
fn parts(words: &[[u64; LANES]], draw: usize) -> Lanes {
    let mut parts = [0; LANES];
    for (part, word) in parts.iter_mut().zip(&words[draw / 4]) {
        *part = (word >> (draw % 4 * 16)) as u16;
    }
    parts
}

impl Games {
    #[inline(always)]
    fn deal(&mut self, words: &[[u64; LANES]; 13]) {
        // The free slots of North, of North and East, and of all but West.
        let mut free = [[13_i16; LANES], [26; LANES], [39; LANES]];
        for card in 0..52 {
            let left = 52 - card as u16;
            let suit = card / 13;
            let rank = 1 << (card % 13);
            let rejected_below = ((1 << 16) % u32::from(left)) as u16;
            for (lane, &part) in parts(words, card).iter().enumerate() {
                let mut earlier = 0;
                for seat in 0..4 {
                    let among = free
                        .get(seat)
                        .map_or(u16::MAX, |free| mask((scaled(part, left) as i16) < free[lane]));
                    if let Some(free) = free.get_mut(seat) {
                        free[lane] += among as i16;
                    }
                    self.ranks[seat][suit][lane] |= rank & (among ^ earlier);
                    self.lengths[seat][suit][lane] += 1 & (among ^ earlier);
                    earlier = among;
                }
                self.failed[lane] |= mask(part.wrapping_mul(left) < rejected_below);
            }
        }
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
        let past = [past(clubs), past(clubs + diamonds), past(clubs + diamonds + hearts)];
        let skipped = (clubs & past[0]) + (diamonds & past[1]) + (hearts & past[2]);
        ([!past[0], past[0] & !past[1], past[1] & !past[2], past[2]], place - skipped)
    }

    /// Plays a trick in which each hand has `left` cards, and each seat draws its one of `parts`.
    #[inline(always)]
    fn trick(&mut self, left: u16, parts: &[Lanes; 4]) {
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

    /// Plays a seat's card, and returns its rank as a bit, or 0 if it is not of the suit led.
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
            self.lengths[seat][suit][lane] -= chosen & 1;
        }
        // A draw whose fraction is this small might be rejected, and drawn again.
        self.failed[lane] |= mask(part.wrapping_mul(bound) < bound) | mask(place > FURTHEST as i16);
        self.discards[lane] += is_void & 1;
        card & !is_void
    }
}

/// See [`Measured::count_side_by_side`](crate::rulebook::Measured::count_side_by_side).
#[inline(always)]
pub(super) fn count(seed: u64, first: u64, counters: &mut Counters) -> u64 {
    let zeros = [0; LANES];
    let by_seat = [zeros; 4];
    let mut games = Games {
        ranks: [by_seat; 4],
        lengths: [by_seat; 4],
        leads: by_seat,
        won: by_seat,
        leader_wins: zeros,
        discards: zeros,
        failed: zeros,
    };
    // A word serves four draws: 52 for the deal, and 13 for each seat.
    let mut deal_words = [[0; LANES]; 13];
    let mut seat_words = [[[0; LANES]; 4]; 4];
    for lane in 0..LANES {
        let chance = Chance::new(seed, first + lane as u64);
        let mut rng = chance.for_deal();
        deal_words.iter_mut().for_each(|words| words[lane] = rng.next_word());
        for (seat, words) in seat_words.iter_mut().enumerate() {
            let mut rng = chance.for_seat(seat);
            words.iter_mut().for_each(|words| words[lane] = rng.next_word());
        }
        let leader = Bridge::dealer_of(first + lane as u64).after(1);
        games.leads[leader.slot()][lane] = u16::MAX;
    }
    games.deal(&deal_words);
    let dealt = games.ranks;
    for trick in 0..13 {
        let [north, east, south, west] = &seat_words;
        let parts = [parts(north, trick), parts(east, trick), parts(south, trick), parts(west, trick)];
        games.trick(13 - trick as u16, &parts);
    }
    let mut left_over = 0;
    for (lane, &failed) in games.failed.iter().enumerate() {
        if failed != 0 {
            left_over |= 1 << lane;
            continue;
        }
        let hand = |seat: usize| {
            CardSet((0..4).fold(0, |hand, suit| hand | u64::from(dealt[seat][suit][lane]) << (16 * suit)))
        };
        let hands = &[hand(0), hand(1), hand(2), hand(3)];
        let won = [games.won[0][lane], games.won[1][lane], games.won[2][lane], games.won[3][lane]];
        count_end::<Bridge>(&End::new(0, &won.map(i64::from)), 52, counters);
        let leader_wins = games.leader_wins[lane].into();
        let discards = games.discards[lane].into();
        count_game(hands, won.map(usize::from), leader_wins, discards, counters);
    }
    left_over
}
