//! What the experts of all the games have in common: their names, and how they give a hint.

use crate::chance::{Chance, Rng};
use crate::rulebook::{AboutJudge, AboutPlayer, Efforts, Limit, Rulebook, Sight, View, Worth};

/// A hint lists so many moves at most.
pub(crate) const MOVES_IN_A_HINT: usize = 3;

pub(crate) const fn expert_player(revision: u32, efforts: Option<Efforts>) -> AboutPlayer {
    AboutPlayer { name: "expert", revision, efforts }
}

pub(crate) const fn expert_judge(revision: u32, worth: Worth, limit: Option<Limit>) -> AboutJudge {
    AboutJudge { name: "expert", revision, sight: Sight::OneSeat, worth, limit }
}

/// What a judge needs chance for. It picks the best move on other guesses than those that price it, since the luck of
/// the picking would otherwise count as merit.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Picking = 1,
    Pricing = 2,
}

impl Purpose {
    /// The chance comes from the number of moves so far, which every seat knows.
    pub(crate) fn rng<G: Rulebook>(self, view: &View<G>) -> Rng {
        Chance::new(self as u64, view.history.len() as u64).for_seat(view.seat.index())
    }
}
