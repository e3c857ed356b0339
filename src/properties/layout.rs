//! A record as another program might write it.

use serde_json::Value as Json;

use crate::chance::Rng;

/// The same JSON with its keys shuffled, white space strewn in, and fields that no reader knows.
pub(super) fn relaid(json: &Json, rng: &mut Rng) -> String {
    const SPACES: [&str; 5] = ["", "", " ", " ", "\t \r"];
    let space = SPACES[rng.below(SPACES.len())];
    match json {
        Json::Array(items) => {
            let items: Vec<String> = items.iter().map(|item| relaid(item, rng)).collect();
            format!("[{}]", items.join(&format!(",{space}")))
        }
        Json::Object(fields) => {
            let mut entries = Vec::new();
            for (key, value) in fields {
                let entry = format!("{}:{space}{}", spelled(key, rng), relaid(value, rng));
                entries.insert(rng.below(entries.len() + 1), entry);
            }
            if fields.contains_key("type") || fields.contains_key("game") {
                entries.insert(rng.below(entries.len() + 1), unknown_field(rng));
            }
            format!("{{{space}{}}}", entries.join(&format!("{space},")))
        }
        Json::String(text) => spelled(text, rng),
        _ => json.to_string(),
    }
}

/// A string, now and then with its first letter as an escape.
fn spelled(text: &str, rng: &mut Rng) -> String {
    let plain = Json::from(text).to_string();
    match text.bytes().next() {
        Some(first) if first.is_ascii_alphanumeric() && rng.below(20) == 0 => {
            format!("\"\\u{first:04x}{}", &plain[2..])
        }
        _ => plain,
    }
}

fn unknown_field(rng: &mut Rng) -> String {
    match rng.below(3) {
        0 => format!(r#""sent":{}.{}"#, rng.next_word() >> 33, rng.below(1000)),
        1 => format!(r#""seating":"{:x}""#, rng.next_word()),
        _ => r#""client":{"type":"pass","seat":["N",null]}"#.to_owned(),
    }
}
