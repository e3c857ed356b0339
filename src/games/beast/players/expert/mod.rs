//! `expert`: alpha-beta with chance nodes, on a network that has learnt by self-play who stands better.
//!
//! [`inputs`] describes a position to the network, [`outlook`] reads its answer, and [`tree`] is the search.

mod inputs;
mod judge;
mod outlook;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;
mod tree;

use self::judge::ExpertJudge;
use self::outlook::LEARNT;
#[cfg(feature = "train")]
pub(super) use self::training::COURSE;
use self::tree::{REACH_OF_SOLVER, Tree, USUAL_EFFORT};
use super::solver::EndgameSolver;
use crate::chance::Rng;
use crate::games::beast::state::Beast;
use crate::games::beast::types::Move;
use crate::rulebook::{Efforts, Forfeit, Limit, ListedJudge, ListedPlayer, Player, View, Worth};
use crate::thinking::{Solver, expert_judge, expert_player};

/// New weights need a new one.
const REVISION: u32 = 1;

pub(super) const PLAYER: ListedPlayer<Beast> = ListedPlayer {
    about: expert_player(REVISION, Some(Efforts { least: 0, most_served: 500_000 })),
    reads_legal_moves: false,
    make: |effort| Box::new(Expert { tree: Tree::new(&LEARNT), effort: effort.unwrap_or(USUAL_EFFORT) }),
};

pub(super) const JUDGE: ListedJudge<Beast> = ListedJudge {
    about: expert_judge(REVISION, Worth::Wins, Some(Limit::Effort)),
    make: |limits| Box::new(ExpertJudge::new(Tree::new(&LEARNT), limits.effort)),
};

struct Expert {
    tree: Tree<'static>,
    effort: u32,
}

impl Player<Beast> for Expert {
    fn choose(&mut self, view: &View<Beast>, _: &[Move], _: &mut Rng) -> Result<Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        let solved = EndgameSolver::new(REACH_OF_SOLVER).best_move(&view.masked);
        solved
            .or_else(|| Some(self.tree.search(&view.masked, self.effort)?.choice))
            .ok_or_else(Forfeit::not_due)
    }
}
