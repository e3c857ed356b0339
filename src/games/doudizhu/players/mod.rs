//! The players and judges of Dou Dizhu.

mod expert;
mod greedy;
mod plan;
mod search;
mod solver;
mod watched;

use self::solver::EndgameSolver;
use super::state::Doudizhu;
use crate::rulebook::{ListedJudge, ListedPlayer, Roster};
use crate::thinking::{greedy_player, search_judge, search_player, solver_judge};

impl Roster for Doudizhu {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[greedy_player(1), search_player(1), expert::PLAYER];
    const JUDGES: &'static [ListedJudge<Self>] =
        &[expert::JUDGE, search_judge(1), solver_judge::<_, EndgameSolver>(1)];
    #[cfg(feature = "train")]
    const TRAINEE: Option<crate::rulebook::NewTrainee> = Some(|seed| Box::new(expert::Training::new(seed)));
}
