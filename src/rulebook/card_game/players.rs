//! The players of a [`CardGame`]. It has no judge, and nothing can be asked about its deals.

use super::declared::CardGame;
use super::rules::legal_moves;
use crate::chance::Rng;
use crate::rulebook::dealing::Dealing;
use crate::rulebook::player::{Forfeit, Player};
use crate::rulebook::roster::{AboutPlayer, ListedJudge, ListedPlayer, Roster};
use crate::rulebook::valued::Valued;
use crate::rulebook::view::View;
use crate::rulebook::watched::Watched;

/// Plays by [`CardGame::GREEDY`].
struct OwnGreedy;

impl<G: CardGame> Player<G> for OwnGreedy {
    fn choose(&mut self, view: &View<G>, _: &[G::Move], _: &mut Rng) -> Result<G::Move, Forfeit> {
        let heuristic = G::GREEDY.filter(|_| view.is_due()).ok_or_else(Forfeit::not_due)?;
        Ok(heuristic(&view.masked, &legal_moves(&view.masked)))
    }
}

impl<G: CardGame> Roster for G {
    const PLAYERS: &'static [ListedPlayer<Self>] = match G::GREEDY {
        None => &[],
        Some(_) => &[ListedPlayer {
            about: AboutPlayer { name: "greedy", revision: 1, efforts: None },
            reads_legal_moves: false,
            make: |_| Box::new(OwnGreedy),
        }],
    };
    const JUDGES: &'static [ListedJudge<Self>] = &[];
}

impl<G: CardGame> Valued for G {}

impl<G: CardGame> Watched for G {}

impl<G: CardGame> Dealing for G {}
