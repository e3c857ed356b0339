//! Choosing a judge, and having it value the moves of one position.

use super::position::Position;
use crate::chance::Chance;
use crate::error::{Error, Result, fail};
use crate::players::BuiltIn;
use crate::record::{Hint, Solution};
use crate::rulebook::{About, AboutJudge, Advice, Evaluator, Game, Limits, ListedJudge, Playable, Scene};
use crate::thinking::LEAST_EFFORT;
use crate::words::list;

/// The game's first judge that sees only what the seat sees.
pub(super) fn judge_of_views<G: Playable>() -> Option<&'static ListedJudge<G>> {
    G::JUDGES.iter().find(|judge| !judge.about.is_exact())
}

/// Who says what a move is worth. The default is the solver for both bridges, and `expert` for the other games.
///
/// A value is for the side of the seat that moves: its tricks in all in bridge, its chips in Zha Jin Hua, its points
/// for `expert` in Dou Dizhu, and otherwise 1 for a win, a half for a draw and 0 for a loss.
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
    /// Without one, the game's default speaks.
    pub(crate) name: Option<&'static str>,
    pub(crate) limits: Limits,
}

impl Judge {
    /// The judge that sees every card. It is exact, with hindsight.
    pub fn solver() -> Self {
        Self::named("solver")
    }

    /// The judge that sees only what the seat saw. It estimates, and always gives the same estimate.
    pub fn search() -> Self {
        Self::named("search")
    }

    /// The strongest judge that sees only what the seat saw. In Dou Dizhu its values are points in units of `base`.
    pub fn expert() -> Self {
        Self::named("expert")
    }

    /// Any judge, by the name that `kibitzer rules` lists. Using one that a game lacks is an error.
    pub fn named(name: &'static str) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    /// Bounds the positions that the solver of Dou Dizhu or Beast chess visits for one value. Past that there is no value.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Has `search` or `expert` spend about this much on a decision, as `review --effort` does. The least is 100.
    #[must_use]
    pub fn with_effort(mut self, playouts: u32) -> Self {
        self.limits.effort = Some(playouts.max(LEAST_EFFORT));
        self
    }

    /// Which of a game's judges this is.
    pub(crate) fn about(self, game: &About) -> Result<AboutJudge> {
        let judges = (game.judges)();
        Ok(judges[self.place_among(&judges, game.name)?])
    }

    fn place_among(self, judges: &[AboutJudge], game: &str) -> Result<usize> {
        if judges.is_empty() {
            fail!("{game} has no judge of its moves");
        }
        let Some(name) = self.name else { return Ok(0) };
        judges.iter().position(|judge| judge.name == name).ok_or_else(|| {
            let others = list(judges.iter().map(|judge| format!("`{}`", judge.name)), "and");
            Error::new(format!("{game} has no judge `{name}`; it has only {others}"))
        })
    }

    /// Sets it to work on a game.
    pub(super) fn evaluator<G: Playable>(self) -> Result<(AboutJudge, Box<dyn Evaluator<G>>)> {
        let listed = &G::JUDGES[self.place_among(&(About::of::<G>().judges)(), G::NAME)?];
        Ok((listed.about, (listed.make)(self.limits)))
    }
}

/// A legal move, with its value if that is known.
type ValuedMove<G> = (<G as Game>::Move, Option<f64>);

fn spelled(advice: Advice<impl ToString>) -> Advice<String> {
    Advice { choice: advice.choice.to_string(), value: advice.value }
}

impl<G: Playable> Position<G> {
    /// Each legal move, with what it is worth to the side that is to act.
    ///
    /// A move has no value if it is beyond the solver, or is a call in contract bridge.
    ///
    /// # Errors
    /// If the game lacks the judge, or the judge fails.
    pub fn values(&self, judge: Judge) -> Result<Vec<ValuedMove<G>>, Error> {
        let (_, mut evaluator) = judge.evaluator()?;
        let legal = self.legal();
        let has_values = !legal.is_empty() && self.state.is_reviewed();
        let mut values = if has_values { evaluator.values(&self.situation())? } else { Vec::new() };
        values.resize(legal.len(), None);
        Ok(legal.into_iter().zip(values).collect())
    }

    /// The best moves, from what the seat can see: a judge's, or else that of the game's strongest player, if it has one.
    pub(crate) fn hint(&self) -> Result<Hint> {
        if let Some(judge) = judge_of_views::<G>() {
            let advice = (judge.make)(Limits::default()).advice(&self.situation())?;
            return Ok(Hint {
                moves: advice.into_iter().map(spelled).collect(),
                worth: Some(judge.about.worth),
            });
        }
        let (Some(strongest), Some(view)) = (G::PLAYERS.last(), self.situation().view()) else {
            return Ok(Hint::default());
        };
        // The seat's own chance would tell something of the deal's seed.
        let mut rng = Chance::new(0, view.history().len() as u64).for_deal();
        let choice = BuiltIn::of(strongest, None).player.choose(&view, &self.legal(), &mut rng).ok();
        let advice = choice.map(|choice| spelled(Advice { choice, value: None }));
        Ok(Hint { moves: Vec::from_iter(advice), worth: None })
    }

    /// The exact value of every move, and a best line. `scene` shows this position.
    pub(super) fn solve(mut self, limits: Limits, scene: Scene) -> Result<Solution> {
        let Some(listed) = G::JUDGES.iter().find(|judge| judge.about.is_exact()) else {
            fail!("{} has no solver", G::NAME)
        };
        let mut solver = (listed.make)(limits);
        let Some(chooser) = self.to_act() else { fail!("the game is over, so there is no move to solve") };
        if let Some(obstacle) = solver.obstacle(&self.state) {
            fail!("{obstacle}");
        }
        let moves = self.legal().into_iter().map(|choice| choice.to_string());
        let values = moves.zip(solver.values(&self.situation())?).collect();
        let mut line = Vec::new();
        while let Some(seat) = self.state.to_act()
            && let Some(choice) = solver.best_move(&self.situation())?
        {
            // A typed endgame may leave a seat out.
            if seat.index() < scene.places.len() {
                line.push((seat, choice.to_string()));
            }
            self.play(choice)
                .map_err(|refusal| Error::new(format!("the solver's move is illegal: {refusal}")))?;
        }
        Ok(Solution { judge: listed.about, scene, chooser, values, line })
    }
}
