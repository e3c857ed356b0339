//! The player `greedy`, which follows a game's rules of thumb.

use crate::chance::Rng;
use crate::rulebook::{AboutPlayer, Forfeit, ListedPlayer, Player, Rulebook, View};

pub(crate) trait RulesOfThumb: Rulebook {
    /// The move for the view's seat, found quickly and without chance. There is one whenever that seat is due.
    fn greedy(view: &View<Self>) -> Option<Self::Move>;
}

pub(crate) const fn greedy_player<G: RulesOfThumb>(revision: u32) -> ListedPlayer<G> {
    ListedPlayer {
        about: AboutPlayer { name: "greedy", revision, efforts: None },
        reads_legal_moves: false,
        make: |_| Box::new(ByRulesOfThumb),
    }
}

struct ByRulesOfThumb;

impl<G: RulesOfThumb> Player<G> for ByRulesOfThumb {
    fn choose(&mut self, view: &View<G>, _: &[G::Move], _: &mut Rng) -> Result<G::Move, Forfeit> {
        if !view.is_due() {
            return Err(Forfeit::not_due());
        }
        G::greedy(view).ok_or_else(Forfeit::not_due)
    }
}
