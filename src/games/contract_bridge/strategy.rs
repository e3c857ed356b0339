//! The built-in players of contract bridge.

use serde_json::json;

use super::bidding;
use super::state::{ContractBridge, Phase};
use super::types::{Card, Move, NOTATION};
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Strategy, View, led_by};
use crate::seat::Seat;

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

impl Strategy for ContractBridge {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(10_000);

    fn greedy(view: &View<Self>) -> Option<Move> {
        Some(if view.masked.phase == Phase::Auction {
            Move::Call(bidding::call(view))
        } else {
            view.masked.heuristic()
        })
    }

    /// A call is a promise to partner, which a playout cannot weigh, so only the cards are searched.
    fn shortlist(view: &View<Self>, _: &[Move]) -> Vec<Move> {
        let cards = view.masked.tricks.distinct_plays().filter(|_| view.masked.phase == Phase::Play);
        led_by(Self::greedy(view), cards.map(|card| Move::Card(Card(card))))
    }

    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let card = |&(seat, choice): &(Seat, Move)| {
            if let Move::Card(card) = choice { Some((seat, card.0)) } else { None }
        };
        let seen = |seat| seat == view.seat || Some(seat) == view.masked.open_dummy();
        let mut sample = view.masked.tricks.sampler(seen, view.history.iter().filter_map(card));
        move |rng| Self { tricks: sample(rng), ..view.masked }
    }

    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        self.play_by_rules_of_thumb();
        self.end().map_or(0, |end| end.scores[seat.slot()])
    }

    fn view_json(view: &View<Self>) -> serde_json::Value {
        let game = &view.masked;
        let mut fields = NOTATION.view_json(&game.tricks, view.seat, game.dealer);
        fields["phase"] = json!(if game.contract.is_some() { "play" } else { "auction" });
        fields["vulnerable"] = json!(game.vulnerable.name());
        fields["contract"] = json!(view.contract().map(|contract| contract.to_string()));
        fields["declarer"] = json!(view.declarer().map(Seat::name));
        fields["dummy"] =
            json!(game.open_dummy().map(|dummy| NOTATION.hand_json(game.tricks.hands[dummy.slot()])));
        fields["playing_for"] = json!(view.playing_for().map(Seat::name));
        fields
    }
}
