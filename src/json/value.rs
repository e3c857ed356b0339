//! Lenient reading of JSON values.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::IgnoredAny;

use super::document::{Document, Parser};
use super::token::{Kind, Token, after_entry, head_of};
use crate::error::{Error, ErrorKind, Result, fail};
use crate::seat::{MOST_SEATS, Seat};
use crate::words::{position_of, whole_number, without_zero_fraction};

/// A JSON value whose syntax is already checked.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) document: &'a Document<'a>,
    /// Its own token first, then those inside it, and perhaps more.
    pub(super) tokens: &'a [Token],
}

/// The values that are left of those inside a list or an object.
pub(crate) struct Children<'a>(Value<'a>);

impl<'a> Iterator for Children<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let child = self.0;
        self.0.tokens = &child.tokens[child.tokens.first()?.size()..];
        Some(child)
    }
}

impl Children<'_> {
    /// Goes past the next ones as long as they are [short](Value::short) and `accept` takes them, and counts those.
    #[inline(always)]
    pub(crate) fn pass_shorts(&mut self, mut accept: impl FnMut(u64) -> bool) -> usize {
        let mut count = 0;
        while let Some(token) = self.0.tokens.get(count)
            && token.is_short()
            && accept(token.head)
        {
            count += 1;
        }
        self.0.tokens = &self.0.tokens[count..];
        count
    }
}

/// The name of a field that is known only at run time, ready to be looked up many times.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub name: String,
    head: u64,
}

impl Key {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), head: head_of(name.as_bytes()) }
    }
}

/// What [`Value::short`] gives for a string with this text.
#[inline]
pub(crate) fn short_of(text: &str) -> u64 {
    if text.len() >= 8 || text.ends_with('\0') {
        return 0;
    }
    text.bytes().rev().fold(0, |bytes, byte| bytes << 8 | u64::from(byte))
}

impl Parser {
    /// Calls `read` on the value at the start of `bytes`, if there is one within the limits on a record.
    /// Returns the result, and the offset just past the value.
    pub(crate) fn first_value<T>(
        &mut self,
        bytes: &[u8],
        read: impl FnOnce(Value) -> T,
    ) -> Option<(T, usize)> {
        self.document(bytes, |document| read(Value { document, tokens: document.tokens }))
    }

    #[inline(always)]
    pub(crate) fn first_value_of_text<T>(&mut self, text: &str, read: impl FnOnce(Value) -> T) -> Option<T> {
        self.document_of_text(text, |document| read(Value { document, tokens: document.tokens }))
    }

    /// The same within a call of [`Self::first_value`], which may already have the turn that a large text needs.
    pub(crate) fn inner_value<T>(&mut self, bytes: &[u8], read: impl FnOnce(Value) -> T) -> Option<T> {
        let found =
            self.document_in_buffers(bytes, |document| read(Value { document, tokens: document.tokens }));
        found.map(|(result, _)| result)
    }
}

impl<'a> Value<'a> {
    /// Calls `read` on a text that must be one value, and nothing more.
    pub(crate) fn read<T>(text: &str, read: impl FnOnce(Value) -> Result<T>) -> Result<T> {
        let bytes = text.trim_end_matches([' ', '\n', '\r', '\t']).as_bytes();
        match Parser::default()
            .document_in_buffers(bytes, |document| read(Value { document, tokens: document.tokens }))
        {
            Some((result, end)) if end == bytes.len() => result,
            _ => {
                let cause = serde_json::from_str::<IgnoredAny>(text).err();
                let cause = cause.map_or("it is too large or too deep".to_owned(), |error| error.to_string());
                Err(Error::new(format!("not JSON: {cause}")).of_kind(ErrorKind::InvalidValue))
            }
        }
    }

    #[inline]
    pub(super) fn token(self) -> Token {
        self.tokens[0]
    }

    /// The value as it is spelled.
    pub(crate) fn json(self) -> &'a str {
        &self.document.text[self.token().spelling()]
    }

    /// Appends the same without white space. Keys keep their order, and numbers their spelling.
    pub(crate) fn write_compact(self, out: &mut String) {
        let is_object = self.is_object();
        if !is_object && !self.is_list() {
            return out.push_str(self.json());
        }
        out.push(if is_object { '{' } else { '[' });
        for (place, child) in self.children().enumerate() {
            if place > 0 {
                out.push(if is_object && place % 2 == 1 { ':' } else { ',' });
            }
            child.write_compact(out);
        }
        out.push(if is_object { '}' } else { ']' });
    }

    #[inline]
    pub(crate) fn is_string(self) -> bool {
        self.token().is_string()
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self.token().is(Kind::Null)
    }

    #[inline]
    pub(crate) fn is_list(self) -> bool {
        self.token().is(Kind::List)
    }

    #[inline]
    pub(crate) fn is_object(self) -> bool {
        self.token().is(Kind::Object)
    }

    #[cold]
    pub(super) fn is_not(self, expected: &str) -> Error {
        Error::is_not(self.json(), expected)
    }

    /// A string, exactly as given.
    #[inline]
    pub(crate) fn string(self) -> Result<&'a str> {
        let token = self.token();
        if token.is(Kind::Plain) {
            Ok(&self.document.text[token.content()])
        } else if token.is(Kind::Escaped) {
            Ok(self.document.unescaped(token))
        } else {
            Err(self.is_not("text"))
        }
    }

    /// A string as its text, and anything else as JSON.
    pub(crate) fn text(self) -> &'a str {
        if self.is_string() { self.string().unwrap_or_default() } else { self.json() }
    }

    /// A string without the spaces around it, or the spelling of a number or a boolean.
    #[inline]
    pub(crate) fn word(self) -> Result<&'a str> {
        let token = self.token();
        if token.is(Kind::Plain) {
            let text = &self.document.text[token.content()];
            let is_trimmed = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
            if is_trimmed(text.as_bytes().first()) && is_trimmed(text.as_bytes().last()) {
                return Ok(text);
            }
        } else if token.is(Kind::Literal) {
            return Ok(without_zero_fraction(&self.document.text[token.content()]));
        }
        self.any_word()
    }

    /// The text of a string without escapes, or the spelling of a number or a boolean.
    #[inline(always)]
    pub(crate) fn plain_text(self) -> Option<&'a str> {
        let token = self.token();
        self.document.text.get(token.content()).filter(|_| token.is(Kind::Plain) || token.is(Kind::Literal))
    }

    fn any_word(self) -> Result<&'a str> {
        if self.is_string() { self.string().map(str::trim) } else { Err(self.is_not("text or a number")) }
    }

    /// The bytes of a string or a number of up to seven, as one number with the first lowest. Anything else gives 0.
    ///
    /// A reader may look this up to spare itself the parsing of [`Self::word`].
    #[inline]
    pub(crate) fn short(self) -> u64 {
        if self.token().is_short() { self.token().head } else { 0 }
    }

    /// Whether this is a string with just this text, and no escapes. It is quick if the text is a constant.
    #[inline(always)]
    pub(crate) fn is_exactly(self, text: &str) -> bool {
        let token = self.token();
        let expected = Token::new(Kind::Plain, 0, text.len(), head_of(text.as_bytes()));
        let starts_alike = token.head == expected.head && token.len_and_kind == expected.len_and_kind;
        starts_alike
            && (text.len() <= 8
                || self.document.text.as_bytes()[token.start as usize..].starts_with(text.as_bytes()))
    }

    /// The place of this word among `names`, in any letter case. `what` says what they name.
    #[inline(always)]
    pub(crate) fn one_of(self, what: &str, names: &[&str]) -> Result<usize> {
        match names.iter().position(|&name| self.plain_text() == Some(name)) {
            Some(place) => Ok(place),
            None => position_of(what, self.word()?, names),
        }
    }

    pub(crate) fn whole<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + PartialOrd + fmt::Display,
    {
        whole_number(self.word()?, range)
    }

    #[inline(always)]
    pub(crate) fn seat(self, seats: &[Seat]) -> Result<Seat> {
        match Seat::among_by_bytes(self.short(), seats) {
            Some(seat) => Ok(seat),
            None => Seat::among(self.word()?, seats),
        }
    }

    /// The values directly inside a list, or the keys and values of an object by turns.
    #[inline]
    pub(super) fn children(self) -> Children<'a> {
        Children(Self { tokens: &self.tokens[1..self.token().size()], ..self })
    }

    /// The value of an object's first field with just this name.
    #[inline(always)]
    pub(crate) fn field(self, key: &Key) -> Option<Self> {
        let mut rest = if self.is_object() { &self.tokens[1..self.token().size()] } else { &[] };
        while let [name, value, ..] = rest {
            let is_whole_head = key.name.len() < 8 && name.len() == key.name.len();
            if name.head == key.head && (is_whole_head || Self { tokens: rest, ..self }.text() == key.name) {
                return Some(Self { tokens: &rest[1..], ..self });
            }
            rest = after_entry(rest, *value);
        }
        None
    }

    /// The items of a list.
    #[inline]
    pub(crate) fn items(self) -> Result<Children<'a>> {
        if self.is_list() { Ok(self.children()) } else { Err(self.is_not("a list")) }
    }

    /// Visits them.
    #[inline]
    pub(crate) fn each(self, visit: impl FnMut(Self) -> Result<()>) -> Result<()> {
        self.items()?.try_for_each(visit)
    }

    /// Visits the keys and values of an object, repeated keys too.
    #[inline]
    fn pairs(self, mut visit: impl FnMut(Self, Self) -> Result<()>) -> Result<()> {
        if !self.is_object() {
            return Err(self.is_not("an object"));
        }
        let mut children = self.children();
        while let Some(key) = children.next()
            && let Some(value) = children.next()
        {
            visit(key, value)?;
        }
        Ok(())
    }

    /// The same, with each key as text.
    pub(crate) fn entries(self, mut visit: impl FnMut(&'a str, Self) -> Result<()>) -> Result<()> {
        self.pairs(|key, value| visit(key.string()?, value))
    }

    /// Visits the entries of an object that has each of `seats` exactly once.
    pub(crate) fn each_seat(
        self,
        seats: &[Seat],
        mut visit: impl FnMut(Seat, Self) -> Result<()>,
    ) -> Result<()> {
        let mut is_given = [false; MOST_SEATS];
        self.pairs(|key, value| {
            let seat = key.seat(seats)?;
            visit(seat, value).map_err(|error| error.at(seat))?;
            if is_given[seat.index()] {
                fail!("seat {seat} is given twice");
            }
            is_given[seat.index()] = true;
            Ok(())
        })?;
        match seats.iter().find(|seat| !is_given[seat.index()]) {
            Some(seat) => fail!("seat {seat} is missing"),
            None => Ok(()),
        }
    }

    /// Reads such an object into a list, in the order of `seats`.
    pub(crate) fn by_seat<T>(
        self,
        seats: &[Seat],
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found: [Option<T>; MOST_SEATS] = Default::default();
        self.each_seat(seats, |seat, value| {
            found[seat.index()] = Some(read(value)?);
            Ok(())
        })?;
        let mut values = Vec::with_capacity(seats.len());
        values.extend(found.into_iter().flatten());
        Ok(values)
    }
}
