//! The numbers of a game's moves, and the layout of its observations.

use std::any::Any;

use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::engine::Position;
use crate::rulebook::{Observed, Parts, Playable, Row};

pub(super) fn layout<G: Playable + Observed>(rules: G::Rules) -> Parts {
    Row::of(&Position::<G>::deal(rules, 0, 0).view_of(G::SEATS[0])).1
}

/// The actions of a game under some rules, and the length of its observations.
pub(super) struct Numbering<G: Playable> {
    pub moves: Vec<G::Move>,
    /// By [`Observed::key`].
    actions: FxHashMap<u64, i32>,
    pub width: usize,
}

impl<G: Playable + Observed> Numbering<G> {
    pub(super) fn new(rules: G::Rules) -> Self {
        let moves = G::actions(&rules);
        let actions = FxHashMap::from_iter(moves.iter().copied().map(G::key).zip(0..));
        assert_eq!(actions.len(), moves.len(), "every action has a key of its own");
        Self { moves, actions, width: layout::<G>(rules).iter().map(|(_, length)| length).sum() }
    }

    /// The number of a legal move.
    #[inline]
    pub(super) fn action(&self, legal: G::Move) -> i32 {
        self.actions[&G::key(legal)]
    }

    /// The same for any move.
    pub(super) fn find(&self, choice: G::Move) -> Option<i32> {
        self.actions.get(&G::key(choice)).copied().filter(|&action| self.moves[action as usize] == choice)
    }
}

/// A [`Numbering`] of any game, which the package keeps, since it takes a while to make.
#[pyclass(module = "kibitzer._native", frozen)]
pub(super) struct Actions(pub Box<dyn Any + Send + Sync>);
