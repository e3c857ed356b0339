//! Looking into a record's `meta`, which is kept as the text of a JSON object.

use crate::json::Value;

/// Visits the keys that have a value other than `null`.
pub(crate) fn each_meta_entry(meta: &str, mut visit: impl FnMut(&str, Value)) {
    // The text was checked to be an object when its record was read.
    let _ = Value::read(meta, |object| {
        object.entries(|key, value| {
            if !value.is_null() {
                visit(key, value);
            }
            Ok(())
        })
    });
}

/// The value of the first key that is wanted, as `spell` gives it.
fn first_value(meta: &str, is_wanted: impl Fn(&str) -> bool, spell: fn(Value<'_>) -> &str) -> Option<String> {
    let mut found = None;
    each_meta_entry(meta, |key, value| {
        if found.is_none() && is_wanted(key) {
            found = Some(spell(value).to_owned());
        }
    });
    found
}

pub(super) fn meta_json(meta: &str, key: &str) -> Option<String> {
    first_value(meta, |other| other == key, |value| value.json())
}

/// A string as its text, and anything else as JSON.
pub(super) fn meta_entry(meta: &str, key: &str) -> Option<String> {
    first_value(meta, |other| other == key, |value| value.text())
}

/// The value of a key that a person typed. One in another letter case serves if there is no exact one.
pub(crate) fn typed_meta_entry(meta: &str, key: &str) -> Option<String> {
    let in_any_case = || first_value(meta, |other| other.eq_ignore_ascii_case(key), |value| value.text());
    meta_entry(meta, key).or_else(in_any_case)
}

pub(crate) fn each_meta_key(meta: &str, mut visit: impl FnMut(&str)) {
    each_meta_entry(meta, |key, _| visit(key));
}
