//! The fields of a record that come before its events.

use std::sync::Arc;

use super::meta::{meta_entry, meta_json};
use crate::error::{Error, Result, fail};
use crate::json::{Fields, Out, Value, escape, quote};
use crate::rulebook::{About, Playable, Switches};
use crate::seat::Seat;

/// The version of the format that we write, and the latest that we read.
const FORMAT: u64 = 1;

/// What follows a record's header.
pub(crate) const EVENTS: &str = r#","events":["#;

/// Refuses a record of a format that we do not know.
pub(crate) fn read_format(fields: &Fields) -> Result<()> {
    match fields.maybe("format", |format| format.whole(1..=u64::MAX))? {
        Some(format) if format > FORMAT => {
            fail!("the record has format {format}, and this version of kibitzer reads only format {FORMAT}")
        }
        _ => Ok(()),
    }
}

/// All that a record says about itself but its index, so that the records of a run share one.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub game: &'static About,
    /// The seats that its rules use.
    pub seats: &'static [Seat],
    /// The switches as a JSON object.
    pub rules_json: Arc<str>,
    /// The switches as the `rules` column has them.
    pub rules_label: Arc<str>,
    pub seed: Option<u64>,
    /// Whether the deal claims to be the one that the seed and index give.
    pub dealing: bool,
    /// A name for each seat, or none at all.
    pub players: Vec<String>,
    /// A JSON object on one line.
    pub meta: Option<String>,
}

impl Header {
    pub(crate) fn new<G: Playable>(rules: &G::Rules) -> Self {
        Self {
            game: About::of::<G>(),
            seats: G::seats(rules),
            rules_json: rules.json().into(),
            rules_label: rules.label().into(),
            seed: None,
            dealing: false,
            players: Vec::new(),
            meta: None,
        }
    }

    /// The name of the player in the seat at `place`, or an empty one.
    pub(crate) fn player(&self, place: usize) -> &str {
        self.players.get(place).map_or("", String::as_str)
    }

    pub(crate) fn meta(&self, key: &str) -> Option<String> {
        meta_entry(self.meta.as_ref()?, key)
    }

    /// `meta` without its other keys, if it has this one.
    pub(crate) fn meta_with_only(&self, key: &str) -> Option<String> {
        meta_json(self.meta.as_ref()?, key).map(|value| format!("{{{}:{value}}}", quote(key)))
    }

    fn write_before_index(&self, out: &mut Vec<u8>) {
        out.text(r#"{"format":"#);
        out.number(FORMAT as i64);
        out.text(r#","game":""#);
        out.text(self.game.name);
        out.text(r#"","rules":"#);
        out.text(&self.rules_json);
        if let Some(seed) = self.seed {
            out.text(r#","seed":""#);
            out.text(itoa::Buffer::new().format(seed));
            out.text("\"");
        }
    }

    fn write_after_index(&self, out: &mut Vec<u8>) {
        if self.dealing {
            out.text(r#","dealing":1"#);
        }
        if !self.players.is_empty() {
            out.text(r#","players":"#);
            out.by_seat(self.seats, |out, place| {
                out.letter(b'"');
                escape(&self.players[place], out);
                out.letter(b'"');
            });
        }
        if let Some(meta) = &self.meta {
            out.text(r#","meta":"#);
            out.text(meta);
        }
    }

    /// As [`Opening::write`], for a single record.
    pub(crate) fn write_opening(&self, index: Option<u64>, out: &mut Vec<u8>) {
        self.write_before_index(out);
        Opening::write_index(index, out);
        self.write_after_index(out);
    }

    pub(crate) fn opening(&self) -> Opening {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        self.write_before_index(&mut before);
        self.write_after_index(&mut after);
        Opening { before, after }
    }
}

/// What the reader of a JSON record may leave out, since nobody will ask for it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Skipped {
    /// The times of decisions.
    pub times: bool,
    /// All of a legal record but its verdict. It may be counted and forgotten at once.
    pub legal_records: bool,
}

/// Reads the headers of game `G`. A file's records nearly always share their rules, so the latest are kept.
pub(crate) struct HeaderReader<G: Playable> {
    /// The `rules` field as it was spelled, or nothing if there was none.
    spelled: String,
    rules: G::Rules,
    /// The latest header without its players and `meta`.
    bare: Arc<Header>,
}

impl<G: Playable> HeaderReader<G> {
    pub(crate) fn new() -> Self {
        Self::of_rules("", G::Rules::default())
    }

    fn of_rules(spelled: &str, rules: G::Rules) -> Self {
        Self { spelled: spelled.to_owned(), rules, bare: Arc::new(Header::new::<G>(&rules)) }
    }

    /// The header, rules and index of a record.
    pub(crate) fn read(&mut self, fields: &Fields) -> Result<(Arc<Header>, G::Rules, Option<u64>)> {
        let index = self.read_origin(fields)?;
        let players = fields.maybe("players", |names| read_players(names, self.bare.seats, String::from))?;
        let header =
            Header { players: players.unwrap_or_default(), meta: read_meta(fields)?, ..(*self.bare).clone() };
        Ok((Arc::new(header), self.rules, index))
    }

    /// The same, but the players and `meta` are only checked.
    pub(crate) fn read_bare(&mut self, fields: &Fields) -> Result<(Arc<Header>, G::Rules, Option<u64>)> {
        let index = self.read_origin(fields)?;
        fields.maybe("players", |names| read_players(names, self.bare.seats, |_| ()))?;
        fields.maybe("meta", an_object)?;
        Ok((Arc::clone(&self.bare), self.rules, index))
    }

    /// Takes in the rules and the seed, and returns the index.
    fn read_origin(&mut self, fields: &Fields) -> Result<Option<u64>> {
        let spelled = fields.get("rules")?.map_or("", Value::json);
        if spelled != self.spelled {
            *self = Self::of_rules(spelled, fields.maybe("rules", read_rules)?.unwrap_or_default());
        }
        let index = fields.maybe("index", |index| index.whole(0..=u64::MAX))?;
        let seed = fields.maybe("seed", |seed| seed.whole(0..=u64::MAX))?;
        let dealing = fields.maybe("dealing", read_dealing)?.is_some();
        if dealing && (seed.is_none() || index.is_none()) {
            fail!("`dealing` needs both `seed` and `index`");
        }
        if (seed, dealing) != (self.bare.seed, self.bare.dealing) {
            let bare = Arc::make_mut(&mut self.bare);
            (bare.seed, bare.dealing) = (seed, dealing);
        }
        Ok(index)
    }
}

fn an_object(value: Value) -> Result<Value> {
    if value.is_object() { Ok(value) } else { Err(Error::is_not(value.json(), "an object")) }
}

pub(crate) fn read_meta(fields: &Fields) -> Result<Option<String>> {
    let Some(meta) = fields.maybe("meta", an_object)? else { return Ok(None) };
    let mut compact = String::with_capacity(meta.json().len());
    meta.write_compact(&mut compact);
    Ok(Some(compact))
}

/// Names by seat, or a list of them in the order of the seats. Spaces around a name are no part of it.
fn read_players<'a, T>(names: Value<'a>, seats: &[Seat], keep: impl Fn(&'a str) -> T) -> Result<Vec<T>> {
    let read_name = |name: Value<'a>| name.word().map(&keep);
    if !names.is_list() {
        return names.by_seat(seats, read_name);
    }
    let mut players = Vec::with_capacity(seats.len());
    names.each(|name| {
        let Some(seat) = seats.get(players.len()) else {
            fail!("there are more names than the {} seats", seats.len());
        };
        players.push(read_name(name).map_err(|error| error.at(seat))?);
        Ok(())
    })?;
    match seats.get(players.len()) {
        Some(seat) => fail!("seat {seat} is missing"),
        None => Ok(players),
    }
}

/// A preset's name, or an object of switches.
pub(crate) fn read_rules<R: Switches>(value: Value) -> Result<R> {
    if value.is_string() {
        return R::preset(value.word()?);
    }
    let mut rules = R::default();
    let mut seen = 0_u64;
    value.entries(|switch, setting| {
        let bit = 1 << R::place_of(switch)?;
        if seen & bit != 0 {
            fail!("`{switch}` is given twice");
        }
        seen |= bit;
        if setting.is_null() {
            return Ok(());
        }
        let setting = setting.word().map_err(|error| error.at(switch))?;
        rules.set(switch, setting)
    })?;
    Ok(rules)
}

fn read_dealing(value: Value) -> Result<u8> {
    value
        .whole(1..=1)
        .map_err(|_| Error::is_not(value.json(), "a method of dealing that this version knows; it knows 1"))
}

/// The text of a header, ready to be written around any index.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Opening {
    const INDEX: &str = r#","index":"#;

    /// Writes the record's brace and its fields up to, but without, the comma before its events.
    #[inline(always)]
    pub(crate) fn write(&self, index: Option<u64>, out: &mut impl Out) {
        out.bytes(&self.before);
        Self::write_index(index, out);
        out.bytes(&self.after);
    }

    #[inline(always)]
    fn write_index(index: Option<u64>, out: &mut impl Out) {
        if let Some(index) = index {
            out.text(Self::INDEX);
            out.text(itoa::Buffer::new().format(index));
        }
    }

    /// Guesses the index of the record at the start of `text`, supposing that it has this opening.
    #[inline(always)]
    pub(crate) fn peek_index(&self, text: &[u8]) -> Option<u64> {
        let digits = text.get(self.before.len()..)?.strip_prefix(Self::INDEX.as_bytes())?;
        let digits = digits.iter().take(20).take_while(|digit| digit.is_ascii_digit());
        Some(digits.fold(0_u64, |index, digit| index.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'))))
    }
}
