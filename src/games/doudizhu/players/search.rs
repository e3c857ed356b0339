//! The guesses and playouts of `search`. As a judge it counts only whether a side wins, and not the stake.

use super::plan::Plan;
use crate::bits::ones;
use crate::chance::Rng;
use crate::games::doudizhu::cards::{Cards, Ranks};
use crate::games::doudizhu::state::{Doudizhu, KITTY, next};
use crate::games::doudizhu::types::Move;
use crate::rulebook::{Rulebook, View, Worth};
use crate::seat::Seat;
use crate::thinking::{Estimated, Playouts, RulesOfThumb, led_by};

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
    kitty.less(played)
}

impl Playouts for Doudizhu {
    const EFFORT: u32 = 2000;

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
                sample.set_hand(seat, fill(certain, game.left[seat.slot()].into()));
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
}

impl Estimated for Doudizhu {
    const WORTH: Worth = Worth::Wins;
    const REVIEW_EFFORT: u32 = 2000;

    /// A deal that is passed out counts as a draw.
    fn play_out(self, seat: Seat, rng: &mut Rng) -> f64 {
        (self.playout(seat, rng).signum() + 1) as f64 / 2.0
    }
}
