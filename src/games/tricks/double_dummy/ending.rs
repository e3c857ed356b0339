//! A position at the start of a trick, in the form that the search works on.
//!
//! A set of cards is a word with a *lane* of 16 bits for each suit, and the trumps in the lowest lane. Only the order of
//! the cards that are left matters, so the highest of each suit is at bit 14 of its lane, and the others follow without
//! gaps. Seats are counted from the leader, so 0 and 2 are one side.

use std::hint::select_unpredictable as select;

use crate::bits::Bits;

/// Where each lane starts.
pub(super) const LANES: [u32; 4] = [0, 16, 32, 48];
/// Times the bits of one lane, it repeats them in all four.
pub(super) const EACH_SUIT: u64 = 0x0001_0001_0001_0001;
/// The places of 13 cards in the lowest lane.
pub(super) const FIRST_SUIT: u64 = 0x7FFC;
/// The bit above each suit, which stops a carry or a borrow.
pub(super) const GUARDS: u64 = 0x8000 * EACH_SUIT;
pub(super) const TOP_CARDS: u64 = GUARDS >> 1;

/// Where the lane of a card starts. A card is a word with one bit.
#[inline(always)]
pub(super) fn lane_of(card: u64) -> u32 {
    card.trailing_zeros() & 48
}

#[inline(always)]
pub(super) fn suit_of(card: u64) -> u64 {
    FIRST_SUIT << lane_of(card)
}

#[inline(always)]
pub(super) fn lowest_of(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

/// These cards, and all that are higher than one of them in its suit.
#[inline(always)]
pub(super) fn and_higher(cards: u64) -> u64 {
    (cards | (GUARDS - cards)) & !GUARDS
}

/// The places of the highest `count` cards, in the lowest lane.
#[inline(always)]
pub(super) fn highest(count: u32) -> u64 {
    0x8000 - (0x8000 >> count)
}

/// Touching cards of one hand are a *run* of equals. This gives the lowest card of each run.
#[inline(always)]
pub(super) fn runs_of(hand: u64) -> u64 {
    hand & !(hand << 1)
}

/// The run of a hand that starts at `lowest`.
#[inline(always)]
pub(super) fn run_from(lowest: u64, hand: u64) -> u64 {
    hand & !(hand + lowest)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    /// The cards of all four hands.
    pub cards: u64,
    /// A seat is two bits, so two sets say who holds each card: that of seats 1 and 3, and that of seats 2 and 3.
    pub odd: u64,
    pub late: u64,
    /// In each suit's lane, four bits for each seat with the number of its cards.
    pub lengths: u64,
    /// [`FIRST_SUIT`] while anyone has a trump, and else 0.
    pub trumps: u64,
    /// The tricks that are still to be played.
    pub tricks: u32,
}

impl Ending {
    /// The hands may have gaps, and must be of one size.
    #[inline(always)]
    pub(super) fn new(hands: [u64; 4], has_trumps: bool, bits: impl Bits) -> Self {
        let with_gaps = hands[0] | hands[1] | hands[2] | hands[3];
        let (mut cards, mut lengths) = (0, 0);
        for lane in LANES {
            cards |= highest((with_gaps >> lane & FIRST_SUIT).count_ones()) << lane;
            for (seat, hand) in (0..).zip(hands) {
                lengths |= u64::from((hand >> lane & FIRST_SUIT).count_ones()) << (lane + 4 * seat);
            }
        }
        Self {
            cards,
            odd: bits.repack(hands[1] | hands[3], with_gaps, cards),
            late: bits.repack(hands[2] | hands[3], with_gaps, cards),
            lengths,
            trumps: if has_trumps && cards & FIRST_SUIT != 0 { FIRST_SUIT } else { 0 },
            tricks: hands[0].count_ones(),
        }
    }

    #[inline(always)]
    pub(super) fn hand(&self, seat: usize) -> u64 {
        let side = if seat & 1 == 0 { self.cards ^ self.odd } else { self.odd };
        side & if seat & 2 == 0 { !self.late } else { self.late }
    }

    #[inline(always)]
    pub(super) fn length(&self, seat: usize, lane: u32) -> u32 {
        (self.lengths >> (lane + 4 * seat as u32)) as u32 & 15
    }

    /// [`Self::odd`] and [`Self::late`] with the seats counted from `seat`. Bits that are no card may be set.
    #[inline(always)]
    pub(super) fn holders_from(&self, seat: usize) -> (u64, u64) {
        // It is a subtraction in binary, for all cards at once.
        let [odd_seat, late_seat] = [seat & 1, seat >> 1].map(|bit| (bit as u64).wrapping_neg());
        let odd = self.odd ^ odd_seat;
        let borrow = odd & odd_seat;
        (odd, self.late ^ late_seat ^ borrow)
    }

    /// The ending that a whole trick leaves, with its winner on lead.
    #[inline(always)]
    pub(super) fn after(&self, trick: &Trick, bits: impl Bits) -> Self {
        let (odd, late) = self.holders_from(trick.winner);
        let (kept, cards) = (self.cards ^ trick.played, trick.places_left);
        Self {
            cards,
            odd: bits.repack(odd, kept, cards),
            late: bits.repack(late, kept, cards),
            lengths: lengths_from(trick.winner, trick.lengths_left),
            trumps: select(cards & FIRST_SUIT == 0, 0, self.trumps),
            tricks: self.tricks - 1,
        }
    }

    /// All but the lowest run of each suit. Whose that run is follows from the lengths and the higher cards.
    #[inline(always)]
    pub(super) fn telling_cards(&self) -> u64 {
        let changes = |cards: u64| cards ^ cards << 1;
        and_higher((changes(self.odd) | changes(self.late)) & self.cards & self.cards << 1)
    }
}

/// The same lengths, with the seats counted from `seat`.
#[inline(always)]
pub(super) fn lengths_from(seat: usize, lengths: u64) -> u64 {
    const MOVED_DOWN: [u64; 4] = [0xFFFF * EACH_SUIT, 0xFFF * EACH_SUIT, 0xFF * EACH_SUIT, 0xF * EACH_SUIT];
    let (shift, moved_down) = (4 * seat as u32, MOVED_DOWN[seat % 4]);
    (lengths >> shift & moved_down) | (lengths << (16 - shift) & !moved_down)
}

/// The cards that have been played to the first trick of an [`Ending`]. They are still in its hands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trick {
    pub played: u64,
    pub suit_led: u64,
    /// The card that is winning, and its seat.
    pub best: u64,
    pub winner: usize,
    /// The cards that would beat it.
    pub better: u64,
    /// The ending's lengths and cards, once these cards have gone and the gaps are closed.
    lengths_left: u64,
    places_left: u64,
}

impl Trick {
    #[inline(always)]
    pub(super) fn before_lead(ending: &Ending) -> Self {
        let (lengths_left, places_left) = (ending.lengths, ending.cards);
        Self { played: 0, suit_led: 0, best: 0, winner: 0, better: u64::MAX, lengths_left, places_left }
    }

    #[inline(always)]
    pub(super) fn playable(&self, hand: u64) -> u64 {
        let following = hand & self.suit_led;
        select(following == 0, hand, following)
    }

    #[inline(always)]
    pub(super) fn with(&self, card: u64, seat: usize, ending: &Ending) -> Self {
        let suit = suit_of(card);
        let takes_over = seat == 0 || card & self.better != 0;
        let higher = (suit & card.wrapping_neg()) ^ card;
        Self {
            played: self.played | card,
            suit_led: if seat == 0 { suit } else { self.suit_led },
            best: select(takes_over, card, self.best),
            winner: select(takes_over, seat, self.winner),
            better: select(takes_over, higher | (ending.trumps & !suit), self.better),
            lengths_left: self.lengths_left - (1 << (4 * seat) << lane_of(card)),
            places_left: self.places_left ^ lowest_of(self.places_left & suit),
        }
    }

    /// The winning card if its rank decided the trick, since another card of its suit was played. Otherwise 0.
    #[inline(always)]
    pub(super) fn winner_by_rank(&self) -> u64 {
        select(self.played & suit_of(self.best) == self.best, 0, self.best)
    }
}

/// Whether the leader's side can take some number of tricks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub can_take: bool,
    /// The cards whose ranks mattered. In each suit they are the highest few.
    pub ranks: u64,
}

/// A point in the search at which a seat has a choice.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub ending: &'a Ending,
    pub trick: Trick,
    /// The tricks that the leader's side needs.
    pub needed: u32,
}
