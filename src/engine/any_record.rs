//! A judged record whose game is chosen at run time, and the tables that are made from it.

use std::any::Any;
use std::sync::Arc;

use super::decisions::{DecisionLines, LineSink};
use super::judge::Judge;
use super::log::Form;
use super::replayed::{Moment, Replayed};
use super::review::Scope;
use super::settled::Settled;
use crate::error::Result;
use crate::record::{Close, Header, Review, Solution, Story};
use crate::rulebook::{Counters, Dealt, DoubleDummy, Event as _, GameSoFar, HandTrait, Playable, count_end};
use crate::seat::Seat;

/// A player's move, for comparing games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    /// Its place in the record's events.
    pub event: usize,
    /// The seat that the event names.
    pub seat: Seat,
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
    fn count(&self, counters: &mut Counters);
    /// The game's own cells of `--per-game`.
    fn game_cells(&self) -> Vec<String>;
    /// The cell of a column of the deal, by its place among those of `--deal-columns`. A part of a deal has none.
    fn deal_cell(&self, place: usize) -> String;
    /// The side of a seat, from 0, if the game got as far as having sides.
    fn side(&self, seat: Seat) -> Option<u8>;
    /// How the game counts for its players, if it does.
    fn settled(&self) -> Option<Settled>;
    /// What `audit --by player` counts in the hand that a seat was dealt.
    fn hand_traits(&self, seat: Seat) -> Vec<(&'static HandTrait, u32)>;
    /// The cells of `--per-event` from `event` on, for each event.
    fn event_rows(&self) -> Vec<Vec<String>>;
    #[cfg(test)]
    fn write(&self, form: Form, out: &mut Vec<u8>);
    /// Leaves out the last notes if the record would be too large to read, and returns how many.
    fn write_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64>;
    fn write_decisions(&self, lines: DecisionLines, out: &mut dyn LineSink) -> Result<()>;
    fn story(&self) -> Story;
    /// The deal, if it is sound and whole and the game has an audit.
    fn dealt(&self) -> Option<Dealt>;
    /// A hash of the deal's cards, if it is sound and whole and the game has one.
    fn deal_fingerprint(&self) -> Option<u64>;
    /// The deal as a move list has it, if it is sound and whole.
    fn deal_json(&self) -> Option<String>;
    fn copy(&self) -> Box<dyn AnyRecord>;
    /// Judges the record as far as it is legal.
    fn review(&self, judge: Judge, scope: &Scope) -> Result<Review>;
    /// Solves the position before an event.
    fn solve(&self, event: usize, judge: Judge) -> Result<Solution>;
    /// The deal, if it is sound and whole and the game has contracts.
    fn double_dummy(&self) -> Option<&dyn DoubleDummy>;
    /// The board number: the record's own, or else the one that a seeded game was dealt as.
    fn board(&self) -> Option<String>;
    /// What a seat knows of the last position, as the bot protocol has it, and its legal moves if it is due.
    fn last_view(&self, seat: Seat) -> (serde_json::Value, Vec<String>);
    /// A good move in the last position, from what its seat can see.
    fn hint(&self) -> Option<String>;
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
            if let Some(seat) = event.seat()
                && let Some(chooser) = before.chooser()
                && let Some(choice) = G::choice(event)
            {
                decisions.push(Decision { event: place + 1, seat, chooser, choice: choice.to_string() });
            }
        });
        decisions
    }

    fn count(&self, counters: &mut Counters) {
        match (&self.close, &self.game) {
            (Close::End(end), Some((deal, state))) => {
                let mut watch = G::Watch::default();
                for event in &self.events {
                    G::watch(&mut watch, event);
                }
                count_end::<G>(end, self.turns(), counters);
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

    fn deal_cell(&self, place: usize) -> String {
        let column = G::DEAL_COLUMNS
            .iter()
            .flat_map(|column| column.added_seats::<G>().map(move |seat| (column, seat)))
            .nth(place);
        self.whole_deal()
            .zip(column)
            .map(|(deal, (column, seat))| column.cell(deal, seat))
            .unwrap_or_default()
    }

    fn side(&self, seat: Seat) -> Option<u8> {
        self.game.as_ref().and_then(|(_, state)| state.side(seat))
    }

    fn settled(&self) -> Option<Settled> {
        Replayed::settled(self)
    }

    fn hand_traits(&self, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        self.whole_deal().map(|deal| G::hand_traits(deal, seat)).unwrap_or_default()
    }

    fn event_rows(&self) -> Vec<Vec<String>> {
        let mut rows: Vec<Vec<String>> = Vec::with_capacity(self.events.len() + 2);
        let mut push = |name: &str, seat: Option<Seat>, spelled: Option<String>, own: Vec<String>| {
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
            rows.push(row);
        };
        push("deal", None, None, Vec::new());
        self.walk(|Moment { event, is_move, before, .. }| {
            let spelled = if is_move { G::spell(event) } else { None };
            push(event.name(), event.seat(), spelled, before.event_cells(event));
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

    fn write_decisions(&self, lines: DecisionLines, out: &mut dyn LineSink) -> Result<()> {
        Replayed::write_decisions(self, lines, out)
    }

    fn dealt(&self) -> Option<Dealt> {
        G::dealt(self.whole_deal()?)
    }

    fn deal_fingerprint(&self) -> Option<u64> {
        G::fingerprint(self.whole_deal()?)
    }

    fn deal_json(&self) -> Option<String> {
        let deal = self.whole_deal()?;
        let mut fields = Vec::new();
        G::write_deal(deal, &mut fields);
        Some(format!("{{{}}}", String::from_utf8_lossy(&fields)))
    }

    fn copy(&self) -> Box<dyn AnyRecord> {
        Box::new(self.clone())
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn review(&self, judge: Judge, scope: &Scope) -> Result<Review> {
        Replayed::review(self, judge, scope)
    }

    fn solve(&self, event: usize, judge: Judge) -> Result<Solution> {
        Replayed::solve(self, event, judge)
    }

    fn double_dummy(&self) -> Option<&dyn DoubleDummy> {
        G::double_dummy(self.whole_deal()?)
    }

    fn board(&self) -> Option<String> {
        Replayed::board(self)
    }

    fn last_view(&self, seat: Seat) -> (serde_json::Value, Vec<String>) {
        let Some(position) = self.last_position() else { return Default::default() };
        let legal = if position.to_act() == Some(seat) { position.legal() } else { Vec::new() };
        (position.view_json(seat), legal.iter().map(ToString::to_string).collect())
    }

    fn hint(&self) -> Option<String> {
        self.last_position()?.hint().map(|choice| choice.to_string())
    }
}
