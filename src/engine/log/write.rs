//! Writing a record as events or as a move list.

use std::io::Write;

use crate::engine::replayed::{Moment, Replayed};
use crate::error::Result;
use crate::json::{LARGEST, Out, escape, quote, too_large};
use crate::record::{Close, EVENTS, Stop};
use crate::rulebook::{End, Event as _, Playable};
use crate::seat::Seat;

/// The two JSON forms of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Events,
    Moves,
}

/// Opens the list of events and writes the first.
#[inline(always)]
pub(crate) fn write_deal<G: Playable>(deal: &G::Deal, out: &mut impl Out) {
    out.text(EVENTS);
    out.text(r#"{"type":"deal","#);
    G::write_deal(deal, out);
    out.text("}");
}

#[inline(always)]
pub(crate) fn write_end<G: Playable>(end: &End, seats: &[Seat], out: &mut impl Out) {
    out.text(r#",{"type":"end","reason":""#);
    out.text(G::REASONS[end.reason]);
    out.text("\"");
    write_scores(end, seats, out);
    out.text("}");
}

#[inline(always)]
fn write_scores(end: &End, seats: &[Seat], out: &mut impl Out) {
    out.text(r#","scores":"#);
    out.by_seat(
        seats,
        #[inline(always)]
        |out, seat| out.number(end.scores[seat]),
    );
}

fn write_stop(stop: &Stop, reason_key: &str, seat_key: &str, out: &mut Vec<u8>) {
    out.text(&format!(r#","{reason_key}":{}"#, quote(&stop.reason)));
    if let Some(seat) = stop.seat {
        out.text(&format!(r#","{seat_key}":"{seat}""#));
    }
}

impl<G: Playable> Replayed<G> {
    /// Appends the record as a line that is not too large to be read again, and returns how many of its
    /// last notes had to be left out for that.
    pub(crate) fn write_line_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64> {
        let start = out.len();
        self.write_line(form, out);
        let mut excess = (out.len() - start).saturating_sub(LARGEST + "\n".len());
        if excess == 0 {
            return Ok(0);
        }
        out.truncate(start);
        let mut shorter = self.clone();
        while excess > 0 {
            let (_, note) = shorter.notes.pop().ok_or_else(too_large)?;
            excess = excess.saturating_sub(quote(&note).len());
        }
        shorter.write_line(form, out);
        Ok((self.notes.len() - shorter.notes.len()) as u64)
    }

    /// Appends the record as a line. Of an illegal one, only the part before its fault is written.
    pub(crate) fn write_line(&self, form: Form, out: &mut Vec<u8>) {
        let Some((deal, _)) = &self.game else { return };
        self.header.write_opening(self.index, out);
        match form {
            Form::Events => self.write_events(deal, out),
            Form::Moves => self.write_moves(deal, out),
        }
        out.text("}\n");
    }

    /// Whether an event has a note or a time.
    #[inline]
    fn has_details(&self, place: usize) -> bool {
        self.note(place).is_some() || self.time(place).is_some()
    }

    /// Writes those, each after a comma, and closes the event's object.
    fn close_with_details(&self, place: usize, out: &mut Vec<u8>) {
        if let Some(note) = self.note(place) {
            out.text(r#","note":"#);
            out.text(&quote(note));
        }
        if let Some(time) = self.time(place) {
            let _ = write!(out, r#","time":{time}"#);
        }
        out.text("}");
    }

    fn write_events(&self, deal: &G::Deal, out: &mut Vec<u8>) {
        write_deal::<G>(deal, out);
        for (place, event) in self.events.iter().enumerate() {
            G::write_event(event, out);
            if self.has_details(place) {
                out.pop();
                self.close_with_details(place, out);
            }
        }
        match &self.close {
            Close::End(end) => write_end::<G>(end, self.header.seats, out),
            Close::Stop(stop) => {
                out.text(r#",{"type":"stop""#);
                write_stop(stop, "reason", "seat", out);
                out.text("}");
            }
            Close::Fault(_) => {}
        }
        out.text("]");
    }

    fn write_moves(&self, deal: &G::Deal, out: &mut Vec<u8>) {
        out.text(r#","deal":{"#);
        G::write_deal(deal, out);
        out.text(r#"},"moves":["#);
        let start = out.len();
        self.walk(|moment| {
            if moment.is_move {
                if out.len() > start {
                    out.letter(b',');
                }
                self.write_listed(&moment, out);
            }
        });
        out.text("]");
        match &self.close {
            Close::End(end) => write_scores(end, self.header.seats, out),
            Close::Stop(stop) => write_stop(stop, "stop", "stop_seat", out),
            Close::Fault(_) => {}
        }
    }

    /// An entry of a move list: a string, or an object if there is more to say.
    #[inline]
    fn write_listed(&self, moment: &Moment<G>, out: &mut Vec<u8>) {
        let out_of_turn = moment.event.seat().filter(|_| moment.is_out_of_turn());
        let is_object = out_of_turn.is_some() || self.has_details(moment.place);
        if is_object {
            out.text(r#"{"move":"#);
        }
        out.letter(b'"');
        match (moment.before.spell_exactly(moment.event), G::choice(moment.event)) {
            (Some(exact), _) => escape(&exact, out),
            (None, Some(choice)) => G::write_move(choice, out, escape),
            (None, None) => escape(&G::spell_stated(moment.event).unwrap_or_default(), out),
        }
        out.letter(b'"');
        if let Some(seat) = out_of_turn {
            out.text(&format!(r#","seat":"{seat}""#));
        }
        if is_object {
            self.close_with_details(moment.place, out);
        }
    }
}
