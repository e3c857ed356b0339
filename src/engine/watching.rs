//! Going through a record for the audit of the play.

use std::ops::Range;

use super::judge::judge_of_views;
use super::replayed::Replayed;
use super::review::{Played, Scope};
use crate::chance::Chance;
use crate::error::Result;
use crate::record::{Judgement, Thought, WatchedGame, WatchedMove};
use crate::rulebook::{Limits, ListedJudge, Playable, Price, Priced, Turn};
use crate::seat::Seat;

/// The judge that sees only what the seat saw, if a test needs one.
fn judge<G: Playable>() -> Option<&'static ListedJudge<G>> {
    judge_of_views::<G>().filter(|_| G::HAS_GIFTS || G::HINDSIGHT.is_some())
}

/// A weak player often misses the best move by more than the judge's error, but seldom picks one of the worse half. So
/// the rank of a move tells a gift from a slip better than its cost does.
fn poorness<Move>(price: &Price<Move>) -> f64 {
    const OUTRANKED: Range<f64> = 0.2..0.55;
    let cost = price.best_value - price.value;
    let in_errors = if cost > 0.0 { cost / price.error.unwrap_or(0.0) } else { 0.0 };
    let Some(outranked) = price.outranked else { return in_errors.min(1.0) };
    let by_rank = (outranked - OUTRANKED.start) / (OUTRANKED.end - OUTRANKED.start);
    by_rank.clamp(0.0, 1.0) * (3.0 * in_errors).min(1.0)
}

/// One for each move. `seed` gives the guesses, which must differ from game to game.
fn judgements<G: Playable>(played: &[Played<G>], seed: u64) -> Result<Vec<Option<Judgement>>> {
    let Some(judge) = judge::<G>() else { return Ok(vec![None; played.len()]) };
    let turns: Vec<Turn<G>> = played.iter().map(Played::turn).collect();
    let prices = (judge.make)(Limits { effort: G::EFFORT_OF_AUDIT, nodes: None }).prices(&turns)?;
    let priced = turns.iter().zip(&prices).filter_map(|(turn, &price)| Some(Priced { turn, price: price? }));
    let priced = Vec::from_iter(priced);
    let mut rng = Chance::new(seed, 0).for_deal();
    let mut lucks = G::HINDSIGHT.into_iter().flat_map(|hindsight| (hindsight.luck)(&priced, &mut rng));
    let mut judgements = Vec::new();
    for (turn, price) in turns.iter().zip(&prices) {
        judgements.push(price.map(|price| Judgement {
            setting: turn.before.state.setting(),
            cost: price.best_value - price.value,
            poorness: poorness(&price),
            luck: lucks.next().flatten(),
        }));
    }
    Ok(judgements)
}

impl<G: Playable> Replayed<G> {
    /// A move out of turn was no answer to the one before it, and the next is none to it.
    fn thought(&self, before: &Played<G>, played: &Played<G>) -> Option<Thought> {
        let [start, end] = [before, played].map(|played| {
            let is_in_turn = played.made.position.state.to_act() == Some(played.made.seat);
            self.time(played.made.event - 1).filter(|_| is_in_turn)
        });
        let (start, end) = (start?.0, end?.0);
        let legal_moves = played.made.position.legal().len();
        (start <= end).then_some(Thought { milliseconds: end - start, legal_moves })
    }

    /// It goes as far as the record is legal.
    pub(crate) fn watch(&self, seed: u64) -> Result<WatchedGame> {
        let played = self.decisions_in(&Scope::default()).played;
        let mut moves = Vec::new();
        for (place, judgement) in judgements(&played, seed)?.into_iter().enumerate() {
            let Played { made, choice, .. } = &played[place];
            let thought =
                place.checked_sub(1).and_then(|before| self.thought(&played[before], &played[place]));
            let choice = thought.map(|_| choice.to_string()).unwrap_or_default();
            moves.push(WatchedMove { event: made.event, chooser: made.chooser, choice, thought, judgement });
        }
        let seats = self.header.seats;
        let opponents_of = |&seat: &Seat| {
            let is_opponent = |&&other: &&Seat| {
                other != seat && self.game.as_ref().is_some_and(|(_, last)| last.are_opponents(seat, other))
            };
            seats.iter().filter(is_opponent).map(|other| 1 << other.index()).sum()
        };
        Ok(WatchedGame {
            moves,
            unit_of_luck: G::HINDSIGHT.map(|hindsight| hindsight.unit),
            unit_of_cost: judge::<G>().filter(|_| G::HAS_GIFTS).map(|judge| judge.about.worth),
            opponents: seats.iter().map(opponents_of).collect(),
        })
    }
}
