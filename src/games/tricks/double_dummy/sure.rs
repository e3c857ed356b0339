//! Answers that need no search: tricks that the leader can cash, and tricks that a side must get.
//!
//! Each rests on as few ranks as it can.

use super::ending::{Answer, Ending, FIRST_SUIT, GUARDS, LANES, TOP_CARDS, highest};

#[inline(always)]
pub(super) fn answer(ending: &Ending, needed: u32) -> Option<Answer> {
    let needed_by_them = ending.tricks + 1 - needed;
    if ending.trumps != 0 {
        for seat in 0..4 {
            let is_ours = seat % 2 == 0;
            if let Some(ranks) = trump_tricks(ending, seat, if is_ours { needed } else { needed_by_them }) {
                return Some(Answer { can_take: is_ours, ranks });
            }
        }
    }
    if let Some(ranks) = cashed(ending, needed) {
        return Some(Answer { can_take: true, ranks });
    }
    let ranks = if needed_by_them == 1 { first_trick_lost(ending)? } else { return None };
    Some(Answer { can_take: false, ranks })
}

/// Each trump of one hand goes into another trick, which its side wins unless an opponent spends a higher trump on it.
#[inline(always)]
fn trump_tricks(ending: &Ending, seat: usize, wanted: u32) -> Option<u64> {
    let length = ending.length(seat, 0);
    if length < wanted {
        return None;
    }
    let against = if seat.is_multiple_of(2) { ending.odd } else { ending.cards ^ ending.odd } & FIRST_SUIT;
    if length >= wanted + against.count_ones() {
        return Some(0);
    }
    let mut rest = ending.hand(seat) & FIRST_SUIT;
    for count in 1..length + 1 {
        let card = 1 << (rest | 1).ilog2();
        let ranks = 0x8000 - card;
        if count >= wanted + (against & ranks).count_ones() {
            return Some(ranks);
        }
        rest ^= card;
    }
    None
}

/// The rounds of a suit that the leader wins from the top if nobody ruffs, and the most that another hand follows to.
#[inline(always)]
fn top_tricks(ending: &Ending, lane: u32) -> (u32, u32) {
    let winners = ((ending.hand(0) >> lane << 1) as u16).leading_ones();
    let followed = ending.length(1, lane).max(ending.length(2, lane)).max(ending.length(3, lane));
    (if winners >= followed { ending.length(0, lane) } else { winners }, followed)
}

/// The leader draws what trumps it can, and then plays each side suit for as long as no opponent can ruff.
#[inline(always)]
fn cashed(ending: &Ending, needed: u32) -> Option<u64> {
    let (rounds, followed) = top_tricks(ending, 0);
    let mut missing = needed.saturating_sub(rounds);
    let mut ranks = highest(rounds.min(needed).min(followed));
    let can_ruff = |seat: usize| ending.trumps != 0 && ending.length(seat, 0) > rounds;
    // A partner with nothing but trumps left would have to ruff.
    if can_ruff(2) && missing > ending.tricks - ending.length(2, 0) {
        return None;
    }
    for lane in [LANES[1], LANES[2], LANES[3]] {
        let (tricks, followed) = top_tricks(ending, lane);
        let before_ruff = |seat: usize| if can_ruff(seat) { ending.length(seat, lane) } else { u32::MAX };
        let taken = tricks.min(missing).min(before_ruff(1)).min(before_ruff(3));
        missing -= taken;
        ranks |= highest(taken.min(followed)) << lane;
    }
    (missing == 0).then_some(ranks)
}

/// The opponents have the highest card of every suit that can be led, and partner cannot ruff.
#[inline(always)]
fn first_trick_lost(ending: &Ending) -> Option<u64> {
    let tops = !(GUARDS - ending.hand(0)) >> 1 & TOP_CARDS;
    (tops & !ending.odd == 0 && ending.hand(2) & ending.trumps == 0).then_some(tops)
}
