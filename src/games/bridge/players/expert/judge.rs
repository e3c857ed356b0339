//! The judge `expert`, which is the network alone. It counts only tricks.

use super::mind::{Mind, USUAL_EFFORT};
use super::outlook::{TRICK, Valued, equal_of};
use crate::error::Result;
use crate::games::bridge::state::{Bridge, Card};
use crate::rulebook::{Advice, Evaluator, Price, Situation, Turn};
use crate::thinking::{MOVES_IN_A_HINT, Purpose};

/// The error of a cost, in tricks. It was measured against the real cards.
const DOUBT: f64 = 0.06;
/// The network reads every card as a sign, and so overrates the gaps between cards at a table of strangers. This share of
/// a gap shows in the real cards.
const TRUST: f64 = 0.63;

pub(super) struct ExpertJudge(pub Mind);

/// The tricks after one of `cards`.
fn tricks(valued: &Valued, cards: &[Valued]) -> f64 {
    let most = cards.iter().map(|other| other.outlook.tricks).fold(valued.outlook.tricks, i32::max);
    (f64::from(most) - TRUST * f64::from(most - valued.outlook.tricks)) / f64::from(TRICK)
}

impl ExpertJudge {
    fn price(&mut self, turn: &Turn<Bridge>) -> Option<Price<Card>> {
        let cards = self.0.values(&turn.before.view().filter(|_| turn.is_wanted)?);
        let made = &cards[equal_of(cards, turn.choice.0)];
        let best = cards.iter().rev().max_by_key(|valued| valued.outlook.tricks)?;
        let cost = tricks(best, cards) - tricks(made, cards);
        let (choice, error) =
            if cost > 0.0 { (Card(best.card), DOUBT.hypot(cost / 6.0)) } else { (turn.choice, 0.0) };
        Some(Price { error: Some(error), ..Price::exact(tricks(made, cards), choice, tricks(best, cards)) })
    }
}

impl Evaluator<Bridge> for ExpertJudge {
    fn values(&mut self, situation: &Situation<Bridge>) -> Result<Vec<Option<f64>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let cards = self.0.values(&view);
        Ok(view
            .masked
            .tricks
            .playable()
            .iter()
            .map(|card| Some(tricks(&cards[equal_of(cards, card)], cards)))
            .collect())
    }

    /// The player's own ranking.
    fn advice(&mut self, situation: &Situation<Bridge>) -> Result<Vec<Advice<Card>>> {
        let Some(view) = situation.view() else { return Ok(Vec::new()) };
        let ranking = self.0.ranking(&view, USUAL_EFFORT, &mut Purpose::Picking.rng(&view));
        let advice =
            |valued: &Valued| Advice { choice: Card(valued.card), value: Some(tricks(valued, &ranking)) };
        Ok(ranking.iter().take(MOVES_IN_A_HINT).map(advice).collect())
    }

    fn prices(&mut self, turns: &[Turn<Bridge>]) -> Result<Vec<Option<Price<Card>>>> {
        Ok(turns.iter().map(|turn| self.price(turn)).collect())
    }
}
