//! The players that come with the program.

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
    /// Successive halving: each round spends an equal share of the effort, and drops the worse half.
    fn choose(&mut self, view: &View<G>, legal: &[G::Move], rng: &mut Rng) -> Result<G::Move, Forfeit> {
        if !is_due(view) {
            return Err(not_due());
        }
        let usual_effort = G::EFFORT.ok_or_else(|| Forfeit::new(format!("{} has no `search`", G::NAME)))?;
        let effort = self.effort.unwrap_or(usual_effort) as usize;
        let mut field: Vec<_> =
            G::shortlist(view, legal).into_iter().take(effort.max(1)).map(|choice| (0, choice)).collect();
        let rounds = field.len().next_power_of_two().ilog2() as usize;
        let mut sample = G::sampler(view);
        while field.len() > 1 {
            for _ in 0..(effort / rounds).div_ceil(field.len()) {
                // Every move meets the same guess and the same luck, so that their difference is all that varies.
                let guess = sample(rng);
                let luck = rng.fork();
                for (total, choice) in &mut field {
                    let mut game = guess.clone();
                    let Ok(event) = game.check(&game.propose(*choice)) else { continue };
                    game.apply_unchecked(event, |_| {});
                    *total += game.playout(view.seat, &mut luck.clone());
                }
            }
            // The sort is stable, so a tie goes to the move that was more promising.
            field.sort_by_key(|&(total, _)| std::cmp::Reverse::<i64>(total));
            field.truncate(field.len().div_ceil(2));
        }
        field.first().map(|&(_, choice)| choice).ok_or_else(not_due)
    }
}

fn is_due<G: Playable>(view: &View<G>) -> bool {
    view.masked.chooser() == Some(view.seat)
}

fn not_due() -> Forfeit {
    Forfeit::new("it is not this seat's turn")
}
