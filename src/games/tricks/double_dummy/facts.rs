//! What the network that orders the cards is told about each. Seats are counted from the one that plays.
//!
//! A change here needs new weights.

use super::ending::{Choice, EACH_SUIT, FIRST_SUIT, lane_of, lengths_from, run_from, runs_of};
use super::hunches::PastLeads;
use crate::bits::{Bits, ones};

/// A suit at notrump, a side suit, or the trumps.
const CLASSES: usize = 3;
/// For each class: a lead, following suit in each later seat, and not following.
const USES: usize = 5 * CLASSES;
/// For each seat, following suit or not.
const TURNS: usize = 8;

/// Each fact has a range of inputs, of which one is on. These are their starts, and the lengths follow from the next.
/// By turn and trumps: the tricks that the side needs, and those that it can spare.
const GOAL: usize = 0;
/// By class, and only after the lead: the holders of the four highest cards of each suit.
const ANY_SUIT: usize = GOAL + TURNS * 2 * 64;
/// By use: the lengths of the card's suit, up to three.
const LENGTHS: usize = ANY_SUIT + CLASSES * 256;
/// By use: who has a card of the suit, and who has a trump.
const RUFFS: usize = LENGTHS + USES * 256;
/// By use: how many cards are above it, up to three, and the holders of the four highest.
const PLACE: usize = RUFFS + USES * 256;
/// By turn and class: its past if it is a lead, and otherwise what it does to the trick.
const EFFECT: usize = PLACE + USES * 4 * 256;
pub(super) const INPUTS: usize = EFFECT + TURNS * CLASSES * 256;

/// Something that inputs are added to.
pub(super) trait Sum: Copy {
    fn plus(self, input: usize) -> Self;
}

/// Some bits as a number, the first as the lowest.
#[inline(always)]
fn number<const N: usize>(flags: [bool; N]) -> usize {
    flags.iter().rev().fold(0, |number, &flag| 2 * number + usize::from(flag))
}

/// For each suit a byte, with two bits for each seat's length.
#[inline(always)]
fn short_lengths(lengths: u64, bits: impl Bits) -> u64 {
    const EACH_LENGTH: u64 = 0x1111 * EACH_SUIT;
    let long = (lengths >> 2 | lengths >> 3) & EACH_LENGTH;
    bits.extract(lengths | (3 * long), 3 * EACH_LENGTH)
}

/// Of such a byte, the lower bit of each seat that has a card.
#[inline(always)]
fn holding_any(lengths: usize) -> usize {
    (lengths | lengths >> 1) & 0x55
}

/// Calls `rate` for each playable run from low to high, with its inputs added to `empty`.
#[inline(always)]
pub(super) fn describe<const SEAT: usize, S: Sum>(
    choice: &Choice,
    past: &PastLeads,
    empty: S,
    bits: impl Bits,
    mut rate: impl FnMut(S),
) {
    const FOUR_HIGHEST: u64 = 0x7800 * EACH_SUIT;
    let Choice { ending, trick, needed } = choice;
    let playable = trick.playable(ending.hand(SEAT));
    let lengths = short_lengths(lengths_from(SEAT, ending.lengths), bits);
    let (odd, late) = ending.holders_from(SEAT);
    let holders = bits.repack(odd & ending.cards, FOUR_HIGHEST, 0x0F0F_0F0F)
        | bits.repack(late & ending.cards, FOUR_HIGHEST, 0xF0F0_F0F0);
    let byte = |word: u64, lane: u32| usize::from((word >> (lane / 2)) as u8);
    let has_trumps = usize::from(ending.trumps != 0);
    let class_of = |lane: u32| has_trumps << usize::from(lane == 0);
    let follows = playable & trick.suit_led != 0;
    let turn = 2 * SEAT + usize::from(follows);
    let with_trumps = holding_any(byte(lengths, 0)) * has_trumps;

    let goal = [needed - 1, ending.tricks - needed].map(|tricks| tricks.min(7) as usize);
    let mut of_position = empty.plus(GOAL + (2 * turn + has_trumps) * 64 + 8 * goal[0] + goal[1]);
    if SEAT > 0 {
        for lane in [0, 16, 32, 48] {
            of_position = of_position.plus(ANY_SUIT + class_of(lane) * 256 + byte(holders, lane));
        }
    }
    let mut runs = runs_of(playable);
    while runs != 0 {
        let lane = lane_of(runs);
        let suit = FIRST_SUIT << lane;
        let class = class_of(lane);
        let purpose = (if SEAT == 0 || follows { SEAT } else { 4 }) * CLASSES + class;
        let of_suit = of_position
            .plus(LENGTHS + purpose * 256 + byte(lengths, lane))
            .plus(RUFFS + purpose * 256 + (holding_any(byte(lengths, lane)) | with_trumps << 1));
        let own = playable & suit;
        for lowest in ones(runs & suit).map(|bit| 1 << bit) {
            let run = run_from(lowest, own);
            let above = (lane + 15 - (run + lowest).trailing_zeros()).min(3) as usize;
            let effect = if SEAT == 0 {
                of_lead(lowest, run, own, past)
            } else {
                of_later_card::<SEAT>(lowest, own, choice)
            };
            rate(
                of_suit
                    .plus(PLACE + (4 * purpose + above) * 256 + byte(holders, lane))
                    .plus(EFFECT + (turn * CLASSES + class) * 256 + effect),
            );
        }
        runs &= !suit;
    }
}

#[inline(always)]
fn of_lead(lowest: u64, run: u64, own: u64, past: &PastLeads) -> usize {
    number([
        past.hunch == lowest,
        past.tried & lowest != 0,
        past.worked_last_time & lowest != 0,
        past.worked_before & lowest != 0,
        own & (lowest - 1) == 0,
        run != lowest,
    ])
}

#[inline(always)]
fn of_later_card<const SEAT: usize>(lowest: u64, own: u64, Choice { ending, trick, .. }: &Choice) -> usize {
    let next = trick.with(lowest, SEAT, ending);
    // The cards with which a seat that is still to play could take over, as a number that grows with the best of them.
    let threat = |steps: usize| {
        let cards = if SEAT + steps < 4 { next.playable(ending.hand(SEAT + steps)) & next.better } else { 0 };
        (cards & ending.trumps) << 16 | (cards & next.suit_led) >> lane_of(next.suit_led)
    };
    let lower = own & (lowest - 1);
    number([
        lowest & trick.better != 0,
        lower & trick.better != 0,
        lower == 0,
        run_from(lowest, own) != lowest,
        trick.winner + 2 == SEAT,
        threat(1) != 0,
        threat(2) != 0,
        threat(2) > threat(1),
    ])
}
