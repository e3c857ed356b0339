//! What a record of any game adds to summaries, tables and ratings.

use crate::engine::replayed::{Moment, Replayed};
use crate::engine::settled::Settled;
use crate::record::Close;
use crate::rulebook::{Counters, Event as _, GameSoFar, Playable, count_end};
use crate::seat::Seat;

/// The numbers and cells that are made from a record.
pub(crate) trait RecordFigures {
    /// Counts a legal or partial record.
    fn count(&self, counters: &mut Counters);
    /// The game's own cells of `--per-game`.
    fn game_cells(&self) -> Vec<String>;
    /// The cells of `--per-event` from `event` on, for each event.
    fn event_rows(&self) -> Vec<Vec<String>>;
    /// The side of a seat, from 0, if the game got as far as having sides.
    fn side(&self, seat: Seat) -> Option<u8>;
    /// How the game counts for its players, if it does.
    fn settled(&self) -> Option<Settled>;
}

impl<G: Playable> RecordFigures for Replayed<G> {
    fn count(&self, counters: &mut Counters) {
        match (&self.close, &self.game) {
            (Close::End(end), Some((deal, state))) => {
                let mut watch = G::Watch::default();
                for event in &self.events {
                    G::watch(&mut watch, event);
                }
                count_end::<G>(end, Replayed::turns(self), counters);
                state.count(deal, &watch, counters);
            }
            (Close::Stop(_), _) => counters.add_stop(),
            _ => {}
        }
    }

    fn game_cells(&self) -> Vec<String> {
        let mut cells = match &self.game {
            Some((_, state)) => {
                G::game_cells(&GameSoFar { state, end: self.close.end(), board: self.board() })
            }
            None => Vec::new(),
        };
        cells.resize(G::GAME_COLUMNS.len(), String::new());
        cells
    }

    fn event_rows(&self) -> Vec<Vec<String>> {
        let mut rows: Vec<Vec<String>> = Vec::with_capacity(self.events.len() + 2);
        let mut push = |name: &str,
                        seat: Option<Seat>,
                        spelled: Option<String>,
                        own: Vec<String>,
                        times: [Option<i64>; 2]| {
            let mut row = vec![
                rows.len().to_string(),
                name.to_owned(),
                seat.map_or("", Seat::name).to_owned(),
                seat.map_or("", |seat| self.header.player(seat.index())).to_owned(),
                spelled.unwrap_or_default(),
            ];
            let width = row.len() + G::EVENT_COLUMNS.len();
            row.extend(own);
            row.resize(width, String::new());
            row.extend(times.map(|time| time.map(|time| time.to_string()).unwrap_or_default()));
            rows.push(row);
        };
        push("deal", None, None, Vec::new(), [None; 2]);
        let mut time_before = None;
        self.walk(|Moment { place, event, is_move, before, .. }| {
            let spelled = if is_move { G::spell(event) } else { None };
            let time = self.time(place).map(|time| time.0);
            let thinking = time.zip(time_before).map(|(time, before)| time - before);
            push(event.name(), event.seat(), spelled, before.event_cells(event), [time, thinking]);
            time_before = if event.is_decision() { time } else { time_before };
        });
        match &self.close {
            Close::End(_) => push("end", None, None, Vec::new(), [None; 2]),
            Close::Stop(stop) => push("stop", stop.seat, None, Vec::new(), [None; 2]),
            Close::Fault(_) => {}
        }
        rows
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        self.game.as_ref().and_then(|(_, state)| state.side(seat))
    }

    fn settled(&self) -> Option<Settled> {
        Replayed::settled(self)
    }
}
