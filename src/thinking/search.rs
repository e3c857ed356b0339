//! The player `search`, which guesses what is hidden many times over, and plays each guess out.

use super::greedy::RulesOfThumb;
use super::halving::best_by_halving;
use crate::chance::Rng;
use crate::rulebook::{AboutPlayer, Efforts, Forfeit, ListedPlayer, Player, View};
use crate::seat::Seat;

pub(crate) trait Playouts: RulesOfThumb {
    /// The playouts for a move, unless another number is asked for: about 10 ms of them.
    const EFFORT: u32;

    /// The moves that are worth a search, the most promising first. The first is that of `greedy`.
    fn shortlist(view: &View<Self>, legal: &[Self::Move]) -> Vec<Self::Move>;

    /// Makes whole positions that fit all that the seat has seen.
    fn sampler(view: &View<Self>) -> impl FnMut(&mut Rng) -> Self;

    /// Plays on quickly, and says how well it went for the side of `seat`.
    fn playout(self, seat: Seat, rng: &mut Rng) -> i64;
}

pub(crate) const fn search_player<G: Playouts>(revision: u32) -> ListedPlayer<G> {
    let efforts = Some(Efforts { least: 1, most_served: 50_000 });
    ListedPlayer {
        about: AboutPlayer { name: "search", revision, efforts },
        reads_legal_moves: true,
        make: |effort| Box::new(ByPlayouts { effort: effort.unwrap_or(G::EFFORT) }),
    }
}

pub(super) struct ByPlayouts {
    pub effort: u32,
}

impl<G: Playouts> Player<G> for ByPlayouts {
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        let playout = |game: G, luck: &mut Rng| game.playout(view.seat, luck);
        let candidates = G::shortlist(view, legal);
        best_by_halving(candidates, self.effort as usize, rng, G::sampler(view), playout)
            .ok_or_else(Forfeit::not_due)
    }
}

/// `first`, then the others in their order.
pub(crate) fn led_by<M: Copy + Eq>(first: Option<M>, others: impl IntoIterator<Item = M>) -> Vec<M> {
    let mut moves = Vec::from_iter(first);
    moves.extend(others.into_iter().filter(|&other| Some(other) != first));
    moves
}
