//! A log of interleaved lines must get, through a map, the verdicts of its plain records.

use std::fmt::Write;

use serde_json::{Value, json};

use super::case::Case;
use crate::chance::Rng;
use crate::library::{Record, read_with_map, verify};
use crate::rulebook::{Probe, Switches};
use crate::words::joined;

const GAMES_IN_A_LOG: u64 = 3;
const FIELDS: [&str; 7] = ["id", "op", "seat", "what", "pile", "other", "rest"];

/// One line of a log, by [`FIELDS`].
type Line = [Value; 7];

fn shuffled<T>(mut items: Vec<T>, rng: &mut Rng) -> Vec<T> {
    (1..items.len()).rev().for_each(|place| items.swap(place, rng.below(place + 1)));
    items
}

/// The game as a move list with seats. A play is a list of its cards.
fn move_list<G: Probe>(case: &Case<G>) -> Value {
    let record = case.finished().to_json();
    let events = serde_json::from_str::<Value>(&record).unwrap()["events"].take();
    let is_play = |event: &&Value| ["lead", "play"].contains(&event["type"].as_str().unwrap());
    let mut plays = events.as_array().unwrap().iter().filter(is_play).peekable();
    let mut moves = Vec::new();
    for (seat, choice) in verify(&record).moves() {
        let is_its_play = |play: &&Value| {
            play["card"] == choice || (play["cards"].is_array() && !choice.contains(char::is_lowercase))
        };
        let cards = plays
            .next_if(is_its_play)
            .map(|play| play.get("cards").cloned().unwrap_or(json!([play["card"]])));
        moves.push(json!({"seat": seat.name(), "move": cards.unwrap_or(choice.into())}));
    }
    let (deal, rules): (Value, Value) =
        (case.deal_json().parse().unwrap(), case.rules.json().parse().unwrap());
    let scores = &events.as_array().unwrap().last().unwrap()["scores"];
    json!({"game": G::NAME, "rules": rules, "deal": deal, "moves": moves, "scores": scores})
}

fn plant_fault(record: &mut Value, seats: &[&str], rng: &mut Rng) {
    let (kind, seat) = (rng.below(8), seats[rng.below(seats.len())]);
    let moves = record["moves"].as_array_mut().unwrap();
    let (place, other) = (rng.below(moves.len()), rng.below(moves.len()));
    match kind {
        0 => moves[place]["seat"] = seat.into(),
        1 => moves[place]["move"] = moves[other]["move"].clone(),
        2 => drop(moves.remove(place)),
        3 => record["scores"][seat] = (record["scores"][seat].as_i64().unwrap() + 1).into(),
        4 => {
            let deal = &mut record["deal"];
            let cards = if deal["board"].is_array() { &mut deal["board"] } else { &mut deal["hands"][seat] };
            cards[0] = cards[1].clone();
        }
        _ => {}
    }
}

/// What one log calls its fields, seats and cards.
struct Dialect {
    fields: Vec<String>,
    seats: Vec<(&'static str, String)>,
    cards: Vec<String>,
    first_card: usize,
}

impl Dialect {
    fn seat(&self, name: &Value) -> Value {
        self.seats
            .iter()
            .find(|(own, _)| name == own)
            .map_or(name.clone(), |(_, theirs)| theirs.as_str().into())
    }

    /// A card gets its number when it first comes up.
    fn numbers(&mut self, cards: &Value) -> Value {
        let number = |card: &Value| {
            if !self.cards.iter().any(|known| card == known) {
                self.cards.push(card.as_str().unwrap().to_owned());
            }
            self.first_card + self.cards.iter().position(|known| card == known).unwrap()
        };
        cards.as_array().map_or(Value::Null, |cards| cards.iter().map(number).collect())
    }

    fn lines(&mut self, id: u64, record: &Value, seats: &[&str]) -> Vec<Line> {
        let line = |op: &str, fields: [Value; 5]| {
            let [seat, what, pile, other, rest] = fields;
            [id.into(), op.into(), seat, what, pile, other, rest]
        };
        let deal = &record["deal"];
        let hands = seats.iter().map(|&seat| self.numbers(&deal["hands"][seat])).collect();
        let pile = self.numbers(deal.get("board").unwrap_or(&deal["kitty"]));
        let opener = self.seat(deal.get("first").unwrap_or(&deal["dealer"]));
        let other = self.seat(deal.get("leader").unwrap_or(&deal["vulnerable"]));
        let mut lines = vec![line("deal", [opener, hands, pile, other, record["rules"].clone()])];
        for entry in record["moves"].as_array().unwrap() {
            let what = match entry["move"].as_str().map(|words| words.split_once(" P").ok_or(words)) {
                Some(Ok((verb, seat))) => {
                    format!("{verb} {}", self.seat(&format!("P{seat}").into()).as_str().unwrap()).into()
                }
                Some(Err(words)) => words.into(),
                None => self.numbers(&entry["move"]),
            };
            lines.push(line("act", [self.seat(&entry["seat"]), what, Value::Null, Value::Null, Value::Null]));
        }
        let scores = seats.iter().map(|&seat| record["scores"][seat].clone()).collect();
        lines.push(line("end", [Value::Null, scores, Value::Null, Value::Null, Value::Null]));
        lines
    }

    fn map(&self, format: &str, record: &Value) -> String {
        let [id, op, seat, what, pile, other, rest] = [0, 1, 2, 3, 4, 5, 6].map(|place| &self.fields[place]);
        let mut of_deal = format!("rules = '{{{rest}}}'\n");
        for key in record["deal"].as_object().unwrap().keys() {
            let field = match key.as_str() {
                "hands" => what,
                "kitty" | "board" => pile,
                "first" | "dealer" => seat,
                _ => other,
            };
            writeln!(of_deal, "{key} = '{{{field}}}'").unwrap();
        }
        let pattern = joined(self.fields.iter().map(|name| format!("(?P<{name}>[^~]*)")), "~");
        let pattern = if format == "text" { format!("match = '^{pattern}$'\n") } else { String::new() };
        let seats = json!(Vec::from_iter(self.seats.iter().map(|(_, name)| name)));
        let (game, cards, first_card) = (&record["game"], self.cards.join(" "), self.first_card);
        format!(
            "game = {game}\nformat = '{format}'\nid = 'no. {{{id}}}'\nseats = {seats}\ncards = '{cards}'\nfirst_card = {first_card}\n\
             [[line]]\n{pattern}when.{op} = 'deal'\n{of_deal}\
             [[line]]\n{pattern}when.{op} = 'act'\nseat = '{{{seat}}}'\nmove = '{{{what}}}'\n\
             [[line]]\n{pattern}when.{op} = 'end'\nscores = '{{{what}}}'\n"
        )
    }

    fn file(&self, format: &str, lines: &[Line]) -> String {
        let cell = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            _ => value.to_string(),
        };
        let mut text = if format == "csv" { self.fields.join(",") + "\n" } else { String::new() };
        for line in lines {
            text += &match format {
                "json" => Value::from_iter(self.fields.iter().cloned().zip(line.iter().cloned())).to_string(),
                "csv" => {
                    joined(line.iter().map(|value| format!("\"{}\"", cell(value).replace('"', "\"\""))), ",")
                }
                _ => joined(line.iter().map(cell), "~"),
            };
            text.push('\n');
        }
        text
    }
}

fn interleaved(mut games: Vec<Vec<Line>>, rng: &mut Rng) -> Vec<Line> {
    let mut lines = Vec::new();
    while !games.is_empty() {
        let game = rng.below(games.len());
        lines.push(games[game].remove(0));
        games.retain(|rest| !rest.is_empty());
    }
    lines
}

fn finding(record: &Record) -> String {
    format!(
        "{} {:?} {:?} {:?} {:?}",
        record.verdict(),
        record.rule_name(),
        record.event(),
        record.scores(),
        record.moves()
    )
}

pub(super) fn a_map_gives_the_verdicts_of_the_plain_records<G: Probe>(case: Case<G>) {
    let mut rng = case.rng();
    let seats = Vec::from_iter(G::seats(&case.rules).iter().map(|seat| seat.name()));
    let seat_names = [
        ["0", "1", "2", "3", "4", "5"],
        ["P6", "P5", "P4", "P3", "P2", "P1"],
        ["东", "南", "西", "北", "a", "b"],
    ];
    let seat_names = shuffled(seat_names[rng.below(3)].map(str::to_owned).into(), &mut rng);
    let mut dialect = Dialect {
        fields: shuffled(FIELDS.map(|name| format!("{name}{}", "_x".repeat(rng.below(5)))).into(), &mut rng),
        seats: G::SEATS.iter().map(|seat| seat.name()).zip(seat_names).collect(),
        cards: Vec::new(),
        first_card: rng.below(300),
    };
    let others = (1..GAMES_IN_A_LOG)
        .map(|step| move_list(&Case::<G>::simulated(case.rules, case.seed, case.index + step)));
    let mut records = Vec::from_iter([move_list(&case)].into_iter().chain(others));
    records.iter_mut().for_each(|record| plant_fault(record, &seats, &mut rng));
    let games = (0..).zip(&records).map(|(id, record)| dialect.lines(id, record, &seats)).collect();
    let lines = interleaved(games, &mut rng);
    let expected = Vec::from_iter(records.iter().map(|record| finding(&verify(record.to_string()))));

    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    for format in ["json", "csv", "text"] {
        let map = save("map.toml", dialect.map(format, &records[0]));
        let (before, after) = lines.split_at(rng.below(lines.len()));
        let whole = vec![save("whole", dialect.file(format, &lines))];
        let halves =
            vec![save("before", dialect.file(format, before)), save("after", dialect.file(format, after))];
        for files in [whole, halves] {
            let mut found = Vec::from_iter(read_with_map(files, &map).unwrap().map(Result::unwrap));
            found.sort_by_key(|record| record.meta().map(str::to_owned));
            let messages = Vec::from_iter(found.iter().map(Record::message));
            assert_eq!(Vec::from_iter(found.iter().map(finding)), expected, "{format}: {messages:?}");
        }
    }
}
