//! The players and judges of simplified bridge.

mod expert;
mod greedy;
mod search;
mod solver;
#[cfg(test)]
mod tests;

use super::state::Bridge;
use crate::games::tricks::{trick_hindsight, trick_solver};
use crate::rulebook::{Hindsight, ListedJudge, ListedPlayer, Roster, Watched};
use crate::thinking::{greedy_player, search_judge, search_player};

impl Roster for Bridge {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[
        greedy_player(1),
        search_player(1),
        expert::PLAYER,
        #[cfg(test)]
        tests::HIGHEST_CARD,
    ];
    const JUDGES: &'static [ListedJudge<Self>] = &[
        trick_solver(),
        expert::JUDGE,
        search_judge(1),
        #[cfg(test)]
        tests::BY_RANK,
    ];
    #[cfg(feature = "train")]
    const TRAINEE: Option<crate::rulebook::NewTrainee> = Some(|seed| expert::COURSE.start(seed));
}

impl Watched for Bridge {
    const HINDSIGHT: Option<Hindsight<Self>> = Some(trick_hindsight());
}
