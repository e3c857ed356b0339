//! Luck in both bridges: a card that is not the judge's takes more tricks in the real deal than the judge expected.

use super::solver::TrickGame;
use crate::games::tricks::double_dummy::with_solver;
use crate::rulebook::{Hindsight, Luck, Priced, Worth};

/// The share of a cost that is believed. The judges claim up to a quarter too much.
const TRUST: f64 = 0.75;
/// The share of every gain or loss that is allowed for what people learn from their systems and signals.
const ALLOWANCE: f64 = 0.3;
const TRICKS_IN_FULL_EVIDENCE: f64 = 2.0;

pub(crate) const fn trick_hindsight<G: TrickGame>() -> Hindsight<G> {
    Hindsight { unit: Worth::Tricks, luck: |decisions, _| decisions.iter().map(luck_of).collect() }
}

fn luck_of<G: TrickGame>(Priced { turn, price }: &Priced<G>) -> Option<Luck> {
    let tricks = turn.before.state.play().filter(|_| price.best != turn.choice)?;
    let (made, best) = (G::card_of(turn.choice)?, G::card_of(price.best)?);
    let lead = with_solver(&tricks.hands, |solver| {
        let with_made = solver.total_with(tricks, made, None);
        f64::from(with_made) - f64::from(solver.total_with(tricks, best, Some(with_made)))
    });
    let cost = price.best_value - price.value;
    let evidence = lead + cost.min(TRUST * cost) - ALLOWANCE * lead.abs();
    (lead != 0.0 || cost != 0.0)
        .then_some(Luck { gain: lead + cost, evidence: [evidence / TRICKS_IN_FULL_EVIDENCE, 0.0] })
}
