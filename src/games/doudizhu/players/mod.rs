//! The players and judges of Dou Dizhu.

mod greedy;
mod plan;
mod search;
mod solver;

use self::solver::EndgameSolver;
use super::state::Doudizhu;
use crate::rulebook::{ListedJudge, ListedPlayer, Roster};
use crate::thinking::{greedy_player, search_judge, search_player, solver_judge};

impl Roster for Doudizhu {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[greedy_player(1), search_player(1)];
    const JUDGES: &'static [ListedJudge<Self>] = &[search_judge(1), solver_judge::<_, EndgameSolver>(1)];
}
