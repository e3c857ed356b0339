//! The reader against serde's.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value as Json, json};

use super::{DEEPEST, Fields, Filling, Parser, Shape, Value};
use crate::properties::{any_damage, config};

fn rebuilt(value: Value) -> Json {
    if value.is_object() {
        let mut entries = serde_json::Map::new();
        let keep = |key: &str, part| {
            entries.insert(key.to_owned(), rebuilt(part));
            Ok(())
        };
        value.entries(keep).unwrap();
        entries.into()
    } else if value.is_list() {
        value.children().map(rebuilt).collect()
    } else if value.is_string() {
        value.string().unwrap().into()
    } else {
        serde_json::from_str(value.json()).unwrap_or(Json::Null)
    }
}

fn ours(text: &str) -> Option<Json> {
    // One parser reads all the texts, so that it meets keys that it knows.
    thread_local!(static PARSER: RefCell<Parser> = RefCell::default());
    let (json, end) = PARSER.with_borrow_mut(|parser| parser.first_value(text.as_bytes(), rebuilt))?;
    text[end..].bytes().all(|byte| b" \n\r\t".contains(&byte)).then_some(json)
}

fn any_text() -> impl Strategy<Value = String> {
    let letters: Vec<char> = "aaaabbbb0\"\\{}[],: \n\u{1}\u{7f}♠😀".chars().collect();
    vec(select(letters), 0..20).prop_map(String::from_iter)
}

fn any_json() -> impl Strategy<Value = Json> {
    // A long list of plain strings is read in a way of its own.
    let words = vec!["", "3", "S3", "pass", "33344455", "a, b", "♠A"];
    let scalar = prop_oneof![
        1 => select(vec![json!(null), json!(true), json!(false), json!(-1.5e-7), json!(1e21)]),
        1 => (any::<i64>(), 0..64).prop_map(|(number, shift)| json!(number >> shift)),
        3 => any_text().prop_map(Json::from),
        1 => vec(prop_oneof![9 => select(words).prop_map(String::from), 1 => any_text()], 0..30).prop_map(Json::from),
    ];
    scalar.prop_recursive(4, 40, 5, |part| {
        prop_oneof![
            vec(part.clone(), 0..5).prop_map(Json::from),
            vec((any_text(), part), 0..5).prop_map(Json::from_iter),
        ]
    })
}

/// A value in three layouts. It comes three times, as the keys of a log come again and again.
fn layouts(json: &Json) -> [String; 3] {
    let thrice = json!([json, json, json]);
    let indented = format!("{thrice:#}");
    [thrice.to_string(), indented.replace('\n', " "), indented]
}

fn compacted(text: &str) -> String {
    let mut compact = String::new();
    let written = Value::read(text, |value| {
        value.write_compact(&mut compact);
        Ok(())
    });
    written.map(|()| compact).unwrap()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn the_reader_agrees_with_serde_on_what_json_holds(json in any_json()) {
        let texts = layouts(&json);
        for text in &texts {
            prop_assert_eq!(ours(text), serde_json::from_str(text).ok());
            prop_assert_eq!(&compacted(text), &texts[0]);
        }
    }

    #[test]
    fn the_reader_agrees_with_serde_on_what_is_json(json in any_json(), damages in vec(any_damage(), 1..20)) {
        for text in layouts(&json) {
            for damage in &damages {
                let Ok(damaged) = String::from_utf8(damage.done_to(text.as_bytes())) else { continue };
                let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&damaged).is_ok();
                prop_assert_eq!(ours(&damaged).is_some(), is_json, "{}", damaged);
                if let Ok(serdes) = serde_json::from_str::<Json>(&damaged) {
                    prop_assert_eq!(ours(&damaged), Some(serdes));
                }
            }
        }
    }
}

/// The shape of a line, and the same line followed by enough text to be read by a shape.
fn shape_and_text(line: &str) -> Option<(Shape, String)> {
    let ended = format!("{line}\n");
    let (shape, _) = Parser::default().first_value(ended.as_bytes(), |object| Shape::of(object, &ended))?;
    Some((shape, ended + &" ".repeat(16)))
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn what_fits_a_shape_is_json_with_the_same_keys(other in any_json(), damages in vec(any_damage(), 1..40)) {
        let model = json!({"time": 1.25, "seat": 10, "op": "out", "in": {"cards": [3, 40], "names": ["S3", "B"]}});
        let (shape, text) = shape_and_text(&model.to_string()).unwrap();
        let mut fillings = vec![Filling::default(); shape.len()];
        prop_assert_eq!(shape.read(&text, &mut fillings), Some(model.to_string().len() + 1));
        let damaged = damages.iter().filter_map(|damage| String::from_utf8(damage.done_to(text.as_bytes())).ok());
        for text in damaged.chain([text.replace("[3,40]", &other.to_string())]) {
            if let Some(length) = shape.read(&text, &mut fillings) {
                let keys = |json: &Json| Vec::from_iter(json.as_object().unwrap().keys().cloned());
                prop_assert!(serde_json::from_str::<serde::de::IgnoredAny>(&text[..length]).is_ok(), "{}", text);
                prop_assert!(ours(&text[..length]).is_some_and(|json| keys(&json) == keys(&model)), "{}", text);
            }
        }
    }
}

#[test]
fn numbers_follow_the_grammar() {
    for number in
        ["0", "-0", "10", "0.5", "1e5", "1E+5", "-1.25e-05", "12345678", "1234567890123456.12345678"]
    {
        assert!(ours(number).is_some() && ours(&format!("[{number}]")).is_some(), "{number}");
    }
    for text in [
        "01", "-01", "-", "+1", "1.", ".5", "1e", "1e+", "1.e5", "0x1", "NaN", "1 2", "tru", "", "\u{c}1",
        "1\u{c}",
    ] {
        assert!(ours(text).is_none() && ours(&format!("[{text},0]")).is_none(), "{text}");
    }
}

#[test]
fn nesting_has_its_limit() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert!(ours(&nested(DEEPEST)).is_some());
    assert!(ours(&nested(DEEPEST + 1)).is_none());
}

#[test]
fn a_field_is_found_in_any_case_or_spelling_and_only_once() {
    let seat = |object: &str| {
        let read = |value: Value| Fields::of(value)?.maybe("seat", |seat| seat.word().map(str::to_owned));
        Value::read(object, read).map_err(|error| error.to_string())
    };
    for object in [
        r#"{"seal":1,"seats":2,"seat":"N"}"#,
        r#"{"SEAT":"N"}"#,
        r#"{"Seat":"E","SEAT":"W","seat":" N "}"#,
        r#"{"\u0073eat":"\u004e"}"#,
        r#"{"inner":{"seat":"E"},"list":["seat","E"],"seat":"N"}"#,
    ] {
        assert_eq!(seat(object), Ok(Some("N".to_owned())), "{object}");
    }
    for object in
        [r#"{"seat":"N","seat":"N"}"#, r#"{"Seat":"N","SEAT":"N"}"#, r#"{"seat":"N","s\u0065at":null}"#]
    {
        assert_eq!(seat(object), Err("`seat` is given twice".to_owned()), "{object}");
    }
    assert_eq!(seat(r#"{"seat":null,"sea":"N"}"#), Ok(None));
}
