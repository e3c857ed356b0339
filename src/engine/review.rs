//! Having a judge go through a record.

use super::judge::Judge;
use super::position::Position;
use super::replayed::Replayed;
use crate::error::{Error, Result, fail};
use crate::record::{Context, GraphStep, JudgeName, Review, ReviewedMove, Solution};
use crate::rulebook::{About, Claim, Event as _, Playable, Price, Turn};
use crate::seat::Seat;

/// Which decisions to judge, and how fully.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// The seats that the events must name. If there are none, any will do.
    pub seats: Vec<Seat>,
    /// Likewise the names of those who chose.
    pub players: Vec<String>,
    /// Whether to value every legal move, and not only the best.
    pub has_alternatives: bool,
}

impl Scope {
    fn includes(&self, seat: Seat, player: &str) -> bool {
        let has_seat = self.seats.is_empty() || self.seats.contains(&seat);
        let has_player = self.players.is_empty() || self.players.iter().any(|name| is_called(player, name));
        has_seat && has_player
    }
}

/// Whether a typed name means this player. `greedy` means `greedy@1` too.
pub(crate) fn is_called(player: &str, typed: &str) -> bool {
    let typed = typed.trim();
    let without_revision = player.rsplit_once('@').filter(|(_, revision)| revision.parse::<u32>().is_ok());
    player == typed || without_revision.is_some_and(|(name, _)| name == typed)
}

/// A decision of a record, and the position in which it was made.
struct Made<G: Playable> {
    event: usize,
    step: usize,
    seat: Seat,
    chooser: Seat,
    position: Position<G>,
}

impl<G: Playable> Made<G> {
    fn row(&self, choice: String, price: Option<Price<String>>, judge: JudgeName) -> ReviewedMove {
        let state = &self.position.state;
        let on_graph = |value: f64| match judge {
            JudgeName::Solver => state.on_graph(self.chooser, value),
            // Each seat knows other things, so their estimates do not make one line.
            JudgeName::Search => (self.chooser.word(), value),
        };
        let graph_step = |price: &Price<String>| {
            let (line, before) = on_graph(price.best_value);
            GraphStep { line, before, after: on_graph(price.value).1 }
        };
        let context = Context {
            step: self.step,
            role: state.role(self.chooser),
            stage: state.stage(),
            on_graph: price.as_ref().map(graph_step),
            alternatives: Vec::new(),
        };
        ReviewedMove {
            event: self.event,
            seat: self.seat,
            chooser: self.chooser,
            choice,
            value: price.as_ref().map(|price| price.value),
            best_value: price.as_ref().map(|price| price.best_value),
            error: price.as_ref().and_then(|price| price.error),
            best: price.map(|price| price.best),
            is_claim: false,
            judge,
            context,
        }
    }

    /// A claim is about where the cards really lie, so the solver judges it in any review.
    fn claim_row(&self, claim: &Claim, judge: Judge) -> Result<ReviewedMove> {
        let best_value = judge.new_solver()?.value(&self.position.state, claim.seat);
        let price =
            best_value.map(|best_value| Price::exact(claim.value, (claim.spell)(best_value), best_value));
        Ok(ReviewedMove { is_claim: true, ..self.row((claim.spell)(claim.value), price, JudgeName::Solver) })
    }
}

/// The decisions of a record.
struct Decisions<G: Playable> {
    made: Vec<Made<G>>,
    /// One for each of `made`.
    turns: Vec<Turn<G>>,
    claim: Option<(Made<G>, Claim)>,
}

impl<G: Playable> Replayed<G> {
    fn decisions_in(&self, scope: &Scope) -> Decisions<G> {
        let mut found = Decisions { made: Vec::new(), turns: Vec::new(), claim: None };
        let Some(deal) = self.whole_deal() else { return found };
        let mut position = Position::start(&self.rules, deal, |_| {});
        let mut step = 0;
        self.walk(|moment| {
            if !moment.is_move {
                return;
            }
            step += 1;
            let made = |seat, chooser| Made {
                event: moment.place + 1,
                step,
                seat,
                chooser,
                position: position.clone(),
            };
            let is_in_scope =
                |seat: Seat, chooser: Seat| scope.includes(seat, self.header.player(chooser.index()));
            if let Some(claim) = moment.before.claim(moment.event) {
                found.claim =
                    is_in_scope(claim.seat, claim.seat).then(|| (made(claim.seat, claim.seat), claim));
            } else if let Some(seat) = moment.event.seat()
                && let Some(chooser) = moment.before.chooser()
                && let Some(choice) = G::choice(moment.event)
            {
                let has_choice = moment.before.is_reviewed() && position.legal().len() > 1;
                let is_wanted = has_choice && is_in_scope(seat, chooser);
                found.turns.push(Turn { before: moment.before.clone(), choice, is_wanted });
                found.made.push(made(seat, chooser));
            }
            position.apply(*moment.event, |_| {});
        });
        found
    }

    /// Judges the record as far as it is legal.
    pub(crate) fn review(&self, judge: Judge, scope: &Scope) -> Result<Review> {
        let name = judge.name_for(About::of::<G>())?;
        let Decisions { made, turns, claim } = self.decisions_in(scope);
        let estimate = |(made, turn): (&Made<G>, &Turn<G>)| {
            let estimator = judge.estimator(&made.position).filter(|_| turn.is_wanted)?;
            Some(estimator.price(turn.choice, &made.position.legal()))
        };
        let prices = match name {
            JudgeName::Solver => judge.new_solver()?.prices(&turns),
            JudgeName::Search => made.iter().zip(&turns).map(estimate).collect(),
        };
        let mut moves = Vec::new();
        for ((made, turn), price) in made.iter().zip(&turns).zip(prices) {
            if !turn.is_wanted {
                continue;
            }
            let spelled = price.map(|Price { value, best, best_value, error }| Price {
                value,
                best: best.to_string(),
                best_value,
                error,
            });
            let mut row = made.row(turn.choice.to_string(), spelled, name);
            if scope.has_alternatives && price.is_some() {
                let values = made.position.values(judge)?;
                row.context.alternatives =
                    values.into_iter().map(|(choice, value)| (choice.to_string(), value)).collect();
            }
            moves.push(row);
        }
        if let Some((made, claim)) = claim {
            moves.push(made.claim_row(&claim, judge)?);
        }
        let goal = self.game.as_ref().and_then(|(_, state)| state.goal());
        Ok(Review { judge: name, moves, goal, is_whole: scope.seats.is_empty() && scope.players.is_empty() })
    }

    /// Solves the position before an event.
    pub(super) fn solve(&self, event: usize, judge: Judge) -> Result<Solution> {
        let position = self.position_before(event).map_err(|error: Error| error.at("--at"))?;
        let mut is_decision = true;
        self.walk(|moment| is_decision &= moment.is_move || moment.place + 1 != event);
        if !is_decision {
            let name = self.events[event - 1].name();
            fail!(
                "--at: event {event} is a `{name}`, which follows from the rules; `stats --per-event` lists the moves"
            );
        }
        judge.solve(&position.state, self.scene(&position.state, event - 1))
    }
}
