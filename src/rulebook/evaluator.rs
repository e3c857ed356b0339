//! What every judge answers: the values of moves.

use super::rules::{Rulebook, legal_moves};
use super::view::View;
use crate::error::Result;
use crate::seat::Seat;

/// A position, and the moves that led to it.
pub(crate) struct Situation<'a, G: Rulebook> {
    pub state: &'a G,
    pub history: &'a [(Seat, G::Move)],
}

impl<'a, G: Rulebook> Situation<'a, G> {
    /// What the seat that chooses knows, unless the game is over.
    pub(crate) fn view(&self) -> Option<View<'a, G>> {
        let seat = self.state.chooser()?;
        Some(View { seat, masked: self.state.masked(seat), history: self.history })
    }
}

/// A move of a game that was played.
pub(crate) struct Turn<'a, G: Rulebook> {
    pub before: Situation<'a, G>,
    pub choice: G::Move,
    /// Whether its price is asked for.
    pub is_wanted: bool,
}

/// A move against the best one, for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Price<Move> {
    pub value: f64,
    /// The move itself, if nothing is better.
    pub best: Move,
    pub best_value: f64,
    /// The standard error of the difference, if the values are estimates.
    pub error: Option<f64>,
    /// The chances of winning after the move and after the best one, if the values count something else.
    pub win: Option<f64>,
    pub best_win: Option<f64>,
    /// The share of the other legal moves that are better, if the judge has valued them all.
    pub outranked: Option<f64>,
}

impl<Move> Price<Move> {
    pub(crate) fn exact(value: f64, best: Move, best_value: f64) -> Self {
        Self { value, best, best_value, error: None, win: None, best_win: None, outranked: None }
    }
}

impl<Move: ToString> Price<Move> {
    pub(crate) fn spelled(self) -> Price<String> {
        let Self { value, best, best_value, error, win, best_win, outranked } = self;
        Price { value, best: best.to_string(), best_value, error, win, best_win, outranked }
    }
}

/// A move in a hint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Advice<Move> {
    pub choice: Move,
    pub value: Option<f64>,
}

/// A judge at work. Reviews, hints, `solve` and the library all ask this, and a judge must write only [`Self::values`].
///
/// A value is for the side of the seat that chooses. `None` says that it is beyond the judge's reach, and an
/// error that the judge has failed.
pub(crate) trait Evaluator<G: Rulebook> {
    /// The value of each legal move, in their order.
    fn values(&mut self, situation: &Situation<G>) -> Result<Vec<Option<f64>>>;

    /// The move that it would make.
    fn best_move(&mut self, situation: &Situation<G>) -> Result<Option<G::Move>> {
        let values = self.values(situation)?;
        Ok(first_of_the_best(&legal_moves(situation.state), &values).map(|(best, _)| best))
    }

    /// The best few moves, the very best first.
    fn advice(&mut self, situation: &Situation<G>) -> Result<Vec<Advice<G::Move>>> {
        Ok(Vec::from_iter(self.best_move(situation)?.map(|choice| Advice { choice, value: None })))
    }

    /// A price for each wanted turn, among all those of one game.
    fn prices(&mut self, turns: &[Turn<G>]) -> Result<Vec<Option<Price<G::Move>>>> {
        let mut prices = Vec::new();
        for turn in turns {
            let values = if turn.is_wanted { self.values(&turn.before)? } else { Vec::new() };
            prices.push(price_among(turn.choice, &legal_moves(turn.before.state), &values));
        }
        Ok(prices)
    }

    /// Why no limit would bring this position within reach.
    fn obstacle(&self, _state: &G) -> Option<&'static str> {
        None
    }
}

fn first_of_the_best<Move: Copy>(moves: &[Move], values: &[Option<f64>]) -> Option<(Move, f64)> {
    let valued = moves.iter().zip(values).filter_map(|(&choice, &value)| Some((choice, value?)));
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

fn price_among<Move: Copy + Eq>(made: Move, moves: &[Move], values: &[Option<f64>]) -> Option<Price<Move>> {
    let place = moves.iter().position(|&choice| choice == made)?;
    let value = (*values.get(place)?)?;
    let (best, best_value) = first_of_the_best(moves, values)?;
    Some(Price::exact(value, if best_value > value { best } else { made }, best_value))
}
