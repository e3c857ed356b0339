//! `kibitzer convert`: what is kept, and which records are chosen.

use serde_json::{Value, json};

use crate::boards::values;
use crate::support::{
    Folder, GAMES, Run, assert_mentions, column, events, kibitzer, log_of, read, records, rows, simulated_log,
};

fn convert(input: &str, flags: &str) -> String {
    kibitzer(&format!("convert - {flags} -o -")).write_stdin(input).succeeds()
}

fn through_moves(log: &str) -> String {
    let lists = convert(log, "--to moves");
    assert!(records(&lists).iter().all(|list| list["moves"].is_array() && list.get("events").is_none()));
    convert(&lists, "--to events")
}

#[test]
fn a_log_comes_back_from_move_lists_byte_for_byte() {
    for game in GAMES {
        let log = simulated_log(game, 100);
        assert!(through_moves(&log) == log, "{game}");
        assert!(convert(&log, "--to events") == log, "{game}");
    }
}

#[test]
fn meta_notes_and_stops_are_kept() {
    for game in GAMES {
        let mut record = records(&simulated_log(game, 1)).remove(0);
        record["meta"] = json!({"table": 7, "tags": ["a \"b\"", null], "server": {"id": "é"}});
        record["events"][1]["note"] = json!("a \"long\" think");
        record["events"] =
            json!([events(&record)[0], events(&record)[1], {"type": "stop", "reason": "fire"}]);
        let log = log_of(&[record]);
        assert_eq!(records(&convert(&log, "--to events")), records(&log), "{game}");
        assert_eq!(records(&through_moves(&log)), records(&log), "{game}");
    }
}

#[test]
fn where_keeps_the_records_that_fit() {
    for (conditions, expected) in [
        ("--where contract=3NT", "3NN 3NS"),
        ("--where declarer!=E", "3NN 3NS"),
        ("--where level<4", "3NN 3NS"),
        ("--where level>4", "6SE"),
        ("--where declarer_tricks>2", "3NN 3NS 6SE 4SE"),
        ("--where level>3 --where made=1", "4SE"),
        ("--where meta.room=Closed", "3NS 4SE"),
        ("--where level>6", ""),
    ] {
        let kept = records(&convert(&read("fixtures/match.lin"), &format!("--to moves {conditions}")));
        let found: Vec<_> = kept.iter().map(|list| &list["meta"]["rs"].as_str().unwrap()[..3]).collect();
        assert_eq!(found.join(" "), expected, "{conditions}");
    }
}

#[test]
fn where_refuses_an_unknown_column() {
    let message = kibitzer("convert fixtures/match.lin --to moves --where levl=3 -o -").is_refused();
    assert_mentions(&message, &["levl", "level"]);
}

#[test]
fn game_picks_one_game_from_mixed_input() {
    for game in GAMES {
        let kept = kibitzer(&format!("convert fixtures/legal --game {game} --to events -o -")).succeeds();
        assert_eq!(kept, read(format!("fixtures/legal/{game}.jsonl")));
    }
}

#[test]
fn converted_meta_can_be_shown_as_columns() {
    let log = convert(&read("fixtures/match.lin"), "--to events");
    let table = rows(&kibitzer("stats - --per-game - --meta room --meta absent").write_stdin(log).succeeds());
    assert_eq!(column(&table, "room"), ["Open", "Closed", "Open", "Closed"]);
    assert_eq!(column(&table, "absent"), [""; 4]);
}

#[test]
fn an_illegal_board_is_left_out_and_counted() {
    let printed = kibitzer("convert fixtures/boards.pbn --to events -o -").exits(1);
    let boards: Vec<Value> =
        records(&printed.out).iter().map(|record| record["meta"]["board"].clone()).collect();
    assert_eq!(boards, [1, 2, 4]);
    assert_mentions(&printed.err, &["1 illegal"]);
}

#[test]
fn json_and_lin_go_into_one_pbn_file() {
    let pbn =
        kibitzer("convert fixtures/legal fixtures/match.lin --game contract-bridge --to pbn -o -").succeeds();
    assert_eq!(values(pbn, "/players/N"), ["random", "random", "random", "Nora", "Nils", "Nora", "Nils"]);
}

#[test]
fn other_games_cannot_be_written_as_pbn() {
    let folder = Folder::new();
    let log = simulated_log("contract-bridge", 1) + &simulated_log("beast", 1);
    let message = folder.kibitzer("convert - --to pbn -o boards.pbn").write_stdin(log).is_refused();
    assert_mentions(&message, &["contract-bridge"]);
    assert!(folder.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn the_decisions_of_one_record_need_not_fit_in_memory() {
    // Each of the 52 lines has its player's name, so together they take 150 MB.
    let mut game = records(&simulated_log("bridge", 1));
    game[0]["players"] = json!(vec!["a".repeat(3 << 20); 4]);
    let files = crate::files::Files::with("long.jsonl", log_of(&game));
    let script = "ulimit -v 200000; $KIBITZER convert long.jsonl --to decisions -j 1 -o - | wc -l";
    assert_eq!(files.shell(script).succeeds().trim(), "52");
}

#[test]
fn decisions_keep_their_order_whether_they_are_held_or_streamed() {
    let mut games = records(&simulated_log("bridge", 30));
    games[11]["players"]["N"] = json!("a".repeat(100_000));
    let [one, several] = [1, 3].map(|jobs| convert(&log_of(&games), &format!("--to decisions -j {jobs}")));
    assert!(one == several);
    let places: Vec<u64> = records(&one).iter().map(|line| line["record"].as_u64().unwrap()).collect();
    assert!(places.into_iter().eq((0..30 * 52).map(|line| line / 52)));
}
