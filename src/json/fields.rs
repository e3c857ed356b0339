//! The known fields of an object.

use super::value::Value;
use crate::error::{Error, Result, fail};
use crate::seat::Seat;

/// The known fields of an object.
pub(crate) struct Fields<'a> {
    found: [Field<'a>; MOST_FIELDS],
    count: usize,
}

const MOST_FIELDS: usize = 16;

#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'static str,
    value: Value<'a>,
    /// Whether the key had the very spelling of `name`. Such a key wins over one in another case.
    exact: bool,
    twice: bool,
}

impl<'a> Fields<'a> {
    /// Keeps the fields of `object` that are in one of the lists of `known` names.
    pub(crate) fn of(object: Value<'a>, known: [&[&'static str]; 2]) -> Result<Self> {
        debug_assert!(known[0].len() + known[1].len() <= MOST_FIELDS);
        let blank = Field { name: "", value: object, exact: false, twice: false };
        let mut fields = Self { found: [blank; MOST_FIELDS], count: 0 };
        object.entries(|key, value| {
            if let Some(&name) = known.into_iter().flatten().find(|name| name.eq_ignore_ascii_case(key)) {
                fields.keep(Field { name, value, exact: name == key, twice: false });
            }
            Ok(())
        })?;
        Ok(fields)
    }

    fn keep(&mut self, field: Field<'a>) {
        match self.found[..self.count].iter_mut().find(|earlier| earlier.name == field.name) {
            Some(earlier) if earlier.exact == field.exact => earlier.twice = true,
            Some(earlier) if field.exact => *earlier = field,
            Some(_) => {}
            None => {
                self.found[self.count] = field;
                self.count += 1;
            }
        }
    }

    /// Whether a field is there at all, even as `null`.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.found[..self.count].iter().any(|field| field.name == name)
    }

    /// The value of a field, unless it is absent or `null`.
    pub(crate) fn get(&self, name: &str) -> Result<Option<Value<'a>>> {
        match self.found[..self.count].iter().find(|field| field.name == name) {
            Some(field) if field.twice => fail!("`{name}` is given twice"),
            Some(field) if field.value.json() != "null" => Ok(Some(field.value)),
            _ => Ok(None),
        }
    }

    /// Reads a field that may be absent.
    pub(crate) fn maybe<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name)?.map(|value| read(value).map_err(|error| error.at(name))).transpose()
    }

    /// Reads a field that must be there.
    pub(crate) fn need<T>(&self, name: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<T> {
        self.maybe(name, read)?.ok_or_else(|| Error::new(format!("`{name}` is missing")))
    }

    /// Parses the word of a field that must be there.
    pub(crate) fn parse<T: std::str::FromStr<Err = Error>>(&self, name: &str) -> Result<T> {
        self.need(name, |value| value.word()?.parse())
    }

    pub(crate) fn seat(&self, name: &str, seats: &[Seat]) -> Result<Seat> {
        self.need(name, |value| value.seat(seats))
    }
}
