//! Games of `random` side by side, in [lanes](crate::games::lanes).

use crate::chance::Chance;
use crate::games::bridge::cells::count_game;
use crate::games::bridge::state::Bridge;
use crate::games::lanes::parts;
use crate::games::tricks::TrickLanes;
use crate::rulebook::{Counters, End, LANES, count_end};

/// See [`Measured::count_side_by_side`](crate::rulebook::Measured::count_side_by_side).
#[inline(always)]
pub(in crate::games::bridge) fn count(seed: u64, first: u64, counters: &mut Counters) -> u64 {
    let mut games = TrickLanes::<false>::deal(seed, first);
    // A word serves four of a seat's 13 draws.
    let mut seat_words = [[[0; LANES]; 4]; 4];
    for lane in 0..LANES {
        let index = first + lane as u64;
        let chance = Chance::new(seed, index);
        for (seat, words) in seat_words.iter_mut().enumerate() {
            let mut rng = chance.for_seat(seat);
            words.iter_mut().for_each(|words| words[lane] = rng.next_word());
        }
        games.set_leader(lane, Bridge::dealer_of(index).after(1));
    }
    for trick in 0..13 {
        let [north, east, south, west] = &seat_words;
        let parts = [parts(north, trick), parts(east, trick), parts(south, trick), parts(west, trick)];
        games.trick(13 - trick as u16, &parts);
    }
    let mut left_over = 0;
    for lane in 0..LANES {
        if games.has_failed(lane) {
            left_over |= 1 << lane;
            continue;
        }
        let won = games.won(lane);
        count_end::<Bridge>(&End::new(0, &won.map(i64::from)), 52, counters);
        let leader_wins = games.leader_wins[lane].into();
        let discards = games.discards[lane].into();
        count_game(&games.hands(lane), won.map(usize::from), leader_wins, discards, counters);
    }
    left_over
}
