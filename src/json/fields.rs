//! The fields of an object, by their names in any letter case.

use super::token::{KeySet, SMALL_LETTERS, Token, after_entry, head_of};
use super::value::Value;
use crate::error::{Error, Result};
use crate::seat::Seat;

/// An object whose fields are asked for by name. Those that nobody asks for are ignored.
pub(crate) struct Fields<'a> {
    object: Value<'a>,
    /// The tokens of its keys and values.
    entries: &'a [Token],
    keys: KeySet,
}

// Each lookup is inlined, so that its name becomes a few constants.
impl<'a> Fields<'a> {
    #[inline]
    pub(crate) fn of(object: Value<'a>) -> Result<Self> {
        if !object.is_object() {
            return Err(object.is_not("an object"));
        }
        let token = object.token();
        Ok(Self { object, entries: &object.tokens[1..token.size()], keys: KeySet((token.head >> 32) as u32) })
    }

    /// The value of a field, even if it is `null`.
    ///
    /// Nearly always a key is either just the name, or starts differently. The rest is left to [`Self::find_with_care`].
    #[inline(always)]
    fn find(&self, name: &str) -> Result<Option<Value<'a>>> {
        let document = self.object.document;
        let head = head_of(name.as_bytes());
        if !self.keys.may_have(KeySet::of(head)) {
            return Ok(None);
        }
        let mut found = None;
        let mut rest = self.entries;
        while let [key, value, ..] = rest {
            if key.head | SMALL_LETTERS == head | SMALL_LETTERS {
                if found.is_some() || !(Value { document, tokens: rest }).is_exactly(name) {
                    return self.find_with_care(name);
                }
                found = Some(Value { document, tokens: &rest[1..] });
                if !self.keys.may_repeat() {
                    break;
                }
            }
            rest = after_entry(rest, *value);
        }
        Ok(found)
    }

    /// A key with the very spelling of `name` wins over one in another case.
    #[cold]
    fn find_with_care(&self, name: &str) -> Result<Option<Value<'a>>> {
        for is_name in [|key: &str, name: &str| key == name, str::eq_ignore_ascii_case] {
            let mut found = None;
            self.object.entries(|key, value| {
                if is_name(key, name) && found.replace(value).is_some() {
                    return Err(Error::new(format!("`{name}` is given twice")));
                }
                Ok(())
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Whether a field is there at all, even as `null`.
    pub(crate) fn has(&self, name: &str) -> bool {
        !matches!(self.find(name), Ok(None))
    }

    /// The value of a field, unless it is absent or `null`.
    #[inline(always)]
    pub(crate) fn get(&self, name: &str) -> Result<Option<Value<'a>>> {
        Ok(self.find(name)?.filter(|value| !value.is_null()))
    }

    /// Reads a field that may be absent.
    #[inline(always)]
    pub(crate) fn maybe<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.get(name)? else { return Ok(None) };
        read(value).map(Some).map_err(|error| error.at(name))
    }

    /// Reads a field that must be there.
    #[inline(always)]
    pub(crate) fn need<T>(&self, name: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<T> {
        self.maybe(name, read)?.ok_or_else(|| missing(name))
    }

    /// Parses the word of a field that must be there.
    #[inline(always)]
    pub(crate) fn parse<T: std::str::FromStr<Err = Error>>(&self, name: &str) -> Result<T> {
        self.need(name, |value| value.word()?.parse())
    }

    #[inline(always)]
    pub(crate) fn seat(&self, name: &str, seats: &[Seat]) -> Result<Seat> {
        self.need(
            name,
            #[inline(always)]
            |value| value.seat(seats),
        )
    }
}

#[cold]
fn missing(name: &str) -> Error {
    Error::new(format!("`{name}` is missing"))
}
