//! What the player and the judge share: valuing a seat's moves from its view, and searching the close ones.

use super::clues::Clues;
use super::equals::distinct;
use super::guess::Guesses;
use super::inputs::Seen;
use super::networks::Networks;
use super::outlook::{ONE, Valued, Valuer, stake_of};
use super::race::{Race, Runner};
use super::trials::Trials;
use crate::chance::Rng;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::games::doudizhu::types::Move;
use crate::rulebook::View;
use crate::thinking::Network;

/// The most trials for a move, unless another number is asked for.
pub(super) const USUAL_EFFORT: u32 = 500;
/// How many moves a search compares at most.
const MOST_RUNNERS: usize = 6;
/// In the play, the player counts a win as so many stakes more than it scores. The network is surer of who will win than
/// of the score, so this wins more games and costs no points.
const STAKES_FOR_A_WIN: i64 = 3;

/// It keeps nothing but buffers from one decision to the next.
pub(super) struct Mind<'n> {
    valuer: Valuer<'n>,
    guesser: &'n Network,
    clues: Clues,
    /// The points that are added to a win in the latest values. A judge adds none.
    prize: i64,
}

impl<'n> Mind<'n> {
    pub(super) fn new(networks: &'n Networks) -> Self {
        Self {
            valuer: Valuer::new(&networks.valuer),
            guesser: &networks.guesser,
            clues: Clues::none(),
            prize: 0,
        }
    }

    /// The move for a seat that is due.
    pub(super) fn choose(&mut self, view: &View<Doudizhu>, effort: u32, rng: &mut Rng) -> Move {
        if let Some(forced) = self.valuer.list(&view.masked) {
            return forced;
        }
        let game = &view.masked;
        self.clues = Clues::of(view);
        self.prize =
            if game.phase == Phase::Play { STAKES_FOR_A_WIN * ONE * stake_of(game, view.seat) } else { 0 };
        let mut best = self.valuer.value(game, &self.clues);
        best.outlook = best.outlook.with_prize(self.prize);
        for valued in &mut self.valuer.moves {
            valued.outlook = valued.outlook.with_prize(self.prize);
            if valued.outlook.points() > best.outlook.points() {
                best = *valued;
            }
        }
        if effort == 0 {
            return best.choice;
        }
        self.search(view, effort, rng)[0].valued.choice
    }

    /// The legal moves in their order, as the network values them, and the first of the best.
    pub(super) fn values(&mut self, view: &View<Doudizhu>) -> (&[Valued], Valued) {
        self.valuer.list(&view.masked);
        self.clues = Clues::of(view);
        let best = self.valuer.value(&view.masked, &self.clues);
        (&self.valuer.moves, best)
    }

    /// The best few distinct moves of the view that was just valued, with the very best first.
    pub(super) fn search(&mut self, view: &View<Doudizhu>, effort: u32, rng: &mut Rng) -> Vec<Runner> {
        let moves = distinct(&Seen::new(&view.masked), &self.valuer.moves, MOST_RUNNERS);
        match self.race(view) {
            Some(mut race) => race.run(moves, effort, rng),
            None => moves.into_iter().map(Runner::new).collect(),
        }
    }

    /// Prepares trials from the view that was just valued. Before the play there are none: they would need far more guesses.
    pub(super) fn race<'a>(&'a mut self, view: &'a View<Doudizhu>) -> Option<Race<'a, 'n>> {
        let game = &view.masked;
        if game.phase != Phase::Play {
            return None;
        }
        let guesses = Guesses::by(self.guesser, game, &self.clues);
        Some(Race { game, guesses, trials: Trials::new(&mut self.valuer, self.clues), prize: self.prize })
    }
}
