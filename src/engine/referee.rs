//! The one referee. Event logs, move lists and bridge files all go through it, and live games through its [`judge`].

use std::sync::Arc;

use super::replayed::{Moment, Replayed, walk};
use crate::json::Children;
use crate::record::{Close, Fault, Header, Stop, Time};
use crate::rulebook::{Checked, End, Event, Playable, RuleName, Violation};
use crate::seat::Seat;
use crate::words::joined;

/// Judges one record, a part at a time. After the first fault it ignores what it is given.
#[derive(Clone, Debug)]
pub(crate) struct Referee<G: Playable> {
    header: Arc<Header>,
    index: Option<u64>,
    rules: G::Rules,
    /// The deal and the position, once there is a sound deal.
    game: Option<(G::Deal, G)>,
    /// The accepted events, then the outcomes that are due.
    events: Vec<G::Event>,
    accepted: usize,
    notes: Vec<(usize, String)>,
    times: Vec<(usize, Time)>,
    close: Option<Close>,
    /// Where a fault is reported in a move list. Otherwise events are counted.
    move_number: Option<i64>,
}

impl<G: Playable> Referee<G> {
    pub(crate) fn new(header: Arc<Header>, rules: G::Rules, index: Option<u64>) -> Self {
        Self::with_room(header, rules, index, 128)
    }

    pub(super) fn with_room(header: Arc<Header>, rules: G::Rules, index: Option<u64>, events: usize) -> Self {
        Self {
            header,
            index,
            rules,
            game: None,
            events: Vec::with_capacity(events),
            accepted: 0,
            notes: Vec::new(),
            times: Vec::new(),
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

    /// Takes the deal of a move list.
    pub(super) fn start_list(&mut self, deal: Checked<G::Deal>) {
        self.move_number = Some(-1);
        self.deal(deal);
        self.settle();
        self.move_number = Some(0);
    }

    /// Judges an entry of a move list, while no outcome is due. Without a seat, it is the move of whoever is due.
    #[inline(always)]
    pub(super) fn listed_move(
        &mut self,
        listed: G::Listed,
        seat: Option<Seat>,
        note: Option<String>,
        time: Option<Time>,
    ) {
        if let Some(state) = self.state() {
            let seat = seat.or(state.to_act()).unwrap_or(G::SEATS[0]);
            self.event(&state.listed_event(listed, seat), note, time);
        }
        self.move_number = self.move_number.map(|number| number + 1);
    }

    /// Takes the next entries of a move list as long as they are short and legal, and counts them.
    /// It is the quick way for [`Self::listed_move`] and [`Self::settle`].
    #[inline(always)]
    pub(super) fn short_moves(&mut self, entries: &mut Children) -> usize {
        let (Some((_, state)), None) = (&mut self.game, &self.close) else { return 0 };
        let events = &mut self.events;
        let count = entries.pass_shorts(
            #[inline(always)]
            |bytes| {
                state.play_short_move(
                    bytes,
                    #[inline(always)]
                    |event| events.push(event),
                )
            },
        );
        self.move_number = self.move_number.map(|number| number + count as i64);
        self.settle();
        count
    }

    /// Whether an outcome of this one's type is due.
    pub(super) fn awaits(&self, outcome: Option<G::Event>) -> bool {
        outcome.zip(self.events.get(self.accepted)).is_some_and(|(one, due)| one.name() == due.name())
    }

    /// Judges a decision or an outcome.
    #[inline(always)]
    pub(crate) fn event(&mut self, event: &G::Event, note: Option<String>, time: Option<Time>) {
        let Some(state) = self.state() else { return self.unexpected(event.name()) };
        match self.events.get(self.accepted) {
            Some(due) if due == event => self.accepted += 1,
            Some(&due) => self.refuse_outcome(*event, due),
            None if state.to_act().is_none() => self.refuse_decision(*event),
            // The cold paths get copies and no `Result`, so that the event can stay in registers.
            None => match state.check(event) {
                Ok(checked) => self.accept(checked, note, time),
                Err(_) => self.refuse_decision(*event),
            },
        }
    }

    #[cold]
    fn refuse_decision(&mut self, event: G::Event) {
        if let Some(Err(violation)) = self.state().map(|state| judge(state, &event)) {
            self.refuse_move(violation, G::spell(&event));
        }
    }

    #[cold]
    fn refuse_outcome(&mut self, logged: G::Event, due: G::Event) {
        if logged.name() == due.name() {
            self.differ(&self.tell_outcome(&logged), &self.tell_outcome(&due));
        } else {
            self.unexpected(logged.name());
        }
    }

    /// Applies an event that is known to be legal, while no outcome is due.
    #[inline(always)]
    fn accept(&mut self, checked: G::Event, note: Option<String>, time: Option<Time>) {
        let Some((_, state)) = &mut self.game else { return };
        if let Some(note) = note {
            self.notes.push((self.accepted, note));
        }
        if let Some(time) = time {
            self.times.reserve(self.events.capacity() - self.accepted);
            self.times.push((self.accepted, time));
        }
        self.events.push(checked);
        self.accepted += 1;
        state.apply_unchecked(
            checked,
            #[inline(always)]
            |outcome| self.events.push(outcome),
        );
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

    #[cold]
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

    #[cold]
    fn unexpected(&mut self, name: &str) {
        let message = match &self.close {
            Some(Close::Fault(_)) => return,
            Some(Close::Stop(_)) => format!("`{name}` comes after the `stop`"),
            Some(Close::End(_)) => format!("`{name}` comes after the `end`"),
            None => format!("`{name}` comes where {} is due", self.awaited()),
        };
        self.refuse(Violation::new(RuleName::UNEXPECTED_EVENT, message));
    }

    /// An outcome is told from the position before the latest decision. Only a fault needs that, so it is played again.
    #[cold]
    fn tell_outcome(&self, outcome: &G::Event) -> String {
        let Some((deal, _)) = &self.game else { return String::new() };
        let mut sentence = String::new();
        walk(&self.rules, deal, &self.events, |moment: Moment<G>| {
            if moment.place == self.accepted {
                sentence = moment.before.tell(outcome);
            }
        });
        sentence
    }

    fn awaited(&self) -> String {
        match (self.state(), self.events.get(self.accepted)) {
            (None, _) => "the `deal`".to_owned(),
            (Some(_), Some(due)) => format!("`{}` ({})", due.name(), self.tell_outcome(due)),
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
        let Self { header, index, rules, game, events, notes, times, .. } = self;
        Replayed { header, index, rules, game, events, notes, times, close }
    }
}

/// Checks an event while no outcome is due, and says in words why not if it is refused.
pub(super) fn judge<G: Playable>(state: &G, event: &G::Event) -> Checked<G::Event> {
    let checked = if state.to_act().is_some() { state.check(event) } else { Err(RuleName::UNEXPECTED_EVENT) };
    checked.map_err(|rule| explain(state, event, rule))
}

#[cold]
fn explain<G: Playable>(state: &G, event: &G::Event, rule: RuleName) -> Violation {
    let message = match (state.to_act(), rule) {
        (None, _) => format!("`{}` comes when the game is over", event.name()),
        (_, RuleName::UNEXPECTED_EVENT) => {
            format!("`{}` comes where {} is due", event.name(), state.awaited())
        }
        (Some(due), RuleName::OUT_OF_TURN) => {
            format!("{}, but it is {}'s turn", state.tell(event), due.word())
        }
        _ => state.explain(event, rule),
    };
    Violation::new(rule, message)
}
