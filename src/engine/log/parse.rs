//! Reading a JSON record in any spelling and giving it to the referee: the plain twin of [`super::scan`].
//!
//! Reading goes on after a fault, since a record that is unreadable anywhere is not judged at all.

use crate::bits::{Bits, HotLoop, fastest};
use crate::engine::referee::Referee;
use crate::engine::replayed::Replayed;
use crate::error::{Error, Result, fail};
use crate::json::{Fields, Value};
use crate::record::{HeaderReader, Skipped, Stop, Time, Verdict};
use crate::rulebook::{End, Playable, Scores};
use crate::seat::Seat;

const COMMON_TYPES: [&str; 3] = ["deal", "end", "stop"];

/// The record as far as it can be read, and why that is not all of it. It is an error if the header is unreadable.
pub(crate) fn parse_record<G: Playable>(
    headers: &mut HeaderReader<G>,
    fields: &Fields,
    skipped: Skipped,
) -> Result<(Replayed<G>, Option<Error>)> {
    let (header, rules, index) =
        if skipped.legal_records { headers.read_bare(fields)? } else { headers.read(fields)? };
    let mut reader = Reader::<G> {
        referee: Referee::new(header, rules, index),
        rules,
        reading: Default::default(),
        skips_times: skipped.times,
    };
    let outcome = match (fields.get("events")?, fields.get("moves")?) {
        (Some(events), None) => fastest(Events { reader: &mut reader, events }),
        (None, Some(moves)) => reader.move_list(fields, moves),
        (Some(_), Some(_)) => fail!("the record has both `events` and `moves`"),
        (None, None) => fail!("the record has neither `events` nor `moves`"),
    };
    let mut record = reader.referee.finish();
    if skipped.legal_records && record.close.verdict() != Verdict::Legal {
        (record.header, ..) = headers.read(fields)?;
    }
    Ok((record, outcome.err()))
}

/// The type of an event, as the game spells it.
#[inline(always)]
pub(super) fn event_type<G: Playable>(fields: &Fields) -> Result<&'static str> {
    if let Some(given) = fields.get("type")?
        && let Some(name) = G::TYPES.iter().find(|name| given.is_exactly(name))
    {
        return Ok(name);
    }
    any_event_type::<G>(fields)
}

fn any_event_type<G: Playable>(fields: &Fields) -> Result<&'static str> {
    let word = fields.need("type", Value::word)?;
    let types = || COMMON_TYPES.into_iter().chain(G::TYPES.iter().copied());
    types()
        .find(|name| name.eq_ignore_ascii_case(word))
        .ok_or_else(|| Error::unknown("event type", word, types()))
}

fn read_scores(scores: Value, seats: &[Seat]) -> Result<Scores> {
    let mut read = Scores::default();
    scores.each_seat(seats, |seat, score| {
        read[seat.index()] = score.whole(i64::MIN..=i64::MAX)?;
        Ok(())
    })?;
    Ok(read)
}

fn read_text(text: Value) -> Result<String> {
    text.string().map(Into::into)
}

struct Reader<G: Playable> {
    referee: Referee<G>,
    rules: G::Rules,
    reading: G::Reading,
    skips_times: bool,
}

impl<G: Playable> Reader<G> {
    fn seat(&self, fields: &Fields, name: &str) -> Result<Option<Seat>> {
        fields.maybe(name, |seat| seat.seat(G::seats(&self.rules)))
    }

    #[inline(always)]
    fn time(&self, fields: &Fields) -> Option<Time> {
        if self.skips_times { None } else { Time::in_fields(fields) }
    }

    #[inline(always)]
    fn event(&mut self, event: Value) -> Result<()> {
        let fields = Fields::of(event)?;
        let name = event_type::<G>(&fields)?;
        if matches!(name, "deal" | "end" | "stop") {
            return self.first_or_last_event(name, &fields);
        }
        let event = G::read_event(&self.rules, name, &fields, &mut self.reading)?;
        self.referee.event(&event, fields.maybe("note", read_text)?, self.time(&fields));
        Ok(())
    }

    #[inline(never)]
    fn first_or_last_event(&mut self, name: &str, fields: &Fields) -> Result<()> {
        match name {
            "deal" => self.referee.deal(G::read_deal(&self.rules, fields, &mut self.reading)?),
            "end" => {
                let reason = fields.need("reason", |reason| reason.one_of("reason", G::REASONS))?;
                let scores = fields.need("scores", |scores| read_scores(scores, G::seats(&self.rules)))?;
                self.referee.end(End { reason, scores });
            }
            _ => {
                let reason = fields.need("reason", read_text)?;
                self.referee.stop(Stop { reason, seat: self.seat(fields, "seat")? });
            }
        }
        Ok(())
    }

    fn move_list(&mut self, fields: &Fields, moves: Value) -> Result<()> {
        let read_deal = |deal| G::read_deal(&self.rules, &Fields::of(deal)?, &mut self.reading);
        let deal = fields.need("deal", read_deal)?;
        self.referee.start_list(deal);
        let scores = fields.maybe("scores", |scores| read_scores(scores, G::seats(&self.rules)))?;
        let stop = fields.maybe("stop", read_text)?;
        let stop_seat = self.seat(fields, "stop_seat")?;
        fastest(Moves { reader: self, moves })?;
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

    #[inline(never)]
    fn listed_move(&mut self, entry: Value) -> Result<()> {
        let mut details = MoveDetails::default();
        let listed = self.read_entry(entry, &mut details)?;
        self.referee.listed_move(listed, details.seat, details.note, details.time);
        self.referee.settle();
        Ok(())
    }

    fn read_entry(&mut self, entry: Value, details: &mut MoveDetails) -> Result<G::Listed> {
        let mut choice = entry;
        if entry.is_object() {
            let fields = Fields::of(entry)?;
            choice = fields.need("move", Ok)?;
            details.seat = self.seat(&fields, "seat")?;
            details.note = fields.maybe("note", read_text)?;
            details.time = self.time(&fields);
        }
        if let Some(listed) = G::read_short_move(choice.short()) {
            Ok(listed)
        } else if choice.is_list() {
            G::read_move_of_cards(&self.rules, choice, &mut self.reading)
        } else {
            G::read_move(&self.rules, choice.word()?, &mut self.reading)
        }
    }
}

/// What an entry of a move list may say beside its move.
#[derive(Default)]
struct MoveDetails {
    seat: Option<Seat>,
    note: Option<String>,
    time: Option<Time>,
}

/// The loop over a record's events. It and [`Moves`] are compiled for the processor, as the simulator is.
struct Events<'a, G: Playable> {
    reader: &'a mut Reader<G>,
    events: Value<'a>,
}

impl<G: Playable> HotLoop for Events<'_, G> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Result<()> {
        let events = self.events.items().map_err(|error| error.at("events"))?;
        for (number, event) in events.enumerate() {
            self.reader.event(event).map_err(|error| at_item(error, "event", number))?;
        }
        Ok(())
    }
}

struct Moves<'a, G: Playable> {
    reader: &'a mut Reader<G>,
    moves: Value<'a>,
}

impl<G: Playable> HotLoop for Moves<'_, G> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Result<()> {
        let mut entries = self.moves.items().map_err(|error| error.at("moves"))?;
        let mut number = 0;
        loop {
            number += self.reader.referee.short_moves(&mut entries);
            let Some(entry) = entries.next() else { return Ok(()) };
            self.reader.listed_move(entry).map_err(|error| at_item(error, "move", number))?;
            number += 1;
        }
    }
}

#[cold]
fn at_item(error: Error, item: &str, number: usize) -> Error {
    error.at(format!("{item} {number}"))
}
