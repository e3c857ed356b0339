//! The audit of the play at Dou Dizhu.

use super::expert::luck_of_each;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::rulebook::{Hindsight, Watched, Worth};
use crate::seat::Seat;

impl Watched for Doudizhu {
    const HINDSIGHT: Option<Hindsight<Self>> = Some(Hindsight { unit: Worth::Wins, luck: luck_of_each });
    const HAS_GIFTS: bool = true;

    fn are_opponents(&self, one: Seat, other: Seat) -> bool {
        self.has_landlord() && (one == self.landlord || other == self.landlord)
    }

    fn setting(&self) -> Option<usize> {
        if self.phase != Phase::Play {
            return self.has_landlord().then_some(0);
        }
        let is_partners_play = self.turn != self.landlord && self.last_seat != self.landlord;
        let task = if self.must_lead() { 0 } else { 1 + usize::from(is_partners_play) };
        Some(1 + 3 * usize::from(self.turn != self.landlord) + task)
    }
}
