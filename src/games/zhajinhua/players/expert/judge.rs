//! The judge `expert`. The network has met bluffers, callers and careful players, and weighs a rival's hand by its bets.

use super::betting::Betting;
use super::outlook::{Outlook, Valued, Valuer};
use crate::error::Result;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::{Advice, Evaluator, Price, Situation, Turn, legal_moves};
use crate::thinking::{MOVES_IN_A_HINT, OUTPUT_ONE};

/// The error of a cost, as a share of the scale. It was measured against the real cards.
const DOUBT: f64 = 0.025;

pub(super) struct ExpertJudge(pub Valuer<'static>);

/// The network's opinion of one decision.
struct Opinion {
    outlook: Outlook,
    betting: Betting,
    paid: u32,
}

impl Opinion {
    /// The chips that the seat can expect to end with.
    fn chips(&self, valued: Valued) -> f64 {
        f64::from(valued.gain) * f64::from(self.outlook.scale) / f64::from(OUTPUT_ONE) - f64::from(self.paid)
    }

    fn value(&self, choice: Move) -> f64 {
        self.chips(self.outlook.like(choice, &self.betting))
    }

    fn price(&self, choice: Move) -> Price<Move> {
        let (value, best) = (self.value(choice), self.outlook.best());
        let cost = self.chips(best) - value;
        if cost <= 0.0 {
            return Price { error: Some(0.0), ..Price::exact(value, choice, value) };
        }
        // It errs more on a large cost, since it has seen fewer such moves.
        let error = (DOUBT * f64::from(self.outlook.scale)).hypot(cost / 6.0);
        Price { error: Some(error), ..Price::exact(value, best.choice, self.chips(best)) }
    }
}

impl ExpertJudge {
    fn opinion(&mut self, situation: &Situation<Zhajinhua>) -> Option<Opinion> {
        let view = situation.view()?;
        let betting = Betting::of(&view);
        let paid = view.masked.paid[view.seat.index()];
        Some(Opinion { outlook: self.0.outlook(&view.masked, &betting), betting, paid })
    }
}

impl Evaluator<Zhajinhua> for ExpertJudge {
    fn values(&mut self, situation: &Situation<Zhajinhua>) -> Result<Vec<Option<f64>>> {
        let Some(opinion) = self.opinion(situation) else { return Ok(Vec::new()) };
        Ok(legal_moves(situation.state).into_iter().map(|choice| Some(opinion.value(choice))).collect())
    }

    fn advice(&mut self, situation: &Situation<Zhajinhua>) -> Result<Vec<Advice<Move>>> {
        let Some(mut opinion) = self.opinion(situation) else { return Ok(Vec::new()) };
        opinion.outlook.moves.sort_by_key(|valued| std::cmp::Reverse(valued.gain));
        let advice = |&valued: &Valued| Advice { choice: valued.choice, value: Some(opinion.chips(valued)) };
        Ok(opinion.outlook.moves.iter().take(MOVES_IN_A_HINT).map(advice).collect())
    }

    fn prices(&mut self, turns: &[Turn<Zhajinhua>]) -> Result<Vec<Option<Price<Move>>>> {
        let mut price = |turn: &Turn<Zhajinhua>| Some(self.opinion(&turn.before)?.price(turn.choice));
        Ok(turns.iter().map(|turn| if turn.is_wanted { price(turn) } else { None }).collect())
    }
}
