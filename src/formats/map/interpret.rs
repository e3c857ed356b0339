//! Turning a line into facts, as the `[[line]]` that fits it says.

use super::cards::CardReader;
use super::facts::{Detail, Fact, Facts, Said, Span, Who};
use super::fields::{Datum, Label, Line};
use super::meaning::{LineKind, Setting, Topic};
use crate::error::{Error, Result, excerpt, fail};
use crate::json::quote;
use crate::record::Time;
use crate::words::counted;

#[derive(Default)]
pub(super) struct Interpreter {
    pub facts: Facts,
    cards: CardReader,
}

impl Interpreter {
    /// Notes a line whose fields fit no `when`.
    #[cold]
    pub(super) fn add_unfit(&mut self, line: &Line, number: u32, text: &str) {
        let first_condition = line.map.lines.iter().find_map(|kind| kind.when.first());
        let lack = first_condition.and_then(|(field, _)| line.lack_of(field));
        self.facts.add_stray(number, lack.into_iter().fold(unfit(text), Error::with_advice));
    }

    /// Notes a line that costs its game, whatever its fields are.
    #[cold]
    pub(super) fn add_flawed(&mut self, line: &Line, kind: &LineKind, number: u32, flaw: Error) {
        self.add_with(line, kind, number, |_, _| Err(flaw));
    }

    #[inline(always)]
    pub(super) fn add(&mut self, line: &Line, kind: &LineKind, number: u32) {
        if self.add_usual(line, kind, number).is_none() {
            self.add_any(line, kind, number);
        }
    }

    fn add_any(&mut self, line: &Line, kind: &LineKind, number: u32) {
        self.add_with(line, kind, number, |this, said| this.read(line, kind, said));
    }

    fn add_with(
        &mut self,
        line: &Line,
        kind: &LineKind,
        number: u32,
        read: impl FnOnce(&mut Self, &mut Said) -> Result<()>,
    ) {
        if kind.is_passed_over() {
            return;
        }
        let start = self.facts.texts.len();
        if let Some(id) = &line.map.id
            && let Err(error) = line.fill(id, &mut self.facts.texts)
        {
            return self.facts.add_stray(number, error.at("id"));
        }
        let id = Some(Span::new(start, self.facts.texts.len()));
        let mut said = Said { number, id, role: kind.role, ..Said::default() };
        let first_fact = self.facts.facts.len();
        if let Err(error) = read(self, &mut said) {
            self.facts.facts.truncate(first_fact);
            self.facts.facts.push(Fact::Flaw(error));
        }
        said.facts = Span::new(first_fact, self.facts.facts.len());
        self.facts.lines.push(said);
    }

    fn read(&mut self, line: &Line, kind: &LineKind, said: &mut Said) -> Result<()> {
        if let Some(seat) = &kind.seat {
            said.seat = line.with(seat, |seat| self.who(line, seat)).map_err(|error| error.at("seat"))?;
        }
        if let Some(time) = line.map.time.as_ref().filter(|_| kind.has_time) {
            let read = |time: Datum| Ok(self.time(time, said.number));
            said.time = line.with(time, read).map_err(|error| error.at("time"))?;
        }
        for Setting { key, topic, value } in &kind.settings {
            let read = |datum: Datum| self.read_setting(line, topic, datum, said.seat);
            line.with(value, read).map_err(|error| error.at(key))?;
        }
        Ok(())
    }

    fn time(&mut self, datum: Datum, number: u32) -> Option<Time> {
        let time = datum.word().ok().and_then(Time::read_leniently);
        if time.is_none() && !datum.word().is_ok_and(str::is_empty) {
            self.facts.timeless.push(number);
        }
        time
    }

    /// An empty value names nobody.
    fn who(&mut self, line: &Line, datum: Datum) -> Result<Option<Who>> {
        let name = datum.word()?;
        Ok(match line.map.seat(name) {
            Some(seat) => Some(Who::Seat(seat)),
            None if name.is_empty() => None,
            None => Some(Who::Name(self.facts.keep(name))),
        })
    }

    #[inline(always)]
    fn cards(&mut self, line: &Line, datum: Datum) -> Result<Span> {
        let start = self.facts.cards.len();
        self.cards.read(line, datum, &mut self.facts.cards)?;
        Ok(Span::new(start, self.facts.cards.len()))
    }

    #[inline(always)]
    pub(super) fn read_move(&mut self, line: &Line, datum: Datum) -> Result<()> {
        let words = match datum {
            Datum::Json(value) if value.is_list() || value.is_object() => None,
            Datum::FlatList(_) | Datum::Spelled(_) => None,
            _ => Some(datum.word()?).filter(|text| !is_list_of_cards(text, line)),
        };
        let fact = match words {
            None => Fact::MoveOfCards(self.cards(line, datum)?),
            // A short word may be a call as well as a card, which only the phase can tell.
            Some(words) if line.map.about.map_keys.plays_singly && words.len() > "pass".len() => {
                let cards_before = self.facts.cards.len();
                match self.cards(line, datum) {
                    Ok(cards) => Fact::MoveOfCards(cards),
                    // Only a list has a bad card among good ones.
                    Err(error) if self.facts.cards.len() > cards_before + 1 => return Err(error),
                    Err(_) => Fact::MoveInWords(self.facts.keep(words)),
                }
            }
            Some(words) => Fact::MoveInWords(self.facts.keep(words)),
        };
        self.facts.facts.push(fact);
        Ok(())
    }

    pub(super) fn read_setting(
        &mut self,
        line: &Line,
        topic: &Topic,
        datum: Datum,
        seat: Option<Who>,
    ) -> Result<()> {
        let of_line = || seat.ok_or_else(|| Error::new("the line's seat is empty"));
        let fact = match topic {
            Topic::Hands | Topic::Players | Topic::Scores => return self.read_by_seat(line, topic, datum),
            Topic::Rules => return self.read_rules(line, datum),
            Topic::Hand => Some(Fact::Hand(seat, self.cards(line, datum)?)),
            Topic::Pile => Some(Fact::Pile(self.cards(line, datum)?)),
            Topic::Player => self.player(of_line()?, datum)?,
            Topic::Score => score(of_line()?, datum)?,
            Topic::Switch(name) => self.switch(name, datum)?,
            Topic::Opener => self.who(line, datum)?.map(|seat| Fact::Detail(Detail::Opener(seat))),
            Topic::Dealer => self.who(line, datum)?.map(|seat| Fact::Detail(Detail::Dealer(seat))),
            Topic::TrickWinner => self.who(line, datum)?.map(Fact::TrickWinner),
            Topic::Vulnerable => Some(Fact::Detail(Detail::Vulnerable(self.facts.keep(datum.word()?)))),
            Topic::Meta(key) => {
                let mut json = String::new();
                write_json(line, datum, &mut json)?;
                Some(Fact::Detail(Detail::Meta(self.facts.keep(key), self.facts.keep(&json))))
            }
            Topic::Stop => Some(Fact::Stop(self.facts.keep(datum.word()?))),
            Topic::Move => return self.read_move(line, datum),
        };
        self.facts.facts.extend(fact);
        Ok(())
    }

    fn read_by_seat(&mut self, line: &Line, topic: &Topic, datum: Datum) -> Result<()> {
        let before = self.facts.facts.len();
        let mut listed = 0;
        line.each(datum, &mut |label, value| {
            let who = match label {
                Label::Place(place) => {
                    listed += 1;
                    Who::Seat(line.map.seat_at(place)?)
                }
                Label::Key(key) => {
                    self.who(line, Datum::Text(key))?.ok_or_else(|| line.map.unknown_seat(key))?
                }
            };
            let fact = match topic {
                Topic::Hands => Some(Fact::Hand(Some(who), self.cards(line, value)?)),
                Topic::Players => self.player(who, value)?,
                _ => score(who, value)?,
            };
            self.facts.facts.extend(fact);
            Ok(())
        })?;
        if self.facts.facts.len() == before && *topic == Topic::Hands {
            fail!("there are none");
        }
        // A log may give only some hands. Names or scores in a short list could belong to any seats.
        let seats = line.map.about.seats.len();
        if (1..seats).contains(&listed) && *topic != Topic::Hands && !line.map.has_switch("seats") {
            fail!("the list has {}, and there are {seats} seats", counted(listed as u64, "item"));
        }
        Ok(())
    }

    /// A preset's name, or an object of switches.
    fn read_rules(&mut self, line: &Line, datum: Datum) -> Result<()> {
        if let Some(preset) = datum.word().ok().filter(|text| !text.starts_with('{')) {
            let preset = (!preset.is_empty()).then(|| self.facts.keep(preset));
            self.facts.facts.extend(preset.map(|preset| Fact::Detail(Detail::Preset(preset))));
            return Ok(());
        }
        line.each(datum, &mut |label, value| {
            let Label::Key(name) = label else {
                fail!("they must be a preset's name, or an object of switches")
            };
            self.switch(name, value).map(|fact| self.facts.facts.extend(fact))
        })
    }

    fn switch(&mut self, name: &str, value: Datum) -> Result<Option<Fact>> {
        let value = value.word()?;
        Ok((!value.is_empty())
            .then(|| Fact::Detail(Detail::Switch(self.facts.keep(&[name, "=", value].concat())))))
    }

    fn player(&mut self, who: Who, name: Datum) -> Result<Option<Fact>> {
        let name = name.word()?;
        Ok((!name.is_empty()).then(|| Fact::Detail(Detail::Player(who, self.facts.keep(name)))))
    }
}

/// Whether a move in text is a list: in brackets, empty, or of the map's numbers.
#[inline]
fn is_list_of_cards(text: &str, line: &Line) -> bool {
    let is_of_numbers =
        || text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b';' | b'|' | b'.' | b'-'));
    text.is_empty() || text.starts_with(['[', '{', '(']) || (line.map.numbering.is_some() && is_of_numbers())
}

fn score(who: Who, value: Datum) -> Result<Option<Fact>> {
    let text = value.word()?;
    match text.parse::<f64>() {
        Ok(score) if score.is_finite() => Ok(Some(Fact::Score(who, score))),
        _ if text.is_empty() => Ok(None),
        _ => Err(Error::is_not(text, "a number")),
    }
}

/// JSON stays as it is, and so does a list in text. Any other text becomes a string.
fn write_json(line: &Line, datum: Datum, json: &mut String) -> Result<()> {
    match datum {
        Datum::Json(value) => value.write_compact(json),
        Datum::Text(text) => {
            let as_list =
                text.starts_with('[').then(|| line.with_json(text, |list| list.write_compact(json)));
            json.extend(as_list.flatten().is_none().then(|| quote(text)));
        }
        Datum::FlatList(_) | Datum::Spelled(_) => return datum.word().map(drop),
    }
    Ok(())
}

#[cold]
pub(super) fn unfit(line: &str) -> Error {
    Error::new(format!("no [[line]] of the map fits `{}`", excerpt(line.trim())))
}
