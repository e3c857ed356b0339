//! Slips in a command, and properties of a log, that would spoil a result without a word.

use serde_json::json;

use crate::files::{Files, RECORD};
use crate::support::{Run, assert_mentions, events, kibitzer, metric, number, records, rows, simulated_log};

fn with_meta(record: &str) -> String {
    format!("{{\"meta\":{},{}\n", json!({"id": "g-17", "table": 4}), &record[1..])
}

#[test]
fn a_key_that_no_record_has_gets_a_warning_that_names_the_others() {
    let files = Files::with("log", with_meta(RECORD));
    for command in [
        "verify log --meta tabel",
        "stats log --meta tabel",
        "stats log --where meta.tabel=4",
        "convert log --to moves -o out --where meta.tabel=4",
        "report log -o out --where meta.tabel=4",
        "match doudizhu greedy random --deals log --meta tabel",
    ] {
        assert_mentions(&files.kibitzer(command).exits(0).err, &["`tabel`", "id and table"]);
    }
    let printed = files.kibitzer("verify log --meta Table --csv -").exits(0);
    assert_eq!((rows(&printed.out)[0]["Table"].as_str(), printed.err.as_str()), ("4", ""));
}

#[test]
fn an_explanation_shows_the_values_of_meta() {
    let files = Files::with("log", with_meta(&RECORD.replace(r#""pass","pass","#, "")));
    assert_mentions(&files.kibitzer("verify log --meta id").exits(1).out, &["record 0, id=g-17"]);
}

#[test]
fn a_filter_that_keeps_nothing_keeps_the_games_columns() {
    let files = Files::with("one", simulated_log("doudizhu", 2));
    files.write("two", simulated_log("beast", 2) + &simulated_log("doudizhu", 2));
    for table in ["--per-game", "--per-event"] {
        let whole = files.kibitzer(&format!("stats one {table} -")).succeeds();
        for filter in ["one --where turns=0", "two --where bombs=99"] {
            let empty = files.kibitzer(&format!("stats {filter} {table} -")).succeeds();
            assert_eq!(Vec::from_iter(empty.lines()), Vec::from_iter(whole.lines().take(1)));
        }
    }
}

#[test]
fn a_move_list_keeps_the_suits_that_were_played() {
    let deal = events(&records(&simulated_log("doudizhu", 1))[0])[0].clone();
    let hand: Vec<&str> =
        deal["hands"]["P1"].as_array().unwrap().iter().map(|card| card.as_str().unwrap()).collect();
    // Of two cards of a rank, the first is the one that a bare rank takes.
    let pair = hand.windows(2).find(|pair| pair[0][1..] == pair[1][1..] && pair[0].len() == 2).unwrap();
    for (card, spelled) in [(pair[0], &pair[0][1..]), (pair[1], pair[1])] {
        let record =
            json!({"game": "doudizhu", "deal": deal, "moves": ["landlord P1 3", card], "stop": "cut"});
        let moves = kibitzer("convert - --to moves -o -").write_stdin(record.to_string()).succeeds();
        assert_eq!(records(&moves)[0]["moves"][1], spelled);
        let log = kibitzer("convert - --to events -o -").write_stdin(moves).succeeds();
        assert_eq!(events(&records(&log)[0])[2]["cards"], json!([card]));
    }
}

/// The interval that a printed summary gives after `label`.
fn printed_interval(text: &str, label: &str) -> [f64; 2] {
    let words: Vec<&str> =
        text.lines().find(|line| line.contains(label)).unwrap().split_whitespace().collect();
    [3, 1].map(|from_end| words[words.len() - from_end].parse().unwrap())
}

#[test]
fn deals_that_recur_get_the_interval_of_the_distinct_ones() {
    let ten = simulated_log("contract-bridge", 10);
    let files = Files::with("ten", &ten);
    files.write("event", ten.repeat(30));
    let once = rows(&files.kibitzer("stats ten --csv -").succeeds());
    let north = metric(&once, "hcp", "N");
    // Student's t for nine degrees of freedom is 2.26216.
    let margin = (number(north, "ci_high") - number(north, "mean")) / 1.96 * 2.26216;
    for command in ["stats event", "simulate contract-bridge --seed 1 --deals event"] {
        let printed = files.kibitzer(command).exits(0);
        assert_mentions(&printed.err, &["300 games have 10 distinct deals"]);
        let [low, high] = printed_interval(&printed.out, "hcp");
        assert!((low + margin - number(north, "mean")).abs() < 1e-3, "{low}");
        assert!((high - margin - number(north, "mean")).abs() < 1e-3, "{high}");
        let patterns =
            printed.out.lines().filter(|line| line.matches('-').count() >= 3 && line.contains(" to "));
        assert!(patterns.map(|line| printed_interval(line, "")).all(|[low, high]| low >= 0.0 && high <= 1.0));
    }
    let page = files.kibitzer("report event -o -").exits(0);
    assert_mentions(&page.out, &[r#""deals":"10 distinct deals""#]);
    assert_mentions(&page.err, &["10 distinct deals"]);
    assert_eq!(files.kibitzer("stats ten").exits(0).err, "");
}

#[test]
fn convert_names_what_pbn_cannot_hold() {
    let mut record = records(&simulated_log("contract-bridge", 1)).remove(0);
    record["meta"] = json!({"event": "e".repeat(300), "table no": 4, "round": 2});
    record["events"][1]["note"] = json!("weak");
    let printed = kibitzer("convert - --to pbn -o -").write_stdin(record.to_string()).exits(0);
    assert_mentions(
        &printed.err,
        &["does not keep the input's index, meta.table no, notes, seed and whole Event"],
    );
    assert_mentions(&printed.out, &[r#"[Round "2"]"#]);
}
