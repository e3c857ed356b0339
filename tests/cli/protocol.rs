//! Every message that a bot is sent, compared with what the game's log says it should be.
#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::bots::faulty;
use crate::support::{Run, assert_mentions, events, kibitzer, records};

const SEED: &str = "918273645546";
const RANKS: &str = "3456789TJQKA2BR";
const ANIMALS: [&str; 8] = ["elephant", "lion", "tiger", "leopard", "wolf", "dog", "cat", "rat"];

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn of_type<'a>(past: &'a [Value], types: &[&str]) -> Vec<&'a Value> {
    past.iter().filter(|event| types.contains(&text(&event["type"]))).collect()
}

/// A field of the first event of a type, or `null`.
fn stated<'a>(past: &'a [Value], name: &str, field: &str) -> &'a Value {
    of_type(past, &[name]).first().map_or(&Value::Null, |event| &event[field])
}

fn ranks<'a>(cards: impl IntoIterator<Item = &'a Value>) -> String {
    let mut ranks: Vec<char> = cards.into_iter().filter_map(|card| text(card).chars().last()).collect();
    ranks.sort_by_key(|&rank| RANKS.find(rank));
    ranks.into_iter().collect()
}

/// An event as an entry of `history`, if it is a decision.
fn decision(event: &Value) -> Option<Value> {
    let path = |sign| format!("{}{sign}{}", text(&event["from"]), text(&event["to"]));
    let choice = match text(&event["type"]) {
        "lead" | "play" => event["card"].as_str().map_or_else(|| ranks(list(&event["cards"])), str::to_owned),
        "bid" if event["bid"] != 0 => format!("bid {}", event["bid"]),
        "bid" | "pass" => "pass".to_owned(),
        "call" => text(&event["call"]).to_owned(),
        "flip" => text(&event["square"]).to_owned(),
        "move" => path('-'),
        "attack" => path('x'),
        _ => return None,
    };
    Some(json!({"seat": event["seat"], "move": choice}))
}

/// The cards that a seat still holds.
fn held<'a>(past: &'a [Value], seat: &str) -> Vec<&'a Value> {
    let kitty = if stated(past, "landlord", "seat") == seat { list(&past[0]["kitty"]) } else { &[] };
    let is_played =
        |card| past.iter().any(|event| &event["card"] == card || list(&event["cards"]).contains(card));
    list(&past[0]["hands"][seat]).iter().chain(kitty).filter(|&card| !is_played(card)).collect()
}

/// The plays of the unfinished trick.
fn trick(past: &[Value]) -> Vec<&Value> {
    of_type(past.rsplit(|event| event["type"] == "trick_win").next().unwrap(), &["lead", "play"])
}

fn bridge(past: &[Value], seat: &str, _: &Value) -> Value {
    let won = |seat| of_type(past, &["trick_win"]).iter().filter(|event| event["seat"] == seat).count();
    json!({
        "hand": held(past, seat),
        "dealer": past[0]["dealer"],
        "trick": trick(past).into_iter().filter_map(decision).collect::<Value>(),
        "tricks_won": {"N": won("N"), "E": won("E"), "S": won("S"), "W": won("W")},
    })
}

fn contract_bridge(past: &[Value], seat: &str, next: &Value) -> Value {
    let (mut view, declarer) = (bridge(past, seat, next), stated(past, "contract", "declarer"));
    let dummy = declarer.as_str().and_then(|seat| "NESW".find(seat)).map(|place| &"SWNE"[place..=place]);
    view["phase"] = json!(if declarer.is_null() { "auction" } else { "play" });
    view["vulnerable"] = past[0]["vulnerable"].clone();
    view["contract"] = stated(past, "contract", "contract").clone();
    view["declarer"] = declarer.clone();
    view["dummy"] =
        json!(dummy.filter(|_| !of_type(past, &["lead"]).is_empty()).map(|seat| held(past, seat)));
    view["playing_for"] = next["seat"].clone();
    view
}

fn doudizhu(past: &[Value], seat: &str, _: &Value) -> Value {
    let (landlord, kitty) = (stated(past, "landlord", "seat"), list(&past[0]["kitty"]));
    let others = ["P1", "P2", "P3"].into_iter().filter(|&other| other != seat);
    let unseen =
        others.flat_map(|other| held(past, other)).chain(kitty.iter().filter(|_| landlord.is_null()));
    let to_beat = |play: &Value| json!({"seat": play["seat"], "move": ranks(list(&play["cards"])), "kind": play["kind"]});
    json!({
        "phase": if landlord.is_null() { "bidding" } else { "play" },
        "hand": ranks(held(past, seat)),
        "kitty": landlord.as_str().map(|_| ranks(kitty)),
        "unseen": ranks(unseen),
        "first": past[0]["first"],
        "landlord": landlord,
        "stake": stated(past, "landlord", "stake"),
        "bombs": past.iter().filter(|event| event["kind"] == "bomb" || event["kind"] == "rocket").count(),
        "left": {"P1": held(past, "P1").len(), "P2": held(past, "P2").len(), "P3": held(past, "P3").len()},
        "to_beat": trick(past).pop().map(to_beat),
    })
}

fn beast(past: &[Value], seat: &str, _: &Value) -> Value {
    let place = |square: &Value| {
        let name = text(square).as_bytes();
        usize::from(name[0] - b'a' + 4 * (name[1] - b'1'))
    };
    let pieces =
        |types: &[&str]| of_type(past, types).iter().map(|event| text(&event["piece"])).collect::<Vec<_>>();
    let (shown, captured) = (pieces(&["flip", "reveal"]), pieces(&["capture"]));
    let mut board = list(&past[0]["board"]).to_vec();
    for (at, event) in past.iter().enumerate().filter(|(_, event)| !event["from"].is_null()) {
        let outcomes = past[at + 1..].iter().take_while(|outcome| decision(outcome).is_none());
        let fallen: Vec<_> = outcomes.filter(|outcome| outcome["type"] == "capture").collect();
        fallen.iter().for_each(|capture| board[place(&capture["square"])] = Value::Null);
        if board[place(&event["to"])].is_null() {
            board.swap(place(&event["from"]), place(&event["to"]));
        }
    }
    for piece in board.iter_mut().filter(|piece| piece.as_str().is_some_and(|name| !shown.contains(&name))) {
        *piece = json!("hidden");
    }
    let all =
        || ["red", "black"].into_iter().flat_map(|colour| ANIMALS.map(|animal| format!("{colour}_{animal}")));
    let colour = |first: &&str| if first.starts_with("red") == (seat == "P1") { "red" } else { "black" };
    json!({
        "colour": shown.first().map(colour),
        "board": board,
        "hidden": all().filter(|piece| !shown.contains(&piece.as_str())).collect::<Value>(),
        "captured": all().filter(|piece| captured.contains(&piece.as_str())).collect::<Value>(),
        "quiet": past.iter().rev().take_while(|event| event["type"] == "move").count(),
    })
}

/// A game's own fields of a view, from the events so far, the seat and the next event.
type Fields = fn(&[Value], &str, &Value) -> Value;

/// Checks the messages of one game, and returns the bot's seed.
fn check_game(record: &Value, seat: &str, fields: Fields, sent: &mut impl Iterator<Item = Value>) -> String {
    let (events, start) = (events(record), sent.next().unwrap());
    assert_eq!(start, json!({"type": "start", "seat": seat, "seed": start["seed"]}));
    let view = |at: usize| {
        let mut view = fields(&events[..at], seat, &events[at]);
        view["seat"] = json!(seat);
        view["history"] = events[..at].iter().filter_map(decision).collect();
        view
    };
    // Only the bot makes notes, and it makes one at every turn.
    for (at, event) in events.iter().enumerate().filter(|(_, event)| !event["note"].is_null()) {
        let (turn, view) = (sent.next().unwrap(), view(at));
        let (legal, number) = (list(&turn["legal"]), list(&view["history"]).len());
        assert_eq!(turn, json!({"type": "turn", "view": view, "legal": legal}));
        assert_eq!(legal[(7 * number + 1) % legal.len()], decision(event).unwrap()["move"]);
        assert_eq!(event["note"], format!("thought {number}"));
    }
    let last = events.len() - 1;
    assert_eq!(
        sent.next().unwrap(),
        json!({"type": "finish", "view": view(last), "scores": events[last]["scores"]})
    );
    text(&start["seed"]).to_owned()
}

/// Seats the bot second among `greedy` players, and checks all that it hears.
fn check_protocol(game: &str, seat: &str, fields: Fields) {
    const GAMES: usize = 12;
    let mut run =
        kibitzer(&format!("simulate {game} -n {GAMES} --seed {SEED} --jobs 1 --log - -p greedy -p"));
    let printed = run.arg(faulty("spy")).args((game != "beast").then_some("-pgreedy")).exits(0);
    let (log, mut sent) = (records(&printed.out), records(&printed.err).into_iter());
    let hello = json!({"type": "hello", "protocol": 1, "game": log[0]["game"], "rules": log[0]["rules"]});
    assert_eq!(sent.next(), Some(hello));
    assert_eq!(log[0]["players"][seat], "spy");
    let seeds: BTreeSet<_> = log.iter().map(|record| check_game(record, seat, fields, &mut sent)).collect();
    assert_eq!((seeds.len(), sent.next()), (GAMES, None));
    assert!(!printed.err.contains(SEED));
    assert_mentions(&kibitzer("replay -").write_stdin(printed.out).succeeds(), &["note: thought "]);
}

#[test]
fn bridge_is_sent_as_documented() {
    check_protocol("bridge", "E", bridge);
}

#[test]
fn contract_bridge_is_sent_as_documented() {
    check_protocol("contract-bridge", "E", contract_bridge);
}

#[test]
fn doudizhu_is_sent_as_documented() {
    check_protocol("doudizhu", "P2", doudizhu);
    check_protocol("doudizhu --rules douzero", "P2", doudizhu);
}

#[test]
fn beast_is_sent_as_documented() {
    check_protocol("beast", "P2", beast);
}

#[test]
fn scores_are_null_after_a_forfeit_and_legal_has_its_frozen_order() {
    let printed =
        kibitzer("simulate doudizhu --seed 7 -p").args([&faulty("spy"), "-p", &faulty("crash")]).exits(1);
    let sent: Vec<Value> = printed.err.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!(sent[2]["legal"], json!(["pass", "bid 1", "bid 2", "bid 3"]));
    assert_eq!((&sent[3]["type"], sent[3].get("scores")), (&json!("finish"), Some(&Value::Null)));
}
