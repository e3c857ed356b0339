//! The built-in players of Dou Dizhu, and its bots and matches.

use serde_json::{Value, json};

use super::cards::{Cards, Ranks};
use super::plan::Plan;
use super::state::{Doudizhu, KITTY, SEATS, next};
use super::switches::{Bidding, Rules};
use super::{Deal, Move};
use crate::bits::ones;
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Seating, Strategy, View, each_seat_alone, led_by};
use crate::seat::Seat;

/// How many moves a search compares.
const SHORTLIST: usize = 10;

impl Strategy for Doudizhu {
    const HAS_GREEDY: bool = true;
    const EFFORT: Option<u32> = Some(2000);

    fn greedy(view: &View<Self>) -> Option<Move> {
        Some(view.masked.heuristic())
    }

    /// The plays that leave the cheapest hand, and any pass or bid.
    fn shortlist(view: &View<Self>, legal: &[Move]) -> Vec<Move> {
        let mut moves = legal.to_vec();
        moves.sort_by_cached_key(|&choice| {
            if let Move::Play(cards) = choice { Plan::of(view.hand().minus(cards)).cost } else { i32::MIN }
        });
        led_by(Self::greedy(view), moves.into_iter().take(SHORTLIST))
    }

    /// The landlord keeps whatever of the kitty it cannot yet have played.
    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self {
        let (game, others) = (&view.masked, [next(view.seat), next(next(view.seat))]);
        let played = view.history.iter().fold(Ranks::NONE, |played, &(seat, choice)| match choice {
            Move::Play(cards) if seat == game.landlord => played.plus(cards),
            _ => played,
        });
        let kitty = view.kitty().filter(|_| view.seat != game.landlord).unwrap_or_default();
        let kept = (0..15).fold(Ranks::NONE, |kept, rank| {
            kept.plus(Ranks::of(rank, kitty.count(rank).saturating_sub(played.count(rank))))
        });
        let known = game.hand(others[0]).take(kept);
        let mut pool: Vec<u32> = ones(game.hand(others[0]).without(known).0).collect();
        move |rng| {
            let (mut sample, mut left) = (game.clone(), pool.len());
            let mut fill = |mut cards: Cards, size: usize| {
                while (cards.len() as usize) < size {
                    pool.swap(rng.below(left), left - 1);
                    left -= 1;
                    cards.0 |= 1 << pool[left];
                }
                cards
            };
            for seat in others {
                sample.hands[seat.slot()] = fill(
                    if seat == game.landlord { known } else { Cards::NONE },
                    game.left[seat.slot()].into(),
                );
            }
            if !game.has_landlord() {
                sample.kitty = fill(Cards::NONE, KITTY);
            }
            sample
        }
    }

    /// Winning counts most, and the stake a little.
    fn playout(mut self, seat: Seat, _: &mut Rng) -> i64 {
        while self.to_act().is_some() {
            let Ok(event) = self.check(&self.propose(self.heuristic())) else { return 0 };
            self.apply_unchecked(event, |_| {});
        }
        let score = self.end().map_or(0, |end| end.scores[seat.slot()]);
        8 * score.signum() + score.clamp(-12, 12)
    }

    fn view_json(view: &View<Self>) -> Value {
        let to_beat = |(seat, cards, kind): (Seat, Ranks, super::Kind)| json!({"seat": seat.name(), "move": cards.to_string(), "kind": kind.name()});
        json!({
            "phase": if view.landlord().is_some() { "play" } else { "bidding" },
            "hand": view.hand().to_string(),
            "kitty": view.kitty().map(|kitty| kitty.to_string()),
            "unseen": view.unseen().to_string(),
            "first": view.first().name(),
            "landlord": view.landlord().map(Seat::name),
            "stake": view.stake(),
            "bombs": view.bombs(),
            "left": SEATS.iter().map(|&seat| (seat.name(), view.left(seat))).collect::<Value>(),
            "to_beat": view.to_beat().map(to_beat),
        })
    }

    fn seatings(rules: &Rules, deal: &Deal) -> Vec<Seating> {
        if rules.bidding != Bidding::None {
            return each_seat_alone(&SEATS, "the other two");
        }
        let landlord = Seating { seats_of_a: 1 << deal.first.index(), scored: deal.first, role: "landlord" };
        vec![landlord, landlord.mirrored("peasants")]
    }
}
