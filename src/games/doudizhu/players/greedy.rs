//! The heuristic of `greedy`: keep combinations whole, answer opponents, spare partner, mind the end.
//!
//! It reads its own hand, the two others together, and how many cards each seat has. So it makes the
//! same move in a masked position as in a whole one, and `search` can use it in playouts.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use super::plan::Plan;
use crate::games::doudizhu::bidding::CALL;
use crate::games::doudizhu::cards::{Ranks, TWO};
use crate::games::doudizhu::moves::Options;
use crate::games::doudizhu::plays::{Kind, Reading, Readings};
use crate::games::doudizhu::state::{Doudizhu, Phase, next};
use crate::games::doudizhu::switches::Bidding;
use crate::games::doudizhu::types::Move;
use crate::rulebook::View;
use crate::seat::Seat;
use crate::thinking::RulesOfThumb;

/// The most that a hand may cost to bid 1, 2 and 3.
const BIDS: [i32; 3] = [42, 34, 26];
/// What it is worth to stop an opponent's play, in the costs of a [`Plan`].
const READINESS: i32 = 9;

/// What the seat to act knows.
struct Knowledge<'a> {
    game: &'a Doudizhu,
    hand: Ranks,
    unseen: Ranks,
    /// The sizes of the opponents' smallest and largest hand. A peasant has one opponent.
    shortest_opponent: u8,
    longest_opponent: u8,
}

/// The bid that a hand is worth: 0 to 3.
fn worth(hand: Ranks) -> u8 {
    let cost = Plan::of(hand).cost;
    BIDS.iter().filter(|&&most| cost <= most).count() as u8
}

impl RulesOfThumb for Doudizhu {
    fn greedy(view: &View<Self>) -> Option<Move> {
        Some(view.masked.heuristic())
    }
}

impl Doudizhu {
    pub(super) fn heuristic(&self) -> Move {
        let hand = self.ranks(self.turn);
        match self.phase {
            Phase::Bidding => self.heuristic_bid(worth(hand)),
            Phase::Doubling => self.heuristic_times(worth(hand)),
            _ => self.heuristic_play(hand),
        }
    }

    fn heuristic_bid(&self, worth: u8) -> Move {
        if self.rules.bidding != Bidding::Grab {
            return if u16::from(worth) > self.stake { Move::Bid(worth) } else { Move::Pass };
        }
        let needed = match self.stake {
            0 => 1,
            1 => 2,
            _ => 3,
        };
        if worth >= needed { Move::Bid(CALL) } else { Move::Pass }
    }

    fn heuristic_times(&self, worth: u8) -> Move {
        // A peasant faces the hand that won the bidding, and its kitty.
        let confidence = if self.turn == self.landlord { worth } else { worth.saturating_sub(1) };
        Move::Times(match confidence {
            0 | 1 => 1,
            2 => 2,
            _ => self.rules.doubling.most(),
        })
    }

    fn heuristic_play(&self, hand: Ranks) -> Move {
        if !self.rules.plays.kept(hand, self.to_beat).is_empty() {
            return Move::Play(hand);
        }
        let known = Knowledge::new(self);
        if self.must_lead() { Move::Play(known.lead()) } else { known.reply().map_or(Move::Pass, Move::Play) }
    }
}

impl<'a> Knowledge<'a> {
    fn new(game: &'a Doudizhu) -> Self {
        let others = [next(game.turn), next(next(game.turn))];
        let opponents = if game.turn == game.landlord { others } else { [game.landlord; 2] };
        let [first, second] = opponents.map(|seat| game.left[seat.slot()]);
        Self {
            game,
            hand: game.ranks(game.turn),
            unseen: game.hand(others[0]).with(game.hand(others[1])).ranks(),
            shortest_opponent: first.min(second),
            longest_opponent: first.max(second),
        }
    }

    fn is_partner(&self, seat: Seat) -> bool {
        self.game.turn != self.game.landlord && seat != self.game.landlord
    }

    /// Whether an opponent may have a higher play of the same kind.
    fn can_be_beaten(&self, cards: Ranks, play: Reading) -> bool {
        let options =
            Options { hand: self.unseen, to_beat: Readings::one(play), plays: self.game.rules.plays };
        let higher = options.families(|family| ControlFlow::Break(!family.lows.is_empty()));
        cards.len() <= usize::from(self.longest_opponent) && higher == ControlFlow::Break(true)
    }

    /// How many plays of a plan may lose the lead. With at most one, the hand goes out unless it is bombed.
    fn losers(&self, hand: Ranks, plan: Plan) -> u32 {
        let mut losers = 0;
        plan.plays(hand, |cards, play| losers += u32::from(self.can_be_beaten(cards, play)));
        losers
    }

    fn lead(&self) -> Ranks {
        let plan = Plan::of(self.hand);
        let goes_out = self.losers(self.hand, plan) <= 1;
        let follower = next(self.game.turn);
        let partner_needs = self.is_partner(follower).then(|| self.game.left[follower.slot()]);
        if partner_needs == Some(1)
            && !goes_out
            && let Some(lowest) = self.hand.iter().next()
        {
            return Ranks::of(lowest, 1);
        }
        let mut best = Ranks::NONE;
        let mut least_reluctance = i32::MAX;
        plan.plays(self.hand, |cards, play| {
            let low = i32::from(play.low);
            let size = cards.len() as i32;
            let beatable = self.can_be_beaten(cards, play);
            let empties_opponent = [self.shortest_opponent, self.longest_opponent].contains(&(size as u8));
            let reluctance = match play.kind {
                _ if goes_out => i32::from(beatable) * 100 - size,
                Kind::Bomb | Kind::Rocket => 300,
                // An opponent could go out on it: the highest is the safest.
                Kind::Solo | Kind::Pair if beatable && empties_opponent => 200 - 40 * size - low,
                Kind::Pair if partner_needs == Some(2) => low,
                _ => 4 * low - 2 * size + if play.low >= TWO - 1 { 20 } else { 0 },
            };
            if reluctance < least_reluctance {
                least_reluctance = reluctance;
                best = cards;
            }
        });
        best
    }

    /// What beating the last play is worth, beside what it does to the hand.
    fn urgency(&self, play: Reading) -> i32 {
        const NEVER: i32 = -100;
        let game = self.game;
        let overtakes_partner = self.is_partner(game.last_seat);
        let left_to_last = game.left[game.last_seat.slot()];
        // The landlord plays next and has one card, so it must not be left a low solo.
        let guards =
            next(game.turn) == game.landlord && self.shortest_opponent == 1 && play.kind == Kind::Solo;
        if guards && (!overtakes_partner || self.can_be_beaten(game.last_cards, game.to_beat.first())) {
            return 40 + 30 * i32::from(play.low);
        }
        // Partner's play is overtaken only to shed a low card.
        if overtakes_partner {
            return if left_to_last <= 2 || play.kind.explodes() { NEVER } else { -7 };
        }
        match left_to_last {
            ..=2 => 40,
            3..=5 => READINESS + 8,
            _ => READINESS,
        }
    }

    fn reply(&self) -> Option<Ranks> {
        // Planning is slow, and often there is no play to weigh.
        let cost_now = LazyCell::new(|| Plan::of(self.hand).cost);
        let mut best = None;
        let mut best_merit = 0;
        self.game.options().each(|cards, play| {
            let rest = self.hand.minus(cards);
            let plan = Plan::of(rest);
            let goes_out = !self.can_be_beaten(cards, play) && self.losers(rest, plan) <= 1;
            let merit = *cost_now - plan.cost + if goes_out { 1000 } else { self.urgency(play) };
            if merit > best_merit {
                best_merit = merit;
                best = Some(cards);
            }
        });
        best
    }
}
