//! The players and judges of Zha Jin Hua. With all cards in sight there is no game, so it has no solver.

mod expert;
mod greedy;
mod look_back;
mod sampler;
mod search;
mod watched;

use super::state::Zhajinhua;
use crate::rulebook::{ListedJudge, ListedPlayer, Roster};
use crate::thinking::{greedy_player, search_judge, search_player};

impl Roster for Zhajinhua {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[greedy_player(1), search_player(1), expert::PLAYER];
    const JUDGES: &'static [ListedJudge<Self>] = &[expert::JUDGE, search_judge(1)];
    #[cfg(feature = "train")]
    const TRAINEE: Option<crate::rulebook::NewTrainee> = Some(|seed| Box::new(expert::Training::new(seed)));
}
