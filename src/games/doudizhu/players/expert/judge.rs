//! The judge `expert`. The network alone judges, unless an effort asks for trials.

use super::equals::{Effect, distinct};
use super::inputs::Seen;
use super::mind::{Mind, USUAL_EFFORT};
use super::outlook::{ONE, Outlook, Valued};
use super::race::{Runner, doubt};
use crate::error::Result;
use crate::games::doudizhu::state::Doudizhu;
use crate::games::doudizhu::types::Move;
use crate::rulebook::{Advice, Evaluator, Price, Situation, Turn, View};
use crate::thinking::{MOVES_IN_A_HINT, Purpose};

fn number(units: i64) -> f64 {
    units as f64 / ONE as f64
}

pub(super) struct ExpertJudge<'n> {
    mind: Mind<'n>,
    /// The trials for one decision.
    effort: Option<u32>,
}

impl<'n> ExpertJudge<'n> {
    pub(super) fn new(mind: Mind<'n>, effort: Option<u32>) -> Self {
        Self { mind, effort }
    }

    /// Has the moves meet the same fresh guesses, a quarter of the effort each.
    fn tried(&mut self, view: &View<Doudizhu>, moves: &[Valued]) -> Vec<Runner> {
        let mut runners: Vec<Runner> = moves.iter().copied().map(Runner::new).collect();
        if let Some(effort) = self.effort
            && let Some(mut race) = self.mind.race(view)
        {
            race.lap(&mut runners, effort as usize / 4, &mut Purpose::Pricing.rng(view));
        }
        runners
    }

    fn price(&mut self, view: &View<Doudizhu>, choice: Move) -> Option<Price<Move>> {
        let seen = Seen::new(&view.masked);
        let (moves, mut best) = self.mind.values(view);
        let made = best_of_equals(&seen, moves, moves.iter().find(|valued| valued.choice == choice)?);
        let better = moves.iter().filter(|other| other.outlook.points() > made.outlook.points()).count();
        let outranked = better as f64 / (moves.len() - 1).max(1) as f64;
        if let Some(effort) = self.effort {
            best = self.mind.search(view, effort / 2, &mut Purpose::Picking.rng(view))[0].valued;
        }
        let is_best = Effect::of(&seen, &made) == Effect::of(&seen, &best);
        let runners = self.tried(view, &[made, best][..if is_best { 1 } else { 2 }]);
        let (of_made, of_best) = (runners.first()?, runners.last()?);
        let spread = best.outlook.spread();
        let error = if is_best { 0.0 } else { error_of_cost(of_made, of_best, spread) };
        Some(Price {
            value: of_made.mean(Outlook::points),
            best: if is_best { choice } else { best.choice },
            best_value: of_best.mean(Outlook::points),
            error: Some(error),
            win: Some(of_made.mean(|outlook| outlook.win)),
            best_win: Some(of_best.mean(|outlook| outlook.win)),
            outranked: Some(outranked),
        })
    }
}

impl Runner {
    /// The mean over its trials of a part of the outlook. Without trials it is the network's.
    fn mean(&self, part: fn(Outlook) -> i64) -> f64 {
        match self.results.len() {
            0 => number(part(self.valued.outlook)),
            trials => number(self.results.iter().copied().map(part).sum()) / trials as f64,
        }
    }
}

/// The network's own error, which trials halve, and the noise of those trials.
fn error_of_cost(made: &Runner, best: &Runner, spread: i64) -> f64 {
    // It errs more on a large cost, since it has seen fewer such moves.
    let gap = best.valued.outlook.points() - made.valued.outlook.points();
    let of_network = number(doubt(spread)).hypot(number(gap) / 6.0);
    if made.results.is_empty() {
        return of_network;
    }
    (of_network / 2.0).hypot(number(best.gains_over(made).standard_error()))
}

/// Equal moves must have equal values, so each takes that of the one that the network likes best.
fn best_of_equals(seen: &Seen, moves: &[Valued], one: &Valued) -> Valued {
    let effect = Effect::of(seen, one);
    let mut best = *one;
    for other in moves {
        if other.outlook.points() > best.outlook.points() && Effect::of(seen, other) == effect {
            best = *other;
        }
    }
    best
}

impl Evaluator<Doudizhu> for ExpertJudge<'_> {
    fn values(&mut self, situation: &Situation<Doudizhu>) -> Result<Vec<Option<f64>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let seen = Seen::new(&view.masked);
        let moves = self.mind.values(&view).0.to_vec();
        let runners = self.tried(&view, &distinct(&seen, &moves, usize::MAX));
        let effects: Vec<Effect> = runners.iter().map(|runner| Effect::of(&seen, &runner.valued)).collect();
        let mut values = Vec::new();
        for valued in &moves {
            let effect = Effect::of(&seen, valued);
            let place = effects.iter().position(|other| *other == effect);
            values.push(place.map(|place| runners[place].mean(Outlook::points)));
        }
        Ok(values)
    }

    /// The first is the winner of a search. The others are valued by how far they fell behind it.
    fn advice(&mut self, situation: &Situation<Doudizhu>) -> Result<Vec<Advice<Move>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let spread = self.mind.values(&view).1.outlook.spread();
        let runners = self.mind.search(&view, USUAL_EFFORT, &mut Purpose::Picking.rng(&view));
        let winner = &runners[0];
        let mut behind: Vec<(i64, Move)> = Vec::new();
        for runner in &runners {
            behind.push((winner.lead_over(runner, spread).mean.max(0), runner.valued.choice));
        }
        behind.sort_by_key(|&(gap, _)| gap);
        behind.truncate(MOVES_IN_A_HINT);
        let most = winner.mean(Outlook::points);
        Ok(behind
            .into_iter()
            .map(|(gap, choice)| Advice { choice, value: Some(most - number(gap)) })
            .collect())
    }

    fn prices(&mut self, turns: &[Turn<Doudizhu>]) -> Result<Vec<Option<Price<Move>>>> {
        let mut prices = Vec::new();
        for turn in turns {
            let view = turn.before.view().filter(|_| turn.is_wanted);
            prices.push(view.and_then(|view| self.price(&view, turn.choice)));
        }
        Ok(prices)
    }
}
