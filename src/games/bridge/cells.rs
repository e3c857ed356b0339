//! The counters of simplified bridge, which the plain loop and the vector lanes both add to.

use crate::games::tricks::{Hands, PATTERNS, count_patterns};
use crate::rulebook::{Counters, cell};

pub(super) const TRICKS_TAKEN: usize = cell::OWN;
pub(super) const PATTERN: usize = TRICKS_TAKEN + 14;
pub(super) const LEADER_WINS: usize = PATTERN + PATTERNS;
pub(super) const DISCARDS: usize = LEADER_WINS + 1;

/// Counts a game that has ended.
#[inline(always)]
pub(super) fn count_game(
    hands: &Hands,
    won: [usize; 4],
    leader_wins: u32,
    discards: u32,
    counters: &mut Counters,
) {
    counters.add_shares(won.map(|tricks| TRICKS_TAKEN + tricks));
    count_patterns(hands, PATTERN, counters);
    counters.add(LEADER_WINS, leader_wins);
    counters.add(DISCARDS, discards);
}
