//! Reading a JSON record in any spelling and giving it to the referee: the plain twin of [`super::scan`].
//!
//! Reading goes on after a fault, since a record that is unreadable anywhere is not judged at all.

use std::sync::Arc;

use crate::engine::referee::Referee;
use crate::engine::replayed::Replayed;
use crate::error::{Error, Result, fail};
use crate::json::{Fields, Value};
use crate::record::{Header, OTHER_LOGS, Stop};
use crate::rulebook::{End, Playable, Scores};
use crate::seat::Seat;
use crate::words::position_of;

const COMMON_FIELDS: &[&str] = &["type", "seat", "note", "reason", "scores"];
const COMMON_TYPES: [&str; 3] = ["deal", "end", "stop"];

/// The record as far as it can be read, and why that is not all of it. It is an error if the header is unreadable.
pub(crate) fn parse_record<G: Playable>(fields: &Fields) -> Result<(Replayed<G>, Option<Error>)> {
    let (header, rules, index) = Header::read::<G>(fields)?;
    let mut reader = Reader::<G> {
        referee: Referee::new(Arc::new(header), rules, index),
        rules,
        reading: Default::default(),
    };
    let outcome = match (fields.get("events")?, fields.get("moves")?) {
        (Some(events), None) => numbered(events, "events", "event", |event, _| reader.event(event)),
        (None, Some(moves)) => reader.move_list(fields, moves),
        (Some(_), Some(_)) => fail!("the record has both `events` and `moves`"),
        (None, None) => fail!("the record has neither `events` nor `moves`; {OTHER_LOGS}"),
    };
    Ok((reader.referee.finish(), outcome.err()))
}

/// The fields of an event, and its type.
pub(super) fn typed<G: Playable>(event: Value<'_>) -> Result<(&'static str, Fields<'_>)> {
    let fields = Fields::of(event, [COMMON_FIELDS, G::FIELDS])?;
    let word = fields.need("type", Value::word)?;
    let types = || G::TYPES.iter().copied().chain(COMMON_TYPES);
    let name = types().find(|name| name.eq_ignore_ascii_case(&word));
    Ok((name.ok_or_else(|| Error::unknown("event type", &word, types()))?, fields))
}

/// Visits the items of the list `field`, and names the one that is unreadable.
fn numbered(
    list: Value,
    field: &str,
    item: &str,
    mut visit: impl FnMut(Value, i64) -> Result<()>,
) -> Result<()> {
    let mut count = 0;
    let visited = list.each(|value| {
        count += 1;
        visit(value, count - 1).map_err(|error| error.at(format!("{item} {}", count - 1)))
    });
    visited.map_err(|error| if count == 0 { error.at(field) } else { error })
}

fn read_scores(scores: Value, seats: &[Seat]) -> Result<Scores> {
    let scores = scores.by_seat(seats, |score| score.whole(i64::MIN..=i64::MAX))?;
    Ok(std::array::from_fn(|seat| scores.get(seat).copied().unwrap_or(0)))
}

fn read_text(text: Value) -> Result<String> {
    text.string().map(Into::into)
}

struct Reader<G: Playable> {
    referee: Referee<G>,
    rules: G::Rules,
    reading: G::Reading,
}

impl<G: Playable> Reader<G> {
    fn seat(&self, fields: &Fields, name: &str) -> Result<Option<Seat>> {
        fields.maybe(name, |seat| seat.seat(G::seats(&self.rules)))
    }

    fn event(&mut self, event: Value) -> Result<()> {
        let (name, fields) = typed::<G>(event)?;
        match name {
            "deal" => self.referee.deal(G::read_deal(&self.rules, &fields, &mut self.reading)?),
            "end" => {
                let reason =
                    fields.need("reason", |reason| position_of("reason", &reason.word()?, G::REASONS))?;
                self.referee.end(End {
                    reason,
                    scores: fields.need("scores", |scores| read_scores(scores, G::seats(&self.rules)))?,
                });
            }
            "stop" => self
                .referee
                .stop(Stop { reason: fields.need("reason", read_text)?, seat: self.seat(&fields, "seat")? }),
            _ => self.referee.event(
                &G::read_event(&self.rules, name, &fields, &mut self.reading)?,
                fields.maybe("note", read_text)?,
            ),
        }
        Ok(())
    }

    fn move_list(&mut self, fields: &Fields, moves: Value) -> Result<()> {
        let read_deal =
            |deal| G::read_deal(&self.rules, &Fields::of(deal, [&[], G::FIELDS])?, &mut self.reading);
        let deal = fields.need("deal", read_deal)?;
        self.referee.move_number = Some(-1);
        self.referee.deal(deal);
        self.referee.settle();
        self.referee.move_number = Some(0);
        let scores = fields.maybe("scores", |scores| read_scores(scores, G::seats(&self.rules)))?;
        let stop = fields.maybe("stop", read_text)?;
        let stop_seat = self.seat(fields, "stop_seat")?;
        numbered(moves, "moves", "move", |entry, number| {
            self.listed_move(entry)?;
            self.referee.move_number = Some(number + 1);
            Ok(())
        })?;
        let logged_end =
            self.referee.due_end().map(|due| End { scores: scores.unwrap_or(due.scores), ..due });
        match (logged_end, stop) {
            // Scores say that the game was played out, whatever a `stop` says.
            (Some(end), stop) if stop.is_none() || scores.is_some() => self.referee.end(end),
            (_, Some(reason)) => self.referee.stop(Stop { reason, seat: stop_seat }),
            _ => {}
        }
        Ok(())
    }

    fn listed_move(&mut self, entry: Value) -> Result<()> {
        let (text, seat, note) = if entry.is_object() {
            let fields = Fields::of(entry, [&["move", "seat", "note"], &[]])?;
            (fields.need("move", Value::word)?, self.seat(&fields, "seat")?, fields.maybe("note", read_text)?)
        } else {
            (entry.word()?, None, None)
        };
        let listed = G::read_move(&self.rules, &text, &mut self.reading)?;
        if let Some(state) = self.referee.state() {
            let event = state.listed_event(listed, seat.or(state.to_act()).unwrap_or(G::SEATS[0]));
            self.referee.event(&event, note);
            self.referee.settle();
        }
        Ok(())
    }
}
