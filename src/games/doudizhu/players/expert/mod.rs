//! `expert`: a network that has learnt by self-play what each move is worth, and a search on top of it.
//!
//! [`inputs`] describes a position to the network, and [`outlook`] reads its answer. [`race`] is the search.

mod clues;
mod equals;
mod guess;
mod hindsight;
mod inputs;
mod judge;
mod mind;
mod networks;
mod outlook;
mod race;
#[cfg(feature = "train")]
mod self_play;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;
mod trials;

pub(super) use self::hindsight::luck_of_each;
use self::judge::ExpertJudge;
use self::mind::{Mind, USUAL_EFFORT};
use self::networks::LEARNT;
#[cfg(feature = "train")]
pub(super) use self::training::Training;
use crate::chance::Rng;
use crate::games::doudizhu::state::Doudizhu;
use crate::games::doudizhu::types::Move;
use crate::rulebook::{Efforts, Forfeit, Limit, ListedJudge, ListedPlayer, Player, View, Worth};
use crate::thinking::{expert_judge, expert_player};

/// New weights need a new one.
const REVISION: u32 = 1;

pub(super) const PLAYER: ListedPlayer<Doudizhu> = ListedPlayer {
    about: expert_player(REVISION, Some(Efforts { least: 0, most_served: 20_000 })),
    reads_legal_moves: false,
    make: |effort| Box::new(Expert { mind: Mind::new(&LEARNT), effort: effort.unwrap_or(USUAL_EFFORT) }),
};

pub(super) const JUDGE: ListedJudge<Doudizhu> = ListedJudge {
    about: expert_judge(REVISION, Worth::Points, Some(Limit::Effort)),
    make: |limits| Box::new(ExpertJudge::new(Mind::new(&LEARNT), limits.effort)),
};

struct Expert {
    mind: Mind<'static>,
    /// The most trials for one move.
    effort: u32,
}

impl Player<Doudizhu> for Expert {
    fn choose(&mut self, view: &View<Doudizhu>, _: &[Move], rng: &mut Rng) -> Result<Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        Ok(self.mind.choose(view, self.effort, rng))
    }
}
