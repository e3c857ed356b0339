//! A record as the rows of `stats --per-event`.

use super::replayed::{Moment, Replayed};
use crate::json::Out;
use crate::record::Close;
use crate::rulebook::{Escape, Event as _, PlainCells, Playable};
use crate::seat::Seat;

/// What surrounds the cells from `event` to `think_ms`, and is the same for all of a record.
#[derive(Clone, Copy)]
pub(crate) struct RowFrame<'a> {
    /// Cells, each followed by a comma.
    pub start: &'a [u8],
    /// Cells, each after a comma, and the end of the line.
    pub end: &'a [u8],
    pub escape: Escape,
}

struct EventRows<'a> {
    frame: RowFrame<'a>,
    /// The cells `seat` and `player` of each seat, between commas.
    seats: Vec<Vec<u8>>,
    out: &'a mut Vec<u8>,
}

impl EventRows<'_> {
    /// Writes a row up to its cell `move`.
    #[inline(always)]
    fn open(&mut self, number: usize, name: &str, seat: Option<Seat>) {
        self.out.bytes(self.frame.start);
        self.out.number(number as i64);
        self.out.letter(b',');
        self.out.text(name);
        match seat.and_then(|seat| self.seats.get(seat.index())) {
            Some(cells) => self.out.bytes(cells),
            None => self.out.text(",,,"),
        }
    }

    /// Writes the rest, after some empty cells.
    #[inline(always)]
    fn close(&mut self, empty_cells: usize, times: [Option<i64>; 2]) {
        for _ in 0..empty_cells {
            self.out.letter(b',');
        }
        for time in times {
            self.out.letter(b',');
            if let Some(time) = time {
                self.out.number(time);
            }
        }
        match self.frame.end {
            [newline] => self.out.letter(*newline),
            longer => self.out.bytes(longer),
        }
    }
}

impl<G: Playable> Replayed<G> {
    pub(super) fn write_event_rows(&self, frame: RowFrame, out: &mut Vec<u8>) {
        let cells_of = |seat: &Seat| {
            let mut cells = Vec::with_capacity(32);
            cells.letter(b',');
            cells.seat(*seat);
            cells.letter(b',');
            (frame.escape)(self.header.player(seat.index()), &mut cells);
            cells.letter(b',');
            cells
        };
        let mut rows = EventRows { frame, seats: self.header.seats.iter().map(cells_of).collect(), out };
        let own_columns = G::EVENT_COLUMNS.len();
        rows.open(0, "deal", None);
        rows.close(own_columns, [None; 2]);
        let mut time_before = None;
        let mut last = 0;
        self.walk(|Moment { place, event, is_move, before, .. }| {
            last = place + 1;
            rows.open(last, event.name(), event.seat());
            if let Some(choice) = G::choice(event) {
                G::write_move(choice, rows.out, frame.escape);
            } else if is_move {
                (frame.escape)(&G::spell_stated(event).unwrap_or_default(), rows.out);
            }
            let mut own = PlainCells { out: rows.out, count: 0 };
            before.write_event_cells(event, &mut own);
            let empty_cells = own_columns - own.count;
            let time = self.time(place).map(|time| time.0);
            rows.close(empty_cells, [time, time.zip(time_before).map(|(time, before)| time - before)]);
            time_before = if event.is_decision() { time } else { time_before };
        });
        match &self.close {
            Close::End(_) => rows.open(last + 1, "end", None),
            Close::Stop(stop) => rows.open(last + 1, "stop", stop.seat),
            Close::Fault(_) => return,
        }
        rows.close(own_columns, [None; 2]);
    }
}
