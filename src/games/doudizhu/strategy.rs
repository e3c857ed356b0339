//! The built-in players of Dou Dizhu, and its bots.

use serde_json::{Value, json};

use super::cards::{Cards, Ranks};
use super::plan::Plan;
use super::state::{Doudizhu, KITTY, Phase, SEATS, next};
use super::switches::Doubling;
use super::types::Move;
use crate::bits::ones;
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Strategy, View, led_by};
use crate::seat::Seat;

/// How many moves a search compares.
const SHORTLIST: usize = 10;

/// What a peasant knows of the landlord's hand: the ranks of the kitty that it has not played.
fn kitty_still_held(view: &View<Doudizhu>) -> Ranks {
    let landlord = view.masked.landlord;
    let Some(kitty) = view.kitty().filter(|_| view.seat != landlord) else { return Ranks::NONE };
    let mut played = Ranks::NONE;
    for &(seat, choice) in view.history {
        if seat == landlord
            && let Move::Play(cards) = choice
        {
            played = played.plus(cards);
        }
    }
    let mut held = Ranks::NONE;
    for rank in kitty.at_least(1).iter() {
        held = held.plus(Ranks::of(rank, kitty.count(rank).saturating_sub(played.count(rank))));
    }
    held
}

impl Strategy for Doudizhu {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(2000);

    fn greedy(view: &View<Self>) -> Option<Move> {
        Some(view.masked.heuristic())
    }

    /// The plays that leave the cheapest hand, and any pass, bid or double.
    fn shortlist(view: &View<Self>, legal: &[Move]) -> Vec<Move> {
        let mut moves = legal.to_vec();
        moves.sort_by_cached_key(|&choice| {
            if let Move::Play(cards) = choice { Plan::of(view.hand().minus(cards)).cost } else { i32::MIN }
        });
        led_by(Self::greedy(view), moves.into_iter().take(SHORTLIST))
    }

    /// The landlord keeps whatever of the kitty it cannot yet have played.
    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let game = &view.masked;
        let known = view.unseen_cards().take(kitty_still_held(view));
        let mut pool: Vec<u32> = ones(view.unseen_cards().without(known).0).collect();
        move |rng| {
            let mut sample = game.clone();
            let mut left = pool.len();
            let mut fill = |mut cards: Cards, size: usize| {
                while (cards.len() as usize) < size {
                    pool.swap(rng.below(left), left - 1);
                    left -= 1;
                    cards.0 |= 1 << pool[left];
                }
                cards
            };
            for seat in [next(view.seat), next(next(view.seat))] {
                let certain = if seat == game.landlord { known } else { Cards::NONE };
                sample.hands[seat.slot()] = fill(certain, game.left[seat.slot()].into());
            }
            if !game.has_landlord() {
                sample.kitty = fill(Cards::NONE, KITTY);
            }
            sample
        }
    }

    /// Winning counts most, and the stake a little. The base changes no choice.
    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        while self.to_act().is_some() {
            let Ok(event) = self.check(&self.propose(self.heuristic())) else { return 0 };
            self.apply_unchecked(event, |_| {});
        }
        let score = self.end().map_or(0, |end| end.scores[seat.slot()]) / i64::from(self.rules.base);
        // Without more room, every doubled game would count the same.
        let room = i64::from(self.rules.doubling.most()).pow(2);
        8 * room * score.signum() + score.clamp(-12 * room, 12 * room)
    }

    fn view_json(view: &View<Self>) -> Value {
        let to_beat = view.to_beat().map(|(seat, cards, kind)| {
            json!({
                "seat": seat.name(),
                "move": cards.to_string(),
                "kind": kind.name(),
            })
        });
        let phase = match view.masked.phase {
            Phase::Bidding | Phase::PassedOut => "bidding",
            Phase::Doubling => "doubling",
            Phase::Play | Phase::Won => "play",
        };
        let mut fields = json!({
            "phase": phase,
            "hand": view.hand().to_string(),
            "kitty": view.kitty().map(|kitty| kitty.to_string()),
            "unseen": view.unseen().to_string(),
            "first": view.first().name(),
            "landlord": view.landlord().map(Seat::name),
            "stake": view.stake(),
            "bombs": view.bombs(),
            "left": SEATS.iter().map(|&seat| (seat.name(), view.left(seat))).collect::<Value>(),
            "to_beat": to_beat,
        });
        if view.masked.rules.doubling != Doubling::None {
            fields["times"] = SEATS.iter().map(|&seat| (seat.name(), view.times(seat))).collect();
        }
        fields
    }
}
