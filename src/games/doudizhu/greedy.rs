//! The heuristic of `greedy`: keep combinations whole, answer opponents, spare partner, mind the end.
//!
//! It reads its own hand, the two others together, and how many cards each seat has. So it makes the
//! same move in a masked position as in a whole one, and `search` can use it in playouts.

use std::ops::ControlFlow;

use super::Move;
use super::cards::{Ranks, TWO};
use super::moves::Options;
use super::plan::Plan;
use super::plays::{Kind, Reading, Readings};
use super::state::{Doudizhu, Phase, TOP_BID, next};
use crate::seat::Seat;

/// The most that a hand may cost to bid 1, 2 and 3.
const BIDS: [i32; 3] = [42, 34, 26];
/// What it is worth to stop an opponent's play, in the costs of a [`Plan`].
const READINESS: i32 = 9;

struct Sight<'a> {
    game: &'a Doudizhu,
    hand: Ranks,
    unseen: Ranks,
    /// The sizes of the opponents' hands, the smaller first.
    opponents: [u8; 2],
}

impl Doudizhu {
    pub(super) fn heuristic(&self) -> Move {
        let hand = self.hand(self.turn).ranks();
        if self.phase == Phase::Bidding {
            let cost = Plan::of(hand).cost;
            let bid = (BIDS.iter().filter(|&&most| cost <= most).count() as u8).min(TOP_BID);
            return if u16::from(bid) > self.stake { Move::Bid(bid) } else { Move::Pass };
        }
        let others = [next(self.turn), next(next(self.turn))];
        let sizes = others
            .map(|seat| self.left[if self.turn == self.landlord { seat } else { self.landlord }.slot()]);
        let unseen = self.hand(others[0]).with(self.hand(others[1])).ranks();
        let sight =
            Sight { game: self, hand, unseen, opponents: [sizes[0].min(sizes[1]), sizes[0].max(sizes[1])] };
        if !self.rules.plays.kept(hand, self.to_beat).is_empty() {
            return Move::Play(hand);
        }
        if self.must_lead() { Move::Play(sight.lead()) } else { sight.reply().map_or(Move::Pass, Move::Play) }
    }
}

impl Sight<'_> {
    fn is_partner(&self, seat: Seat) -> bool {
        self.game.turn != self.game.landlord && seat != self.game.landlord
    }

    /// Whether an opponent may have a higher play of the same kind.
    fn can_be_beaten(&self, cards: Ranks, play: Reading) -> bool {
        let options =
            Options { hand: self.unseen, to_beat: Readings::one(play), plays: self.game.rules.plays };
        let higher = options.families(|family| ControlFlow::Break(!family.lows.is_empty()));
        cards.len() <= usize::from(self.opponents[1]) && higher == ControlFlow::Break(true)
    }

    /// How many plays of a plan may lose the lead. With at most one, the hand goes out unless it is bombed.
    fn losers(&self, hand: Ranks, plan: Plan) -> u32 {
        let mut losers = 0;
        plan.plays(hand, |cards, play| losers += u32::from(self.can_be_beaten(cards, play)));
        losers
    }

    fn lead(&self) -> Ranks {
        let (game, plan) = (self.game, Plan::of(self.hand));
        let goes_out = self.losers(self.hand, plan) <= 1;
        let partner_needs =
            Some(next(game.turn)).filter(|&seat| self.is_partner(seat)).map(|seat| game.left[seat.slot()]);
        if let Some(lowest) = self.hand.iter().next().filter(|_| partner_needs == Some(1) && !goes_out) {
            return Ranks::of(lowest, 1);
        }
        let mut best = (i32::MAX, Ranks::NONE);
        plan.plays(self.hand, |cards, play| {
            let (low, size, beatable) =
                (i32::from(play.low), cards.len() as i32, self.can_be_beaten(cards, play));
            let reluctance = match play.kind {
                _ if goes_out => i32::from(beatable) * 100 - size,
                Kind::Bomb | Kind::Rocket => 300,
                // An opponent could go out on it: the highest is the safest.
                Kind::Solo | Kind::Pair if beatable && self.opponents.contains(&(size as u8)) => {
                    200 - 40 * size - low
                }
                Kind::Pair if partner_needs == Some(2) => low,
                _ => 4 * low - 2 * size + if play.low >= TWO - 1 { 20 } else { 0 },
            };
            if reluctance < best.0 {
                best = (reluctance, cards);
            }
        });
        best.1
    }

    /// What beating the last play is worth, beside what it does to the hand.
    fn urgency(&self, play: Reading) -> i32 {
        let game = self.game;
        let guards = next(game.turn) == game.landlord && self.opponents[0] == 1 && play.kind == Kind::Solo;
        match game.left[game.last_seat.slot()] {
            _ if guards
                && (!self.is_partner(game.last_seat)
                    || self.can_be_beaten(game.last_cards, game.to_beat.first())) =>
            {
                if play.kind.explodes() {
                    -100
                } else {
                    40 + 30 * i32::from(play.low)
                }
            }
            // Partner's play is overtaken only to shed a low card.
            left if self.is_partner(game.last_seat) => {
                if left <= 2 || play.kind.explodes() {
                    -100
                } else {
                    -7
                }
            }
            ..=2 => 40,
            3..=5 => READINESS + 8,
            _ => READINESS,
        }
    }

    fn reply(&self) -> Option<Ranks> {
        let (mut cost, mut best) = (None, (0, None));
        self.game.options().each(|cards, play| {
            let (rest, cost) =
                (self.hand.minus(cards), *cost.get_or_insert_with(|| Plan::of(self.hand).cost));
            let plan = Plan::of(rest);
            let goes_out = !self.can_be_beaten(cards, play) && self.losers(rest, plan) <= 1;
            let merit = cost - plan.cost + if goes_out { 1000 } else { self.urgency(play) };
            if merit > best.0 {
                best = (merit, Some(cards));
            }
        });
        best.1
    }
}
