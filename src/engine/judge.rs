//! Choosing a judge, and having it value the moves of one position.

use super::position::Position;
use crate::error::{Error, Result, fail};
use crate::players::{Estimator, LEAST_EFFORT};
use crate::record::{JudgeName, Solution};
use crate::rulebook::{About, Playable, Scene, Solver, Solving, after, legal_moves};

/// Enough for 20 cards of Dou Dizhu, and for four pieces of Beast chess.
const USUAL_NODES: u64 = 1_000_000;

/// Who says what a move is worth. The default is the solver for both bridges, and `search` for the other games.
///
/// A value is for the side of the seat that moves: its tricks in all in bridge, its chips in Zha Jin Hua, and
/// otherwise 1 for a win, a half for a draw and 0 for a loss.
///
/// ```
/// use kibitzer::{Bridge, Judge, Table};
///
/// let mut table = Table::<Bridge>::deal(Default::default(), 7, 0);
/// for _ in 0..32 {
///     table.play_random();
/// }
/// for (card, tricks) in table.position().values(Judge::solver())? {
///     println!("{card} leads to {} tricks", tricks.unwrap());
/// }
///
/// let review = kibitzer::verify(table.to_json()).review(Judge::search().with_effort(200))?;
/// assert!(review.iter().all(|reviewed| reviewed.error.is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Judge {
    pub(crate) name: Option<JudgeName>,
    pub(crate) nodes: Option<u64>,
    pub(crate) effort: Option<u32>,
}

impl Judge {
    /// The judge that sees every card. It is exact, with hindsight.
    pub fn solver() -> Self {
        Self { name: Some(JudgeName::Solver), ..Self::default() }
    }

    /// The judge that sees only what the seat saw. It estimates, and always gives the same estimate.
    pub fn search() -> Self {
        Self { name: Some(JudgeName::Search), ..Self::default() }
    }

    /// Bounds the positions that the solver of Dou Dizhu or Beast chess visits for one value. Past that there is no value.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Has `search` make about this many playouts for a decision, and at least 100.
    #[must_use]
    pub fn with_effort(self, playouts: u32) -> Self {
        Self { effort: Some(playouts.max(LEAST_EFFORT)), ..self }
    }

    /// Which judge speaks for a game.
    pub(crate) fn name_for(self, game: &About) -> Result<JudgeName> {
        let has_solver = game.solving != Solving::Nothing;
        let usual = if game.solving == Solving::WholeGames { JudgeName::Solver } else { JudgeName::Search };
        match self.name.unwrap_or(usual) {
            _ if !has_solver && !game.has_estimates => fail!("{} has no judge of its moves", game.name),
            JudgeName::Solver if !has_solver => {
                fail!("{} has no judge `solver`; it has only `search`", game.name)
            }
            JudgeName::Search if !game.has_estimates => fail!("{} has no judge `search`", game.name),
            name => Ok(name),
        }
    }

    pub(super) fn new_solver<G: Playable>(self) -> Result<Box<dyn Solver<G>>> {
        let solver = G::solver(self.nodes.unwrap_or(USUAL_NODES));
        solver.ok_or_else(|| Error::new(format!("{} has no solver", G::NAME)))
    }

    /// The estimator for the decision that is due.
    pub(super) fn estimator<G: Playable>(self, position: &Position<G>) -> Option<Estimator<'_, G>> {
        Some(Estimator {
            view: position.view_of(position.to_act()?),
            effort: self.effort.or(G::REVIEW_EFFORT)?,
        })
    }

    /// Solves a position that `scene` shows.
    pub(super) fn solve<G: Playable>(self, position: &G, scene: Scene) -> Result<Solution> {
        let mut solver = self.new_solver::<G>()?;
        let Some(chooser) = position.chooser() else {
            fail!("the game is over, so there is no move to solve")
        };
        if let Some(obstacle) = position.obstacle_to_solving() {
            fail!("{obstacle}");
        }
        let moves = legal_moves(position).into_iter().map(|choice| choice.to_string());
        let values = moves.zip(solver.values(position)).collect();
        let mut line = Vec::new();
        let mut position = position.clone();
        while let Some(seat) = position.to_act()
            && let Some(choice) = solver.best_move(&position)
        {
            // A typed endgame may leave a seat out.
            if seat.index() < scene.places.len() {
                line.push((seat, choice.to_string()));
            }
            position = after(&position, choice);
        }
        Ok(Solution { scene, chooser, values, line })
    }
}

/// A legal move, with its value if that is known.
type ValuedMove<G> = (<G as crate::rulebook::Game>::Move, Option<f64>);

impl<G: Playable> Position<G> {
    /// Each legal move, with what it is worth to the side that is to act.
    ///
    /// A move has no value if it is beyond the solver, or is a call in contract bridge.
    ///
    /// # Errors
    /// If the game lacks the judge.
    pub fn values(&self, judge: Judge) -> Result<Vec<ValuedMove<G>>, Error> {
        let legal = self.legal();
        let mut values = match judge.name_for(About::of::<G>())? {
            _ if legal.is_empty() || !self.state.is_reviewed() => Vec::new(),
            JudgeName::Solver => judge.new_solver()?.values(&self.state),
            JudgeName::Search => {
                let estimates = judge.estimator(self).map(|estimator| estimator.values(&legal));
                estimates.into_iter().flatten().map(Some).collect()
            }
        };
        values.resize(legal.len(), None);
        Ok(legal.into_iter().zip(values).collect())
    }
}
