//! `expert`: a network that has learnt by self-play, helped by the solver in the last tricks. It plays with the seat
//! opposite, as a match counts them.
//!
//! With three hands hidden and no auction, solving guesses alone is hardly better than `search`. [`clues`] sums up the
//! cards so far, [`inputs`] describes a card to the network, and [`outlook`] reads its answer.

mod clues;
mod inputs;
mod judge;
mod mind;
mod outlook;
#[cfg(feature = "train")]
mod training;

use self::judge::ExpertJudge;
use self::mind::{Mind, USUAL_EFFORT};
#[cfg(feature = "train")]
pub(super) use self::training::COURSE;
use crate::chance::Rng;
use crate::games::bridge::state::{Bridge, Card};
use crate::rulebook::{Efforts, Forfeit, ListedJudge, ListedPlayer, Player, View, Worth};
use crate::thinking::{expert_judge, expert_player};

/// New weights need a new one.
const REVISION: u32 = 1;

pub(super) const PLAYER: ListedPlayer<Bridge> = ListedPlayer {
    about: expert_player(REVISION, Some(Efforts { least: 0, most_served: 5000 })),
    reads_legal_moves: false,
    make: |effort| Box::new(Expert { mind: Mind::new(), effort: effort.unwrap_or(USUAL_EFFORT) }),
};

pub(super) const JUDGE: ListedJudge<Bridge> = ListedJudge {
    about: expert_judge(REVISION, Worth::Tricks, None),
    make: |_| Box::new(ExpertJudge(Mind::new())),
};

struct Expert {
    mind: Mind,
    effort: u32,
}

impl Player<Bridge> for Expert {
    fn choose(&mut self, view: &View<Bridge>, _: &[Card], rng: &mut Rng) -> Result<Card, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        Ok(Card(self.mind.ranking(view, self.effort, rng)[0].card))
    }
}
