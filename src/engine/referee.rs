//! The one referee. Event logs, move lists and bridge files all go through it, and live games through its [`judge`].

use std::sync::Arc;

use super::replayed::Replayed;
use crate::record::{Close, Fault, Header, Stop};
use crate::rulebook::{Checked, End, Event, Playable, RuleName, Violation};
use crate::words::joined;

/// Judges one record, a part at a time. After the first fault it ignores what it is given.
#[derive(Clone, Debug)]
pub(crate) struct Referee<G: Playable> {
    header: Arc<Header>,
    index: Option<u64>,
    rules: G::Rules,
    /// The deal and the position, once there is a sound deal.
    game: Option<(G::Deal, G)>,
    /// The position before the latest decision, from which its outcomes are told.
    before: Option<G>,
    /// The accepted events, then the outcomes that are due.
    events: Vec<G::Event>,
    accepted: usize,
    notes: Vec<(usize, String)>,
    close: Option<Close>,
    /// Where a fault is reported in a move list. Otherwise events are counted.
    pub(super) move_number: Option<i64>,
}

impl<G: Playable> Referee<G> {
    pub(crate) fn new(header: Arc<Header>, rules: G::Rules, index: Option<u64>) -> Self {
        Self {
            header,
            index,
            rules,
            game: None,
            before: None,
            events: Vec::with_capacity(128),
            accepted: 0,
            notes: Vec::new(),
            close: None,
            move_number: None,
        }
    }

    /// The position, while the record is open and has a deal.
    pub(crate) fn state(&self) -> Option<&G> {
        match (&self.game, &self.close) {
            (Some((_, state)), None) => Some(state),
            _ => None,
        }
    }

    pub(crate) fn deal(&mut self, deal: Checked<G::Deal>) {
        if self.game.is_some() || self.close.is_some() {
            return self.unexpected("deal");
        }
        let deal = match deal {
            Ok(deal) => deal,
            Err(violation) => return self.refuse(violation),
        };
        if self.header.dealing
            && let Some(seed) = self.header.seed
            && let Some(index) = self.index
            && !G::same_deal(&deal, &G::seeded_deal(&self.rules, seed, index))
        {
            let message = format!("the deal is not the one that seed {seed} gives for game {index}");
            self.refuse(Violation::new(RuleName::SEED_MISMATCH, message));
        }
        let state = G::start(&self.rules, &deal, &mut |outcome| self.events.push(outcome));
        self.game = Some((deal, state));
    }

    /// Judges a decision or an outcome.
    pub(crate) fn event(&mut self, event: &G::Event, note: Option<String>) {
        let Some(state) = self.state() else { return self.unexpected(event.name()) };
        match self.events.get(self.accepted) {
            Some(due) if due == event => self.accepted += 1,
            Some(due) if due.name() == event.name() => {
                let teller = self.before.as_ref().unwrap_or(state);
                self.differ(&teller.tell(event), &teller.tell(due));
            }
            Some(_) => self.unexpected(event.name()),
            None => match judge(state, event) {
                Ok(checked) => self.accept(checked, note),
                Err(violation) => self.refuse_move(violation, G::spell(event)),
            },
        }
    }

    /// Applies an event that is known to be legal, while no outcome is due.
    fn accept(&mut self, checked: G::Event, note: Option<String>) {
        let Some((_, state)) = &mut self.game else { return };
        if let Some(note) = note {
            self.notes.push((self.accepted, note));
        }
        self.before = Some(state.clone());
        self.events.push(checked);
        self.accepted += 1;
        state.apply_unchecked(checked, |outcome| self.events.push(outcome));
    }

    /// Accepts the outcomes that are due, for a record that leaves them out.
    pub(crate) fn settle(&mut self) {
        if self.close.is_none() {
            self.accepted = self.events.len();
        }
    }

    /// The end that the rules give, if it is what must come next.
    pub(crate) fn due_end(&self) -> Option<End> {
        self.state().filter(|_| self.accepted == self.events.len())?.end()
    }

    pub(crate) fn end(&mut self, logged: End) {
        let scores = |end: End| {
            joined(self.header.seats.iter().map(|seat| format!("{seat} {}", end.scores[seat.index()])), ", ")
        };
        let with_reason = |end: End| format!("{}: {}", G::REASONS[end.reason], scores(end));
        match self.due_end() {
            Some(due) if due == logged => self.close = Some(Close::End(due)),
            Some(due) if due.reason == logged.reason => {
                let message =
                    format!("the scores are {}, but the rules give {}", scores(logged), scores(due));
                self.refuse(Violation::new(RuleName::WRONG_OUTCOME, message));
            }
            Some(due) => self.differ(&with_reason(logged), &with_reason(due)),
            None => self.unexpected("end"),
        }
    }

    pub(crate) fn stop(&mut self, stop: Stop) {
        match self.state() {
            Some(_) => self.close = Some(Close::Stop(stop)),
            None => self.unexpected("stop"),
        }
    }

    /// Reports a fault at the next event.
    pub(crate) fn refuse(&mut self, violation: Violation) {
        self.refuse_move(violation, None);
    }

    fn refuse_move(&mut self, violation: Violation, attempt: Option<String>) {
        if self.close.as_ref().and_then(Close::fault).is_none() {
            self.close = Some(Close::Fault(self.fault(violation, attempt)));
        }
    }

    fn fault(&self, Violation { rule, message }: Violation, attempt: Option<String>) -> Fault {
        let deals = usize::from(self.game.is_some());
        let closes = usize::from(self.close.is_some());
        let counted = deals + self.accepted + closes;
        Fault { rule, event: self.move_number.unwrap_or(counted as i64), message, attempt }
    }

    fn differ(&mut self, logged: &str, due: &str) {
        let message = format!("the record says \"{logged}\", but the rules give \"{due}\"");
        self.refuse(Violation::new(RuleName::WRONG_OUTCOME, message));
    }

    fn unexpected(&mut self, name: &str) {
        let message = match &self.close {
            Some(Close::Fault(_)) => return,
            Some(Close::Stop(_)) => format!("`{name}` comes after the `stop`"),
            Some(Close::End(_)) => format!("`{name}` comes after the `end`"),
            None => format!("`{name}` comes where {} is due", self.awaited()),
        };
        self.refuse(Violation::new(RuleName::UNEXPECTED_EVENT, message));
    }

    fn awaited(&self) -> String {
        match (self.state(), self.events.get(self.accepted)) {
            (None, _) => "the `deal`".to_owned(),
            (Some(state), Some(due)) => {
                format!("`{}` ({})", due.name(), self.before.as_ref().unwrap_or(state).tell(due))
            }
            (Some(state), None) if state.to_act().is_none() => "the `end`".to_owned(),
            (Some(state), None) => state.awaited(),
        }
    }

    pub(crate) fn finish(mut self) -> Replayed<G> {
        let close = self.close.take().unwrap_or_else(|| {
            let message = format!("the record runs out where {} is due", self.awaited());
            Close::Fault(self.fault(Violation::new(RuleName::TRUNCATED, message), None))
        });
        self.events.truncate(self.accepted);
        let Self { header, index, rules, game, events, notes, .. } = self;
        Replayed { header, index, rules, game, events, notes, close }
    }
}

/// Checks an event while no outcome is due, and says in words why not if it is refused.
pub(super) fn judge<G: Playable>(state: &G, event: &G::Event) -> Checked<G::Event> {
    let Some(to_act) = state.to_act() else {
        return Err(Violation::new(
            RuleName::UNEXPECTED_EVENT,
            format!("`{}` comes when the game is over", event.name()),
        ));
    };
    state.check(event).map_err(|rule| {
        let message = match rule {
            RuleName::UNEXPECTED_EVENT => {
                format!("`{}` comes where {} is due", event.name(), state.awaited())
            }
            RuleName::OUT_OF_TURN => format!("{}, but it is {}'s turn", state.tell(event), to_act.word()),
            _ => state.explain(event, rule),
        };
        Violation::new(rule, message)
    })
}
