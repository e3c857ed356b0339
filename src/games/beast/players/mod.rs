//! The players and judges of Beast chess.

mod expert;
mod greedy;
mod search;
mod solver;

use self::solver::EndgameSolver;
use super::state::Beast;
use crate::rulebook::{ListedJudge, ListedPlayer, Roster, Watched};
use crate::thinking::{greedy_player, search_judge, search_player, solver_judge};

impl Roster for Beast {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[greedy_player(1), search_player(1), expert::PLAYER];
    const JUDGES: &'static [ListedJudge<Self>] =
        &[expert::JUDGE, search_judge(1), solver_judge::<_, EndgameSolver>(1)];
    #[cfg(feature = "train")]
    const TRAINEE: Option<crate::rulebook::NewTrainee> = Some(|seed| expert::COURSE.start(seed));
}

impl Watched for Beast {
    const HAS_GIFTS: bool = true;
}
