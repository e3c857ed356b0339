//! What a game that was played out is worth.

use super::state::{Doudizhu, Phase, next};
use crate::seat::Seat;

impl Doudizhu {
    /// Whether the game was won in a spring that counts.
    #[inline]
    pub(super) fn spring(&self) -> bool {
        let by_landlord = self.plays_made[self.landlord.slot()];
        let by_peasants = self.plays_made.iter().sum::<u8>() - by_landlord;
        let one_sided = by_peasants == 0 || (by_landlord == 1 && self.last_seat != self.landlord);
        self.rules.spring && self.phase == Phase::Won && one_sided
    }

    /// By seat, once a hand is empty.
    #[inline]
    pub(super) fn scores(&self) -> [i64; 4] {
        self.scores_if(self.last_seat == self.landlord)
    }

    /// By seat, at what is at stake. A stake of 1000, 13 bombs and every multiplier stay under 2⁴⁵.
    #[inline(always)]
    pub(super) fn scores_if(&self, landlord_wins: bool) -> [i64; 4] {
        let times = |seat: Seat| i64::from(self.times[seat.slot()].unwrap_or(1));
        let doubled_stake = i64::from(self.stake) << (self.bombs + u8::from(self.spring()));
        let amount = doubled_stake * times(self.landlord);
        let most = if self.rules.cap == 0 { i64::MAX } else { self.rules.cap.into() };
        let unit = i64::from(self.rules.base) * if landlord_wins { 1 } else { -1 };
        let mut scores = [0; 4];
        for peasant in [next(self.landlord), next(next(self.landlord))] {
            let paid = (amount * times(peasant)).min(most) * unit;
            scores[peasant.slot()] = -paid;
            scores[self.landlord.slot()] += paid;
        }
        scores
    }
}
