//! A record that the referee has judged, and what can be made from it.

use std::any::Any;
use std::sync::Arc;

use super::Form;
use crate::error::Result;
use crate::game::{Counters, Dealt, Event, Playable, Played, Seat};
use crate::record::{Close, Header, Story};

/// A judged record of game `G`.
#[derive(Clone, Debug)]
pub(crate) struct Replayed<G: Playable> {
    pub header: Arc<Header>,
    pub index: Option<u64>,
    pub rules: G::Rules,
    /// The deal and the last position, if the deal is sound.
    pub game: Option<(G::Deal, G)>,
    /// The events between the deal and the close, all of them right.
    pub events: Vec<G::Event>,
    /// Notes by their place in `events`, in order.
    pub notes: Vec<(usize, String)>,
    pub close: Close,
}

/// One event of a record, and the positions around it.
pub(crate) struct Moment<'a, G: Playable> {
    /// The place in [`Replayed::events`].
    pub place: usize,
    pub event: &'a G::Event,
    /// Whether it moves the game on: a decision, or an outcome that the record states.
    pub is_move: bool,
    /// The position before the move that it is or follows from.
    pub before: &'a G,
    pub after: &'a G,
}

impl<G: Playable> Replayed<G> {
    pub(super) fn note(&self, place: usize) -> Option<&str> {
        self.notes.binary_search_by_key(&place, |note| note.0).ok().map(|found| self.notes[found].1.as_str())
    }

    /// Plays the record again.
    pub(crate) fn walk(&self, mut visit: impl FnMut(Moment<G>)) {
        let Some((deal, _)) = &self.game else { return };
        let mut outcomes_due = 0;
        let mut after = G::start(&self.rules, deal, &mut |_| outcomes_due += 1);
        let mut before = after.clone();
        for (place, event) in self.events.iter().enumerate() {
            let is_move = outcomes_due == 0;
            if is_move {
                before = after.clone();
                after.apply_unchecked(*event, |_| outcomes_due += 1);
            } else {
                outcomes_due -= 1;
            }
            visit(Moment { place, event, is_move, before: &before, after: &after });
        }
    }

    /// The board number: the record's own, or else the one that a seeded game was dealt as.
    pub(crate) fn board(&self) -> Option<String> {
        let seeded =
            || self.index.filter(|_| self.header.dealing).map(|index| (u128::from(index) + 1).to_string());
        self.header.meta("board").or_else(seeded)
    }
}

/// A player's move, for comparing games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// Its place in the record's events.
    pub event: usize,
    pub chooser: Seat,
    pub choice: String,
}

/// A judged record of any game.
pub(crate) trait AnyRecord: Any + Send + Sync + std::fmt::Debug {
    fn header(&self) -> &Arc<Header>;
    fn index(&self) -> Option<u64>;
    fn close(&self) -> &Close;
    /// Whether there was a sound deal, and it was compared with its seed's.
    fn was_seed_checked(&self) -> bool;
    /// False if the deal is sound as far as it is given, but some hands or cards are not.
    fn has_whole_deal(&self) -> bool;
    /// The number of decisions.
    fn turns(&self) -> u32;
    fn decisions(&self) -> Vec<Decision>;
    /// Counts a legal or partial record.
    fn tally(&self, counters: &mut Counters);
    /// The game's own cells of `--per-game`.
    fn game_cells(&self) -> Vec<String>;
    /// The cells of `--per-event` from `event` on, for each event.
    fn event_rows(&self) -> Vec<Vec<String>>;
    #[cfg(test)]
    fn write(&self, form: Form, out: &mut Vec<u8>);
    /// Leaves out the last notes if the record would be too large to read, and returns how many.
    fn write_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64>;
    fn story(&self) -> Story;
    /// The deal, if it is sound and whole.
    fn dealt(&self) -> Option<Dealt>;
    fn copy(&self) -> Box<dyn AnyRecord>;
}

impl<G: Playable> AnyRecord for Replayed<G> {
    fn header(&self) -> &Arc<Header> {
        &self.header
    }

    fn index(&self) -> Option<u64> {
        self.index
    }

    fn close(&self) -> &Close {
        &self.close
    }

    fn was_seed_checked(&self) -> bool {
        self.header.dealing && self.game.is_some()
    }

    fn has_whole_deal(&self) -> bool {
        self.game.as_ref().is_none_or(|(deal, _)| G::is_whole(deal))
    }

    fn turns(&self) -> u32 {
        self.events.iter().filter(|event| event.is_decision()).count() as u32
    }

    fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        self.walk(|Moment { place, event, before, .. }| {
            let made = before.chooser().zip(G::choice(event));
            decisions.extend(made.map(|(chooser, choice)| Decision {
                event: place + 1,
                chooser,
                choice: choice.to_string(),
            }));
        });
        decisions
    }

    fn tally(&self, counters: &mut Counters) {
        match (&self.close, &self.game) {
            (Close::End(end), Some((deal, state))) => {
                let mut watch = G::Watch::default();
                self.events.iter().for_each(|event| G::watch(&mut watch, event));
                counters.add_end(end, self.turns(), G::SEATS.len());
                state.tally(deal, &watch, counters);
            }
            (Close::Stop(_), _) => counters.add_stop(),
            _ => {}
        }
    }

    fn game_cells(&self) -> Vec<String> {
        let mut cells = self.game.as_ref().map_or_else(Vec::new, |(_, state)| {
            G::game_cells(&Played { state, end: self.close.end(), board: self.board() })
        });
        cells.resize(G::GAME_COLUMNS.len(), String::new());
        cells
    }

    fn event_rows(&self) -> Vec<Vec<String>> {
        let mut rows: Vec<Vec<String>> = Vec::with_capacity(self.events.len() + 2);
        let mut push = |name: &str, seat: Option<Seat>, spelled: Option<String>, own: Vec<String>| {
            let player = seat.map_or("", |seat| self.header.player(seat.index()));
            let common = [name, seat.map_or("", |seat| seat.name()), player].map(str::to_owned);
            let mut row: Vec<String> = [rows.len().to_string()]
                .into_iter()
                .chain(common)
                .chain([spelled.unwrap_or_default()])
                .chain(own)
                .collect();
            row.resize(5 + G::EVENT_COLUMNS.len(), String::new());
            rows.push(row);
        };
        push("deal", None, None, Vec::new());
        self.walk(|Moment { event, is_move, before, .. }| {
            push(event.name(), event.seat(), G::spell(event).filter(|_| is_move), before.event_cells(event));
        });
        match &self.close {
            Close::End(_) => push("end", None, None, Vec::new()),
            Close::Stop(stop) => push("stop", stop.seat, None, Vec::new()),
            Close::Fault(_) => {}
        }
        rows
    }

    fn write_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64> {
        self.write_line_within_limit(form, out)
    }

    #[cfg(test)]
    fn write(&self, form: Form, out: &mut Vec<u8>) {
        self.write_line(form, out);
    }

    fn dealt(&self) -> Option<Dealt> {
        let (deal, _) = self.game.as_ref()?;
        G::is_whole(deal).then(|| G::dealt(deal))
    }

    fn copy(&self) -> Box<dyn AnyRecord> {
        Box::new(self.clone())
    }

    fn story(&self) -> Story {
        self.tell()
    }
}
