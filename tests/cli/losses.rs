//! What a command does not keep of its input, it names.

use serde_json::{Value, json};

use crate::files::{Files, PBN, RECORD};
use crate::support::{GAMES, Run, assert_mentions, kibitzer, log_of, records, simulated_log};

/// The list in the one warning of `convert`.
#[track_caller]
fn dropped(input: String, format: &str) -> String {
    let printed = kibitzer(&format!("convert - --to {format} -o -")).write_stdin(input).exits(0);
    assert!(printed.err.lines().count() <= 1, "{}", printed.err);
    printed.err.trim_end().trim_start_matches("warning: the output does not keep the input's ").to_owned()
}

#[test]
fn an_unknown_field_is_named_in_a_log_that_is_otherwise_ours() {
    let ours = simulated_log("bridge", 3);
    assert_eq!(dropped(ours.clone(), "moves"), "");
    assert_eq!(dropped(ours.replace(r#","events""#, r#","room":7,"events""#), "moves"), "room");
    let unseeded = ours.replace(r#","dealing":1"#, "");
    assert_eq!(
        dropped(unseeded.replace(r#""type":"deal""#, r#""type":"deal","ts":1"#), "moves"),
        "events[].ts"
    );
}

#[test]
fn the_unknown_fields_of_a_move_list_are_named() {
    let mut record: Value = serde_json::from_str(RECORD).unwrap();
    record["Room"] = json!(7);
    record["nothing"] = json!(null);
    record["meta"] = json!({"kept": 1});
    record["deal"]["shuffler"] = json!("b");
    record["moves"][1] = json!({"Seat": "P2", "move": "pass", "note": "hm", "ts": 5});
    for input in [log_of(&[record.clone(), record.clone()]), json!([record]).to_string()] {
        for format in ["moves", "events", "decisions"] {
            assert_eq!(dropped(input.clone(), format), "Room, deal.shuffler and moves[].ts");
        }
    }
}

#[test]
fn the_unknown_fields_of_events_are_named_and_no_others() {
    for game in GAMES {
        let log = simulated_log(game, 20);
        let lists = kibitzer("convert - --to moves -o -").write_stdin(log.clone()).succeeds();
        for same in [log.clone(), log_of(&records(&log)), log_of(&records(&lists))] {
            assert_eq!(dropped(same, "moves"), "", "{game}");
        }
        assert_eq!(dropped(log.replace(r#","events""#, r#","host":"a","events""#), "events"), "host");
        let mut games = records(&log);
        games[3]["events"][0]["note"] = json!("a deal takes none");
        games[7]["events"][1]["ms"] = json!(40);
        assert_eq!(dropped(log_of(&games), "events"), "events[].ms and events[].note", "{game}");
    }
}

#[test]
fn what_one_format_has_no_place_for_is_named() {
    let mut game = records(&simulated_log("bridge", 1));
    assert_eq!(game[0]["events"][5]["type"], "trick_win");
    game[0]["events"][5]["note"] = json!("well played");
    assert_eq!(dropped(log_of(&game), "moves"), "events[].note");

    let mut game = records(&simulated_log("contract-bridge", 1));
    game[0]["events"] = json!([game[0]["events"][0], {"type": "stop", "reason": "fire"}]);
    assert_eq!(dropped(log_of(&game), "pbn"), "index, reasons for a stop and seed");
}

#[test]
fn a_score_table_that_is_passed_over_gets_one_warning() {
    let names = "[North \"a\"][East \"b\"][South \"c\"][West \"d\"]\n";
    let board = format!("{names}[ScoreTable \"PairId_NS;Score_NS\"]\n1 420\n2 -50\n{PBN}");
    let files = Files::with("a.pbn", board.repeat(2) + PBN);
    for command in ["verify", "stats"] {
        let messages = files.kibitzer(&format!("{command} a.pbn")).exits(0).err;
        assert_eq!(messages.matches("ScoreTable").count(), 1, "{messages}");
        assert_mentions(&messages, &["a.pbn: passed over the `ScoreTable` of 2 boards"]);
    }
    assert_eq!(dropped(board, "moves"), "ScoreTable");
}
