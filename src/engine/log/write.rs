//! Writing a record as events or as a move list.

use crate::engine::replayed::Replayed;
use crate::error::Result;
use crate::json::{LARGEST, Out, quote, too_large};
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
        self.header.opening().write(self.index, out);
        match form {
            Form::Events => self.write_events(deal, out),
            Form::Moves => self.write_moves(deal, out),
        }
        out.text("}\n");
    }

    /// The fields `note` and `time` of an event, each after a comma, where it has them.
    fn details(&self, place: usize) -> String {
        let mut fields =
            self.note(place).map(|note| format!(r#","note":{}"#, quote(note))).unwrap_or_default();
        fields.extend(self.time(place).map(|time| format!(r#","time":{time}"#)));
        fields
    }

    fn write_events(&self, deal: &G::Deal, out: &mut Vec<u8>) {
        write_deal::<G>(deal, out);
        for (place, event) in self.events.iter().enumerate() {
            G::write_event(event, out);
            let details = self.details(place);
            if !details.is_empty() {
                out.pop();
                out.text(&format!("{details}}}"));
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
        let mut separator = "";
        self.walk(|moment| {
            if moment.is_move
                && let Some(spelled) = moment.before.spell_exactly(moment.event)
            {
                let mut details = self.details(moment.place);
                if let Some(seat) = moment.event.seat().filter(|_| moment.is_out_of_turn()) {
                    details.insert_str(0, &format!(r#","seat":"{seat}""#));
                }
                let spelled = quote(&spelled);
                let entry =
                    if details.is_empty() { spelled } else { format!(r#"{{"move":{spelled}{details}}}"#) };
                out.text(separator);
                out.text(&entry);
                separator = ",";
            }
        });
        out.text("]");
        match &self.close {
            Close::End(end) => write_scores(end, self.header.seats, out),
            Close::Stop(stop) => write_stop(stop, "stop", "stop_seat", out),
            Close::Fault(_) => {}
        }
    }
}
