//! How `kibitzer audit` treats a deal that a log holds more than once.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::audit::{audit, fair, table, test};
use crate::conformance::shared_folder;
use crate::dealers::{DOUDIZHU, LAYOUTS, Layout};
use crate::support::{GAMES, Run, assert_mentions, events, kibitzer, number, read, records, rows};

/// One deal again and again, with each object's fields added to a copy.
fn copies(additions: &[Value]) -> Vec<Value> {
    let copy = |fields: &Value| {
        let mut record = fair(Layout::Bridge, 1).remove(0);
        record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        record
    };
    additions.iter().map(copy).collect()
}

#[test]
fn only_the_first_copy_is_counted() {
    for layout in LAYOUTS {
        let log = fair(layout, 90);
        let (once, again) = (table(&log, 0), table(&[&log[..50], &log[3..4], &log[50..]].concat(), 1));
        assert_eq!(once[..once.len() - 1], again[..again.len() - 1]);
        let repeats = test(&again, "repeats");
        assert_eq!([number(repeats, "deals"), number(repeats, "statistic")], [91.0, 1.0]);
        let has_boards = matches!(layout, Layout::ContractBridge);
        let advice = if has_boards { "`meta.board`" } else { "`seed` and `index`" };
        assert_mentions(&repeats["detail"], &[":4 (record 3) and ", ":51 (record 50)", advice]);
    }
}

#[test]
fn a_deal_that_comes_many_times_came_again_once() {
    let table = table(&copies(&vec![json!({}); 5]), 1);
    let repeats = test(&table, "repeats");
    assert_eq!([number(repeats, "deals"), number(repeats, "statistic")], [2.0, 1.0]);
}

#[test]
fn the_same_hands_in_other_seats_are_the_same_deal() {
    let suitless = Layout::Doudizhu { suits: false, kitty: true };
    for (layout, one, other) in [(Layout::Bridge, "N", "E"), (DOUDIZHU, "P1", "P3"), (suitless, "P2", "P3")] {
        let first = fair(layout, 1).remove(0);
        let mut swapped = first.clone();
        swapped["deal"]["hands"][one] = first["deal"]["hands"][other].clone();
        swapped["deal"]["hands"][other] = first["deal"]["hands"][one].clone();
        assert_eq!(test(&table(&[first, swapped], 1), "repeats")["verdict"], "fail");
    }
}

#[test]
fn the_same_hands_in_another_group_are_another_deal() {
    let table = table(&[fair(Layout::Bridge, 1), fair(Layout::ContractBridge, 1)].concat(), 0);
    assert!(table.iter().all(|row| row["deals"] == "1" && row["verdict"] == "too_few"));
}

#[test]
fn a_copy_is_a_replay_only_with_the_label_of_the_first() {
    let seeded =
        |seed: u8, index: u8, board: u8| json!({"seed": seed, "index": index, "meta": {"board": board}});
    let board = |board: Value| json!({"meta": {"board": board}});
    for (first, second, is_replay) in [
        (seeded(1, 2, 3), seeded(1, 2, 4), true),
        (seeded(1, 2, 3), seeded(1, 5, 3), false),
        (seeded(1, 2, 3), seeded(5, 2, 3), false),
        (seeded(1, 2, 3), board(json!(3)), false),
        (board(json!(3)), board(json!("3")), true),
        (board(json!(3)), board(json!(4)), false),
        (board(json!(3)), json!({}), false),
        (json!({}), board(json!(3)), false),
        (json!({"seed": 1}), json!({"seed": 1}), false),
        (json!({"seed": 1, "meta": {"board": 3}}), json!({"seed": 2, "meta": {"board": 3}}), true),
    ] {
        let table = table(&copies(&[first, second]), (!is_replay).into());
        assert_eq!(test(&table, "repeats")["deals"], if is_replay { "1" } else { "2" });
    }
}

#[test]
fn a_replay_at_another_event_or_date_is_a_warning() {
    let played = |event: &str, date: &str| json!({"meta": {"board": 1, "event": event, "date": date}});
    let first = played("Pairs", "2024.01.01");
    let alike = [first.clone(), first.clone(), json!({"meta": {"board": 1}})];
    assert_eq!(audit(&copies(&alike), "", 0).err, "");
    let others = [played("Teams", "2024.01.01"), played("Pairs", "2024.01.08")];
    let warning = audit(&copies(&[&alike[..], &others].concat()), "", 0).err;
    assert_mentions(&warning, &["may have been used twice", "2 replays", "(record 0) and ", "(record 3)"]);
}

#[test]
fn a_repeat_in_another_file_names_both_files() {
    let mut log = records(&read("fixtures/legal/beast.jsonl"));
    log[2]["index"] = json!(99);
    let text = audit(&log[2..], "fixtures/legal", 1).out;
    assert_mentions(&text, &[":1 (record 0) and fixtures/legal", "beast.jsonl:3 (record 2)"]);
}

#[test]
fn the_games_of_a_match_are_replays() {
    for game in GAMES {
        let log = kibitzer(&format!("match {game} random random -n 10 --seed 1 --log -")).succeeds();
        assert!(table(&records(&log), 0).iter().all(|row| row["deals"] == "10"), "{game}");
    }
}

#[test]
fn each_real_board_counts_once_however_many_tables_played_it() {
    let Some(folder) = shared_folder("records") else { return };
    let log = records(&kibitzer("convert --to events -o -").arg(&folder).succeeds());
    let hands = |record: &Value| -> BTreeSet<String> {
        events(record)[0]["hands"].as_object().unwrap().values().map(Value::to_string).collect()
    };
    let boards = log.iter().map(hands).collect::<BTreeSet<_>>().len();
    assert!(boards < log.len());

    let mut table = rows(&kibitzer("audit --csv -").arg(&folder).exits(1).out);
    let repeats = table.pop().unwrap();
    assert!(
        table.iter().all(|row| row["deals"] == boards.to_string() && row["verdict"] == "pass"),
        "{table:?}"
    );
    // Two links hold one deal, and have no board number.
    assert_eq!(number(&repeats, "statistic"), 1.0);
    assert_mentions(&repeats["detail"], &["handviewer-links.lin:5 ", "handviewer-links.lin:6 "]);
}
