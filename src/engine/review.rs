//! Having a judge go through a record.

use super::judge::Judge;
use super::position::Position;
use super::replayed::Replayed;
use crate::error::{Error, Part, Result};
use crate::record::{Context, GraphStep, Review, ReviewedMove, Solution};
use crate::rulebook::{AboutJudge, Claim, Event as _, Limits, Playable, Price, Sight, Turn};
use crate::seat::Seat;
use crate::words::list;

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
    fn names(&self) -> Vec<String> {
        let seats = list(self.seats.iter().map(|seat| seat.word()), "or");
        match (seats.is_empty(), self.players.is_empty()) {
            (_, true) => self.seats.iter().map(|seat| seat.word().to_owned()).collect(),
            (true, false) => self.players.clone(),
            (false, false) => self.players.iter().map(|player| format!("{player} as {seats}")).collect(),
        }
    }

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
pub(super) struct Made<G: Playable> {
    pub(super) event: usize,
    step: usize,
    pub(super) seat: Seat,
    pub(super) chooser: Seat,
    pub(super) position: Position<G>,
}

impl<G: Playable> Made<G> {
    fn row(&self, choice: String, price: Option<Price<String>>, judge: AboutJudge) -> ReviewedMove {
        let state = &self.position.state;
        let on_graph = |value: f64| match judge.sight {
            Sight::EveryCard => state.on_graph(self.chooser, value),
            // Each seat knows other things, so their estimates do not make one line.
            Sight::OneSeat => (self.chooser.word(), value),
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
            win: price.as_ref().and_then(|price| price.win),
            best_win: price.as_ref().and_then(|price| price.best_win),
            best: price.map(|price| price.best),
            is_claim: false,
            judge,
            context,
        }
    }

    fn claim_row(&self, claim: &Claim<G>) -> ReviewedMove {
        let best_value = (claim.best_value)(&self.position.state, claim.seat);
        let price = Price::exact(claim.value, (claim.spell)(best_value), best_value);
        ReviewedMove { is_claim: true, ..self.row((claim.spell)(claim.value), Some(price), claim.judge) }
    }
}

/// A move of a record, and whether the review has a row for it.
pub(super) struct Played<G: Playable> {
    pub(super) made: Made<G>,
    pub(super) choice: G::Move,
    is_wanted: bool,
}

impl<G: Playable> Played<G> {
    pub(super) fn turn(&self) -> Turn<'_, G> {
        Turn { before: self.made.position.situation(), choice: self.choice, is_wanted: self.is_wanted }
    }
}

/// The decisions of a record.
pub(super) struct Decisions<G: Playable> {
    pub(super) played: Vec<Played<G>>,
    claim: Option<(Made<G>, Claim<G>)>,
}

impl<G: Playable> Replayed<G> {
    pub(super) fn decisions_in(&self, scope: &Scope) -> Decisions<G> {
        let mut found = Decisions { played: Vec::new(), claim: None };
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
                let has_choice =
                    moment.before.is_reviewed() && !moment.is_out_of_turn() && position.legal().len() > 1;
                let is_wanted = has_choice && is_in_scope(seat, chooser);
                found.played.push(Played { made: made(seat, chooser), choice, is_wanted });
            }
            position.apply(*moment.event, |_| {});
        });
        found
    }

    /// Judges the record as far as it is legal.
    pub(crate) fn review(&self, judge: Judge, scope: &Scope) -> Result<Review> {
        let (about, mut evaluator) = judge.evaluator::<G>()?;
        let Decisions { played, claim } = self.decisions_in(scope);
        let turns: Vec<Turn<G>> = played.iter().map(Played::turn).collect();
        let mut moves = Vec::new();
        for (Played { made, choice, is_wanted }, price) in played.iter().zip(evaluator.prices(&turns)?) {
            if !is_wanted {
                continue;
            }
            let mut row = made.row(choice.to_string(), price.map(Price::spelled), about);
            if scope.has_alternatives && price.is_some() {
                let values = made.position.values(judge)?;
                row.context.alternatives =
                    values.into_iter().map(|(choice, value)| (choice.to_string(), value)).collect();
            }
            moves.push(row);
        }
        if let Some((made, claim)) = claim {
            moves.push(made.claim_row(&claim));
        }
        let goal = self.game.as_ref().and_then(|(_, state)| state.goal());
        Ok(Review { judge: about, moves, goal, only_of: scope.names() })
    }

    /// Solves the position before an event.
    pub(super) fn solve(&self, event: usize, limits: Limits) -> Result<Solution> {
        let position = self.position_before(event).map_err(|error| error.in_part(Part::Event))?;
        let mut is_decision = true;
        self.walk(|moment| is_decision &= moment.is_move || moment.place + 1 != event);
        if !is_decision {
            let name = self.events[event - 1].name();
            let cause = format!("event {event} is a `{name}`, which follows from the rules and is no move");
            return Err(Error::new(cause).in_part(Part::Event));
        }
        let scene = self.scene(&position.state, event - 1);
        position.solve(limits, scene)
    }
}
