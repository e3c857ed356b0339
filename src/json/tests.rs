//! The reader against serde's.

use std::cell::RefCell;

use serde_json::{Value as Json, json};

use super::{DEEPEST, Fields, Parser, Value};
use crate::chance::{Chance, Rng};
use crate::properties::mutated;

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

fn any_text(rng: &mut Rng) -> String {
    let letters: Vec<char> = "aaaabbbb0\"\\{}[],: \n\u{1}\u{7f}♠😀".chars().collect();
    (0..rng.below(4) * rng.below(8)).map(|_| letters[rng.below(letters.len())]).collect()
}

fn any_json(depth: usize, rng: &mut Rng) -> Json {
    match rng.below(if depth < 4 { 9 } else { 5 }) {
        0 => [json!(null), json!(true), json!(false), json!(-1.5e-7), json!(1e21)][rng.below(5)].clone(),
        1 => json!(rng.next_word() as i64 >> rng.below(64)),
        2..=4 => any_text(rng).into(),
        5 | 6 => (0..rng.below(5)).map(|_| any_json(depth + 1, rng)).collect(),
        _ => (0..rng.below(5)).map(|_| (any_text(rng), any_json(depth + 1, rng))).collect(),
    }
}

#[test]
fn the_reader_agrees_with_serde_on_what_is_json_and_what_it_holds() {
    let mut rng = Chance::new(1, 0).for_deal();
    let mut refused = 0;
    for _ in 0..3000 {
        let json = any_json(0, &mut rng);
        // The same keys come again and again, as in a log.
        let json = json!([json, json, json]);
        let with_spaces = format!("{json:#}").replace('\n', " ");
        for text in [format!("{json}"), format!("{json:#}"), with_spaces] {
            assert_eq!(ours(&text), serde_json::from_str(&text).ok(), "{text}");
            let mut compact = String::new();
            Value::read(&text, |value| {
                value.write_compact(&mut compact);
                Ok(())
            })
            .unwrap();
            assert_eq!(compact, json.to_string());
            for _ in 0..10 {
                let Ok(damaged) = String::from_utf8(mutated(text.as_bytes(), &mut rng)) else { continue };
                let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&damaged).is_ok();
                assert_eq!(ours(&damaged).is_some(), is_json, "{damaged}");
                if let Ok(serdes) = serde_json::from_str::<Json>(&damaged) {
                    assert_eq!(ours(&damaged), Some(serdes), "{damaged}");
                }
                refused += u32::from(!is_json);
            }
        }
    }
    assert!(refused > 10_000);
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
