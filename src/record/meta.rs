//! Looking into a record's `meta`, which is kept as the text of a JSON object.

use crate::json::Value;

/// Visits the keys that have a value other than `null`.
fn each_entry<'a>(meta: &'a str, mut visit: impl FnMut(&str, Value<'a>)) {
    let Ok((object, _)) = Value::at_start(meta.as_bytes()) else { return };
    // The text was checked to be an object when its record was read.
    let _ = object.entries(|key, value| {
        if value.json() != "null" {
            visit(key, value);
        }
        Ok(())
    });
}

fn first_value<'a>(meta: &'a str, is_wanted: impl Fn(&str) -> bool) -> Option<Value<'a>> {
    let mut found = None;
    each_entry(meta, |key, value| {
        if found.is_none() && is_wanted(key) {
            found = Some(value);
        }
    });
    found
}

pub(super) fn meta_value<'a>(meta: &'a str, key: &str) -> Option<Value<'a>> {
    first_value(meta, |other| other == key)
}

/// A string as its text, and anything else as JSON.
fn as_text(value: Value) -> String {
    value.string().map_or_else(|_| value.json().to_owned(), Into::into)
}

pub(super) fn meta_entry(meta: &str, key: &str) -> Option<String> {
    meta_value(meta, key).map(as_text)
}

/// The value of a key that a person typed. One in another letter case serves if there is no exact one.
pub(crate) fn typed_meta_entry(meta: &str, key: &str) -> Option<String> {
    let in_any_case = || first_value(meta, |other| other.eq_ignore_ascii_case(key));
    meta_value(meta, key).or_else(in_any_case).map(as_text)
}

pub(crate) fn each_meta_key(meta: &str, mut visit: impl FnMut(&str)) {
    each_entry(meta, |key, _| visit(key));
}
