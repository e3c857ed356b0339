//! Lenient reading of JSON values. Nothing is built for a value until it is asked for, so a huge
//! unknown field costs no memory.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use serde::de;
use serde_json::value::RawValue;

use crate::error::{Error, ErrorKind, Result, fail};
use crate::seat::Seat;
use crate::words::{whole_number, without_zero_fraction};

/// A JSON value whose syntax is already checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// The value at the start of `text`, and the offset just past it.
    pub(crate) fn at_start(text: &'a [u8]) -> Result<(Self, usize), serde_json::Error> {
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>();
        let value = values.next().unwrap_or_else(|| Err(de::Error::custom("there is no JSON value")))?;
        Ok((Self(value.get()), values.byte_offset()))
    }

    /// A text that must be one value, and nothing more.
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        let value: &RawValue = serde_json::from_str(text)
            .map_err(|error| Error::new(format!("not JSON: {error}")).of_kind(ErrorKind::InvalidValue))?;
        Ok(Self(value.get()))
    }

    pub(crate) fn json(self) -> &'a str {
        self.0
    }

    pub(crate) fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub(crate) fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    /// A string, exactly as given.
    pub(crate) fn string(self) -> Result<Cow<'a, str>> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner.bytes().all(|byte| byte != b'\\') => Ok(Cow::Borrowed(inner)),
            Some(_) => unescaped(self.0).map(Cow::Owned).map_err(|_| Error::is_not(self.0, "text")),
            None => Err(Error::is_not(self.0, "text")),
        }
    }

    /// A string without the spaces around it, or the spelling of a number or a boolean.
    pub(crate) fn word(self) -> Result<Cow<'a, str>> {
        match self.0.as_bytes()[0] {
            b'"' => Ok(match self.string()? {
                Cow::Borrowed(text) => Cow::Borrowed(text.trim()),
                Cow::Owned(text) => Cow::Owned(text.trim().to_owned()),
            }),
            b'{' | b'[' | b'n' => Err(Error::is_not(self.0, "text or a number")),
            _ => Ok(Cow::Borrowed(without_zero_fraction(self.0))),
        }
    }

    pub(crate) fn whole<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + PartialOrd + fmt::Display,
    {
        whole_number(&self.word()?, range)
    }

    pub(crate) fn seat(self, seats: &[Seat]) -> Result<Seat> {
        Seat::among(&self.word()?, seats)
    }

    /// Visits the items of an array.
    pub(crate) fn each(self, mut visit: impl FnMut(Self) -> Result<()>) -> Result<()> {
        if !self.0.starts_with('[') {
            return Err(Error::is_not(self.0, "a list"));
        }
        self.walk(|_, item| visit(item))
    }

    /// Visits the entries of an object, repeated keys too.
    pub(crate) fn entries(self, visit: impl FnMut(&str, Self) -> Result<()>) -> Result<()> {
        if !self.is_object() {
            return Err(Error::is_not(self.0, "an object"));
        }
        self.walk(visit)
    }

    /// Reads an object that has each of `seats` exactly once.
    pub(crate) fn by_seat<T>(
        self,
        seats: &[Seat],
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut found: Vec<Option<T>> = seats.iter().map(|_| None).collect();
        self.entries(|key, value| {
            let seat = Seat::among(key, seats)?;
            if found[seat.index()].replace(read(value).map_err(|error| error.at(seat))?).is_some() {
                fail!("seat {seat} is given twice");
            }
            Ok(())
        })?;
        let missing = |seat: &Seat| Error::new(format!("seat {seat} is missing"));
        found.into_iter().zip(seats).map(|(value, seat)| value.ok_or_else(|| missing(seat))).collect()
    }

    /// Cuts an object or a list into its parts. Serde would check the syntax again at every level.
    fn walk(self, mut visit: impl FnMut(&str, Self) -> Result<()>) -> Result<()> {
        let is_object = self.is_object();
        let mut rest = &self.0[1..];
        while let Some(first) = next_value(&mut rest) {
            match is_object.then(|| next_value(&mut rest)).flatten() {
                Some(value) => visit(&first.string()?, value)?,
                None => visit("", first)?,
            }
        }
        Ok(())
    }
}

/// The text of a JSON string. Half of a surrogate pair, as is left of an emoji that was cut, becomes U+FFFD.
fn unescaped(json: &str) -> Result<String, serde_json::Error> {
    struct Text;

    impl de::Visitor<'_> for Text {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a string")
        }

        /// Serde gives half a pair as three bytes, of which only the first is 0xED.
        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                if chunk.invalid().starts_with(&[0xED]) {
                    text.push(char::REPLACEMENT_CHARACTER);
                }
            }
            Ok(text)
        }
    }

    de::Deserializer::deserialize_bytes(&mut serde_json::Deserializer::from_str(json), Text)
}

/// Takes the next key or value from the inside of an object or a list whose syntax is sound.
#[inline]
fn next_value<'a>(rest: &mut &'a str) -> Option<Value<'a>> {
    let bytes = rest.as_bytes();
    let start = bytes.iter().position(|&byte| byte > b' ' && byte != b',' && byte != b':')?;
    let mut end = start;
    let mut depth = 0_usize;
    loop {
        match *bytes.get(end)? {
            b'"' => {
                end += 1;
                while *bytes.get(end)? != b'"' {
                    end += 1 + usize::from(bytes[end] == b'\\');
                }
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.checked_sub(1)?,
            _ if depth == 0 => {
                end += bytes[end + 1..]
                    .iter()
                    .position(|&byte| byte <= b' ' || matches!(byte, b',' | b'}' | b']'))?
            }
            _ => {}
        }
        end += 1;
        if depth == 0 {
            let value = Value(&rest[start..end]);
            *rest = &rest[end..];
            return Some(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::{Value as Json, json};

    use super::*;

    fn rebuilt(value: Value) -> Json {
        let mut parts = Vec::new();
        let mut keep = |key: &str, part: Value| {
            parts.push((key.to_owned(), rebuilt(part)));
            Ok(())
        };
        match value.json().as_bytes()[0] {
            b'{' => value.entries(keep).map(|()| Json::Object(parts.into_iter().collect())).unwrap(),
            b'[' => value
                .each(|item| keep("", item))
                .map(|()| parts.into_iter().map(|part| part.1).collect())
                .unwrap(),
            _ => serde_json::from_str(value.json()).unwrap(),
        }
    }

    fn any_json() -> impl Strategy<Value = Json> {
        const TEXT: &str = r#"[a"\\{}\[\],: \n♠]{0,5}"#;
        let leaf = prop_oneof![
            Just(json!(null)),
            Just(json!(-1.5)),
            any::<i8>().prop_map(Json::from),
            TEXT.prop_map(Json::from)
        ];
        leaf.prop_recursive(4, 30, 4, |inner| {
            let object = prop::collection::vec((TEXT, inner.clone()), 0..4)
                .prop_map(|pairs| Json::Object(pairs.into_iter().collect()));
            prop_oneof![object, prop::collection::vec(inner, 0..4).prop_map(Json::from)]
        })
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

        #[test]
        fn values_are_cut_where_serde_cuts_them(json in any_json()) {
            for text in [format!("{json}"), format!("{json:#}")] {
                prop_assert_eq!(&rebuilt(Value::at_start(text.as_bytes()).unwrap().0), &json);
            }
        }
    }
}
