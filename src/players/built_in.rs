//! The players that come with the program.

use super::halving::best_by_halving;
use super::player::{Forfeit, Player};
use crate::chance::Rng;
use crate::rulebook::{Game, Playable, View};

/// Picks each distinct legal move as often as any other. Its games never change.
///
/// ```
/// use kibitzer::{Beast, Random, Table};
///
/// let mut table = Table::<Beast>::deal(Default::default(), 1, 0);
/// let legal = table.legal().to_vec();
/// let choice = table.ask(&mut Random)?;
/// assert!(legal.contains(&choice));
/// # Ok::<(), kibitzer::Forfeit>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, _: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        legal.get(rng.below(legal.len())).copied().ok_or_else(not_due)
    }
}

/// Plays by rules of thumb, quickly and without chance. It may improve in a later release.
///
/// ```
/// use kibitzer::{Doudizhu, Greedy, Random};
///
/// let result = kibitzer::duel::<Doudizhu>(Default::default(), 1, 0..100, &mut Greedy, &mut Random);
/// assert!(result.win_rate > 0.5);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl<G: Playable> Player<G> for Greedy {
    fn choose(&mut self, view: &View<G>, _: &[G::Move], _: &mut Rng) -> Result<G::Move, Forfeit> {
        if !is_due(view) {
            return Err(not_due());
        }
        G::greedy(view).ok_or_else(|| Forfeit::new(format!("{} has no `greedy`", G::NAME)))
    }
}

/// Guesses what is hidden many times over, and plays each guess out. It may improve in a later release.
///
/// ```
/// use kibitzer::{Bridge, Search, Table};
///
/// let mut table = Table::<Bridge>::deal(Default::default(), 1, 0);
/// let legal = table.legal().to_vec();
/// let lead = table.ask(&mut Search::with_effort(50))?;
/// assert!(legal.contains(&lead));
/// # Ok::<(), kibitzer::Forfeit>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Search {
    pub(super) effort: Option<u32>,
}

impl Search {
    /// A search of about this many playouts for each move. The default takes up to about 10 ms.
    pub fn with_effort(playouts: u32) -> Self {
        Self { effort: Some(playouts) }
    }
}

impl<G: Playable> Player<G> for Search {
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        if !is_due(view) {
            return Err(not_due());
        }
        let usual_effort = G::EFFORT.ok_or_else(|| Forfeit::new(format!("{} has no `search`", G::NAME)))?;
        let effort = self.effort.unwrap_or(usual_effort) as usize;
        let playout = |game: G, luck: &mut Rng| game.playout(view.seat, luck);
        best_by_halving(G::shortlist(view, legal), effort, rng, G::sampler(view), playout).ok_or_else(not_due)
    }
}

fn is_due<G: Playable>(view: &View<G>) -> bool {
    view.masked.chooser() == Some(view.seat)
}

fn not_due() -> Forfeit {
    Forfeit::new("it is not this seat's turn")
}
