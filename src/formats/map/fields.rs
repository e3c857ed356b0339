//! The fields of one line, in any format, and what a template makes of them.

use std::cell::RefCell;

use csv::StringRecord;
use regex::CaptureLocations;

use super::meaning::{LineKind, Map};
use super::template::{Field, Part, Template};
use crate::error::{Error, Result, excerpt, fail};
use crate::json::{Filling, Key, Parser, Value};
use crate::words::{FewNames, is_same_word, without_zero_fraction};

/// Where the lines of a shape have one of the map's fields.
#[derive(Clone, Copy)]
pub(super) struct FieldInShape {
    pub filling: usize,
    pub is_list: bool,
}

/// A line that is cut into its fields. `places` has, for each of the map's names, its column or group.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Json(Value<'a>),
    Shaped { text: &'a str, fillings: &'a [Filling], fields: &'a [Option<FieldInShape>] },
    Csv { cells: &'a StringRecord, places: &'a [Option<usize>], header: &'a StringRecord },
    Text { line: &'a str, groups: Option<&'a CaptureLocations>, places: &'a [Option<usize>] },
}

/// The value of a field or of a template. Text has no spaces around it.
#[derive(Clone, Copy)]
pub(super) enum Datum<'a> {
    Json(Value<'a>),
    Text(&'a str),
    /// The JSON of a list of whole numbers, or of strings without escapes.
    FlatList(&'a str),
    /// A list or a table that the map spells out.
    Spelled(&'a Template),
}

/// An item's place in a list, or its key in an object.
#[derive(Clone, Copy)]
pub(super) enum Label<'a> {
    Place(usize),
    Key(&'a str),
}

pub(super) type Visit<'v> = &'v mut dyn FnMut(Label, Datum) -> Result<()>;

impl<'a> Datum<'a> {
    /// One value as text. `null` is empty.
    #[inline(always)]
    pub(super) fn word(self) -> Result<&'a str> {
        match self {
            Self::Json(value) if value.is_null() => Ok(""),
            Self::Json(value) => value.word(),
            Self::Text(text) => Ok(text),
            Self::FlatList(list) => Err(Error::is_not(list, "text or a number")),
            Self::Spelled(_) => fail!("the map gives a list or a table where one value belongs"),
        }
    }

    /// Any value as text, with a list as its JSON.
    #[inline(always)]
    fn text(self) -> &'a str {
        match self {
            Self::Json(value) if value.is_list() || value.is_object() => value.json(),
            Self::FlatList(list) => list,
            _ => self.word().unwrap_or_default(),
        }
    }
}

/// Buffers for the texts and the JSON inside a line. One may be needed while another is in use.
#[derive(Default)]
pub(super) struct Spares {
    parsers: RefCell<Vec<Parser>>,
    texts: RefCell<Vec<String>>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub source: Source<'a>,
    pub map: &'a Map,
    pub spares: &'a Spares,
}

/// The part of some JSON that a path such as `hands.0` leads to.
fn follow<'v>(value: Value<'v>, path: &[Key]) -> Option<Value<'v>> {
    path.iter().try_fold(value, |value, key| match value.is_list() {
        true => value.items().ok()?.nth(key.name.parse().ok()?),
        false => value.field(key),
    })
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub(super) fn get(&self, name: usize) -> Option<Datum<'a>> {
        match self.source {
            Source::Json(object) => object.field(&self.map.names[name]).map(Datum::Json),
            Source::Shaped { text, fillings, fields } => {
                let FieldInShape { filling, is_list } = fields[name]?;
                let text = fillings[filling].of(text);
                Some(if is_list { Datum::FlatList(text) } else { Datum::Text(trimmed(text)) })
            }
            Source::Csv { cells, places, .. } => {
                Some(Datum::Text(match trimmed(cells.get(places[name]?)?) {
                    // This is how databases write an empty cell.
                    "NULL" | "\\N" => "",
                    cell => cell,
                }))
            }
            Source::Text { line, groups, places } => {
                let group = groups?.get((*places.get(name)?)?);
                Some(Datum::Text(group.map_or("", |(start, end)| trimmed(&line[start..end]))))
            }
        }
    }

    /// The text of a field, if that is one value without escapes or spaces around it.
    #[inline(always)]
    pub(super) fn plain_word(&self, name: usize) -> Option<&'a str> {
        match self.get(name)? {
            Datum::Json(value) => value.plain_text().filter(|word| is_trimmed(word)),
            Datum::Text(text) => Some(text),
            Datum::FlatList(_) | Datum::Spelled(_) => None,
        }
    }

    /// Calls `read` on the JSON that a text is, if it is.
    pub(super) fn with_json<T>(&self, text: &str, read: impl FnOnce(Value) -> T) -> Option<T> {
        let mut parser = self.spares.parsers.borrow_mut().pop().unwrap_or_default();
        let found = parser
            .inner_value(text.as_bytes(), |value| (value.json().len() == text.len()).then(|| read(value)));
        self.spares.parsers.borrow_mut().push(parser);
        found.flatten()
    }

    /// Calls `read` on a field, unless the line lacks it.
    fn with_field<T>(&self, field: &Field, read: impl FnOnce(Datum) -> T) -> Option<T> {
        match (self.get(field.name), &field.inside) {
            (Some(datum), _) => Some(read(datum)),
            (None, Some((root, path))) => {
                let (mut read, mut found) = (Some(read), None);
                self.reach_inside(*root, path, &mut |datum| found = read.take().map(|read| read(datum)));
                found
            }
            (None, None) => None,
        }
    }

    fn reach_inside(&self, root: usize, path: &[Key], read: &mut dyn FnMut(Datum)) -> Option<()> {
        let mut read_inside = |value: Value| follow(value, path).map(|value| read(Datum::Json(value)));
        match self.get(root)? {
            Datum::Json(value) if !value.is_string() => read_inside(value),
            text => self.with_json(text.text(), read_inside)?,
        }
    }

    /// The first `[[line]]` whose `when` fits.
    #[inline(always)]
    pub(super) fn kind(&self) -> Option<&'a LineKind> {
        self.map.lines.iter().find(|kind| self.fits(&kind.when))
    }

    #[inline(always)]
    pub(super) fn fits(&self, when: &[(Field, Vec<String>)]) -> bool {
        for (field, wanted) in when {
            let fits = match self.plain_word(field.name) {
                Some(word) if !word.ends_with('0') => is_among(word, wanted),
                _ => self.has_one_of(field, wanted),
            };
            if !fits {
                return false;
            }
        }
        true
    }

    /// A field that the line lacks counts as empty, and `3.0` as 3.
    fn has_one_of(&self, field: &Field, wanted: &[String]) -> bool {
        let fits = |text: &str| {
            is_among(text, wanted) || (text.ends_with('0') && is_among(without_zero_fraction(text), wanted))
        };
        self.with_field(field, |datum| fits(datum.text())).unwrap_or_else(|| is_among("", wanted))
    }

    /// The error for a field that the line lacks, if it does.
    pub(super) fn lack_of(&self, field: &Field) -> Option<Error> {
        self.with_field(field, |_| ()).is_none().then(|| self.missing(field))
    }

    #[cold]
    fn missing(&self, field: &Field) -> Error {
        let mut names = FewNames::default();
        match self.source {
            Source::Json(object) => drop(object.entries(|name, _| {
                names.add(name);
                Ok(())
            })),
            // Such a line is read again for its error.
            Source::Shaped { .. } => {}
            Source::Csv { cells, header, .. } => header
                .iter()
                .take(cells.len())
                .filter(|name| !name.is_empty())
                .for_each(|name| names.add(name)),
            Source::Text { places, .. } => {
                self.map
                    .names
                    .iter()
                    .zip(places)
                    .filter(|(_, place)| place.is_some())
                    .for_each(|(key, _)| names.add(&key.name));
            }
        }
        let mut cause = format!("the line has no field `{}`", self.map.names[field.name].name);
        cause.extend(names.listed().map(|names| format!("; it has {names}")));
        if let Some((root, _)) = field.inside
            && let Some(datum) = self.get(root)
        {
            cause += &format!(", and `{}` is `{}`", self.map.names[root].name, excerpt(datum.text()));
        }
        Error::new(cause)
    }

    /// Appends a template as text.
    pub(super) fn fill(&self, template: &Template, text: &mut String) -> Result<()> {
        let add = |field: &Field, text: &mut String| {
            let add_plainly = |datum: Datum| text.push_str(without_zero_fraction(datum.text()));
            self.with_field(field, add_plainly).ok_or_else(|| self.missing(field))
        };
        match template {
            Template::Field(field) => add(field, text),
            Template::Text(parts) => parts.iter().try_for_each(|part| match part {
                Part::Field(field) => add(field, text),
                Part::Text(fixed) => {
                    text.push_str(fixed);
                    Ok(())
                }
            }),
            _ => Datum::Spelled(template).word().map(drop),
        }
    }

    /// Calls `read` on the value of a template.
    pub(super) fn with<T>(&self, template: &Template, read: impl FnOnce(Datum) -> Result<T>) -> Result<T> {
        match (template, template.constant()) {
            (Template::Field(field), _) => {
                self.with_field(field, read).unwrap_or_else(|| Err(self.missing(field)))
            }
            (_, Some(text)) => read(Datum::Text(trimmed(text))),
            (Template::Text(_), _) => {
                let mut text = self.spares.texts.borrow_mut().pop().unwrap_or_default();
                text.clear();
                let result = self.fill(template, &mut text).and_then(|()| read(Datum::Text(trimmed(&text))));
                self.spares.texts.borrow_mut().push(text);
                result
            }
            _ => read(Datum::Spelled(template)),
        }
    }

    /// Visits the items of a list or an object. In text, that is JSON, an array of PostgreSQL, or values between separators.
    pub(super) fn each(&self, datum: Datum, visit: Visit) -> Result<()> {
        match datum {
            Datum::Json(list) if list.is_list() => list
                .items()?
                .enumerate()
                .try_for_each(|(place, item)| visit(Label::Place(place), Datum::Json(item))),
            Datum::Json(object) if object.is_object() => {
                object.entries(|key, value| visit(Label::Key(key), Datum::Json(value)))
            }
            Datum::Spelled(Template::List(items)) => (0..)
                .zip(items)
                .try_for_each(|(place, item)| self.with(item, |item| visit(Label::Place(place), item))),
            Datum::Spelled(Template::Table(entries)) => entries
                .iter()
                .try_for_each(|(key, value)| self.with(value, |value| visit(Label::Key(key), value))),
            _ => {
                let text = datum.word()?;
                let as_json = || self.with_json(text, |value| self.each(Datum::Json(value), visit));
                match text.starts_with(['[', '{']).then(as_json).flatten() {
                    Some(result) => result,
                    None => (0..)
                        .zip(items_of(text))
                        .try_for_each(|(place, item)| visit(Label::Place(place), Datum::Text(item))),
                }
            }
        }
    }
}

#[inline(always)]
fn is_among(text: &str, words: &[String]) -> bool {
    words.iter().any(|word| is_same_word(word, text))
}

#[inline(always)]
fn is_trimmed(text: &str) -> bool {
    let is_no_space = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
    is_no_space(text.as_bytes().first()) && is_no_space(text.as_bytes().last())
}

#[inline(always)]
fn trimmed(text: &str) -> &str {
    if is_trimmed(text) { text } else { text.trim() }
}

/// The items of a list that is no JSON, such as `{{1,2},{3,4}}`, `['ann', 'bo']`, `1 2|3 4` or `6 -3 -3`. They are parted by
/// the first of `|`, `;`, `,` and a space that stands outside their own brackets.
fn items_of(text: &str) -> Vec<&str> {
    let places_outside = |text: &str, separator: u8| {
        let (mut depth, mut places) = (0, Vec::new());
        for (place, byte) in text.bytes().enumerate() {
            depth +=
                i32::from(matches!(byte, b'[' | b'{' | b'(')) - i32::from(matches!(byte, b']' | b'}' | b')'));
            places.extend((depth == 0 && byte == separator).then_some(place));
        }
        places
    };
    let is_in_brackets = text.starts_with(['[', '{', '('])
        && b"]})".iter().any(|&closing| places_outside(text, closing).first() == Some(&(text.len() - 1)));
    let text = if is_in_brackets { text[1..text.len() - 1].trim() } else { text };
    let cuts = b"|;, "
        .iter()
        .filter(|separator| text.as_bytes().contains(separator))
        .map(|&separator| places_outside(text, separator))
        .find(|cuts| !cuts.is_empty());
    let (mut items, mut start) = (Vec::new(), 0);
    for end in cuts.into_iter().flatten().chain([text.len()]) {
        let is_between_spaces = start == end && !text[end..].starts_with(['|', ';', ',']);
        items.extend((!is_between_spaces).then(|| text[start..end].trim().trim_matches(['"', '\''])));
        start = end + 1;
    }
    items
}

#[cfg(test)]
mod tests {
    use super::items_of;

    #[test]
    fn a_list_is_cut_at_its_outermost_separator() {
        assert_eq!(items_of("{{1,2},{3,4}}"), ["{1,2}", "{3,4}"]);
        assert_eq!(items_of("[1, 2] [3, 4]"), ["[1, 2]", "[3, 4]"]);
        assert_eq!(items_of("['ann lee', 'bo']"), ["ann lee", "bo"]);
        assert_eq!(items_of("1,2||3,4"), ["1,2", "", "3,4"]);
        assert_eq!(items_of("6  -3 -3"), ["6", "-3", "-3"]);
        assert!(items_of("").is_empty() && items_of("{}").is_empty());
    }
}
