//! The players and judges of contract bridge.

mod bidding;
mod expert;
mod greedy;
mod search;
mod solver;

use super::state::ContractBridge;
use crate::games::tricks::{trick_hindsight, trick_solver};
use crate::rulebook::{Hindsight, ListedJudge, ListedPlayer, Roster, Watched};
use crate::thinking::{greedy_player, search_judge, search_player};

impl Roster for ContractBridge {
    const PLAYERS: &'static [ListedPlayer<Self>] = &[greedy_player(1), search_player(1), expert::PLAYER];
    const JUDGES: &'static [ListedJudge<Self>] = &[trick_solver(), expert::JUDGE, search_judge(1)];
    #[cfg(feature = "train")]
    const TRAINEE: Option<crate::rulebook::NewTrainee> =
        Some(|seed| Box::new(crate::games::tricks::Training::new(seed)));
}

impl Watched for ContractBridge {
    const HINDSIGHT: Option<Hindsight<Self>> = Some(trick_hindsight());
    const EFFORT_OF_AUDIT: Option<u32> = Some(32);
}
