//! `greedy` bids by a natural system, and plays its cards by the rules of thumb of trick play.

use super::bidding;
use crate::games::contract_bridge::state::{ContractBridge, Phase};
use crate::games::contract_bridge::types::{Card, Move};
use crate::rulebook::{Rulebook, View};
use crate::thinking::RulesOfThumb;

impl ContractBridge {
    fn heuristic(&self) -> Move {
        let is_declaring = self.contract.is_some_and(|(_, declarer)| declarer.sits_with(self.tricks.turn));
        Move::Card(Card(self.tricks.heuristic(is_declaring)))
    }

    pub(super) fn play_by_rules_of_thumb(&mut self) {
        while self.phase == Phase::Play {
            self.apply_unchecked(self.propose(self.heuristic()), |_| {});
        }
    }
}

impl RulesOfThumb for ContractBridge {
    fn greedy(view: &View<Self>) -> Option<Move> {
        Some(if view.masked.phase == Phase::Auction {
            Move::Call(bidding::call(view))
        } else {
            view.masked.heuristic()
        })
    }
}
