//! The quick way for the usual line, which is one seat's move, with the seat and the time in fields of their own.
//!
//! It gives up on anything else, and the line then goes the long way, which has the errors.

use super::facts::{Said, Span, Who};
use super::fields::Line;
use super::interpret::Interpreter;
use super::meaning::{LineKind, Map, Setting, Topic, UsualFields};
use super::template::{Part, Template};
use crate::json::short_of;
use crate::record::Time;
use crate::seat::Seat;
use crate::words::without_zero_fraction;

impl UsualFields {
    pub(super) fn of(kind: &LineKind, map: &Map) -> Option<Self> {
        let name_of = |template: &Template| match template {
            Template::Field(field) => Some(field.name),
            _ => None,
        };
        let [Setting { topic: Topic::Move, value, .. }] = &kind.settings[..] else { return None };
        let names =
            map.seats.iter().map(String::as_str).chain(map.about.seats.iter().map(|seat| seat.name()));
        Some(Self {
            id: match &map.id {
                None => Vec::new(),
                Some(Template::Field(field)) => vec![Part::Field(field.clone())],
                Some(Template::Text(parts)) => parts.clone(),
                Some(_) => return None,
            },
            seat: name_of(kind.seat.as_ref()?)?,
            time: match &map.time {
                Some(time) => Some(name_of(time)?),
                None => None,
            },
            choice: value.clone(),
            seats: names.filter_map(|name| Some((short_of(name), map.seat(name)?))).collect(),
        })
    }

    /// It has no branch on the seat, which the processor cannot foresee.
    #[inline(always)]
    fn seat_named(&self, name: &str) -> Option<Seat> {
        let name = short_of(name);
        let fits =
            self.seats.iter().rev().fold(0_u64, |fits, (known, _)| fits << 1 | u64::from(*known == name));
        self.seats.get(fits.trailing_zeros() as usize).filter(|_| name != 0).map(|&(_, seat)| seat)
    }
}

impl Interpreter {
    /// Notes a usual line. If it gives up, it may leave some texts and cards behind, to which no fact refers.
    #[inline(always)]
    pub(super) fn add_usual(&mut self, line: &Line, kind: &LineKind, number: u32) -> Option<()> {
        let fields = kind.usual.as_ref()?;
        let name = line.plain_word(fields.seat)?;
        let seat = fields.seat_named(name).or_else(|| line.map.seat(name))?;
        let time = match fields.time {
            Some(name) => Some(Time::read_leniently(line.plain_word(name)?)?),
            None => None,
        };
        let id_start = self.facts.texts.len();
        for part in &fields.id {
            let text = match part {
                Part::Field(field) => without_zero_fraction(line.plain_word(field.name)?),
                Part::Text(fixed) => fixed,
            };
            self.facts.texts.push_str(text);
        }
        let id = Span::new(id_start, self.facts.texts.len());
        let fact = self.facts.facts.len();
        match &fields.choice {
            Template::Field(field) => self.read_move(line, line.get(field.name)?).ok()?,
            template => {
                line.with(template, |choice| self.read_setting(line, &Topic::Move, choice, None)).ok()?
            }
        }
        self.facts.lines.push(Said {
            number,
            id: Some(id),
            role: kind.role,
            seat: Some(Who::Seat(seat)),
            time,
            facts: Span::new(fact, fact + 1),
        });
        Some(())
    }
}
