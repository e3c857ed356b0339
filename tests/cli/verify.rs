//! `kibitzer verify`: verdicts, exit codes and explanations.

use serde_json::json;

use crate::files::{LIN, PBN, RECORD};
use crate::support::{
    GAMES, Row, Run, assert_mentions, column, kibitzer, log_of, read, records, rows, simulated_log,
};

const REVOKE: &str = "fixtures/illegal/must_follow_suit.jsonl";

#[track_caller]
fn verdicts(log: String, exit_code: i32) -> Vec<Row> {
    rows(&kibitzer("verify - --csv -").write_stdin(log).exits(exit_code).out)
}

#[test]
fn an_edited_index_is_a_seed_mismatch() {
    for game in GAMES {
        // Game 13 has the same first seat as game 1, so only the cards differ.
        let found = verdicts(simulated_log(game, 3).replace(r#""index":1,"#, r#""index":13,"#), 1);
        assert_eq!(column(&found, "rule"), ["", "seed_mismatch", ""], "{game}");
        assert_eq!(found[1]["event"], "0");
    }
}

#[test]
fn the_seed_of_a_record_without_dealing_is_not_checked() {
    let mut games = records(&simulated_log("bridge", 1));
    games[0]["index"] = json!(13);
    games[0].as_object_mut().unwrap().remove("dealing");
    assert_eq!(column(&verdicts(log_of(&games), 0), "verdict"), ["legal"]);
}

/// Damages one line of four, in several ways, and checks that the others are still read.
fn check_damage_to_line(place: usize) {
    let mut expected = ["legal"; 4];
    expected[place] = "unreadable";
    for game in GAMES {
        let log = simulated_log(game, 4);
        let whole = log.lines().nth(place).unwrap();
        for damaged in [&whole.replace("deal\"", "dale\""), &whole[..200], &whole[200..], "disk full"] {
            let found = verdicts(log.replace(whole, damaged), 2);
            assert_eq!(column(&found, "verdict"), expected, "{game}: {damaged:.60}");
            assert_eq!(column(&found, "line"), ["1", "2", "3", "4"]);
        }
    }
}

#[test]
fn a_damaged_first_line_costs_that_record_only() {
    check_damage_to_line(0);
}

#[test]
fn a_damaged_middle_line_costs_that_record_only() {
    check_damage_to_line(1);
}

#[test]
fn a_damaged_last_line_costs_that_record_only() {
    check_damage_to_line(3);
}

#[test]
fn a_partial_record_is_not_a_finding() {
    let mut games = records(&simulated_log("bridge", 1));
    games[0]["events"].as_array_mut().unwrap().splice(3.., [json!({"type": "stop", "reason": "lunch"})]);
    assert_eq!(column(&verdicts(log_of(&games), 0), "verdict"), ["partial"]);
}

#[test]
fn the_worst_record_sets_the_exit_code() {
    let (legal, illegal) = (simulated_log("beast", 1), read(REVOKE));
    for (log, exit_code, expected) in [
        (legal.clone(), 0, &["legal"][..]),
        (format!("{illegal}{legal}"), 1, &["illegal", "legal"]),
        (format!("{{}}\n{illegal}{legal}"), 2, &["unreadable", "illegal", "legal"]),
        (String::new(), 2, &[]),
    ] {
        assert_eq!(column(&verdicts(log, exit_code), "verdict"), expected);
    }
}

#[test]
fn a_violation_is_explained_as_a_compiler_would() {
    // South has led the 2 of Hearts to the second trick, and West was dealt the 1, 5, 8 and 9.
    let explanation = kibitzer(&format!("verify {REVOKE}")).exits(1).out;
    assert!(explanation.starts_with("illegal[must_follow_suit]: West played the 10 of Spades"));
    let place = format!("--> {REVOKE}:1, record 0, event 7");
    assert_mentions(&explanation, &[&place, "♥ 9 8 5 1", "South ♥2", "move: S10", "legal: H1, H5, H8, H9\n"]);
}

#[test]
fn an_unreadable_record_keeps_its_meta() {
    let named = RECORD.replacen('{', r#"{"meta":{"board":1},"#, 1);
    for spoilt in [
        named.replace(r#"["pass""#, r#"["bid3x""#),
        named.replace("777", "77Z"),
        named.replace("doudizhu", "poker"),
        PBN.replace("Pass Pass Pass Pass", "Pass 9Z"),
        PBN.replace("N:A", "N:Z"),
        LIN.replace("mb|p|\n", "mb|9z|\n"),
    ] {
        let found = rows(&kibitzer("verify - --csv - --meta board").write_stdin(spoilt).exits(2).out);
        assert_eq!([column(&found, "verdict"), column(&found, "board")], [["unreadable"], ["1"]]);
    }
}

#[test]
fn scores_close_a_finished_move_list_that_also_has_a_stop() {
    for (more, verdict, code) in [
        (r#""stop":"closed""#, "partial", 0),
        (r#""stop":"closed","scores":{"P1":0,"P2":0,"P3":0}"#, "legal", 0),
        (r#""stop":"closed","scores":{"P1":2,"P2":-1,"P3":-1}"#, "illegal", 1),
    ] {
        let found = verdicts(RECORD.replacen('{', &format!("{{{more},"), 1), code);
        assert_eq!(column(&found, "verdict"), [verdict]);
    }
}

#[test]
fn a_move_list_takes_a_play_as_a_list_of_cards_and_players_as_a_list() {
    let hands = json!({"P1": "33334444555566667777", "P2": "88889999TTTTJJJJQ", "P3": "QQQKKKKAAAA2222BR"});
    let record = |players, moves| {
        let deal = json!({"first": "P1", "kitty": [], "hands": hands});
        json!({"game": "doudizhu", "rules": "rlcard", "players": players, "deal": deal, "moves": moves, "stop": "quit"})
    };
    let plain = record(json!({"P1": "Ann", "P2": "Bo", "P3": "Cy"}), json!(["33", "88", "pass"]));
    let listed = record(json!(["Ann", "Bo", "Cy"]), json!([["3", 3], {"move": ["8", "8"]}, []]));
    let as_events = |record| kibitzer("convert - --to events -o -").write_stdin(log_of(&[record])).succeeds();
    assert_eq!(as_events(listed), as_events(plain));

    let too_few = record(json!(["Ann", "Bo"]), json!([]));
    assert_mentions(&verdicts(log_of(&[too_few]), 2)[0]["message"], &["players", "P3"]);
}

/// Without `--csv` or `--meta`, legal records are only counted.
#[test]
fn the_conclusion_and_the_explanations_are_the_same_when_legal_records_are_kept() {
    for game in GAMES {
        let mut games = records(&simulated_log(game, 300));
        for (place, record) in games.iter_mut().enumerate() {
            record["meta"] = json!({"room": place});
        }
        games[3]["players"] = json!({"nobody": "x"});
        games[4]["meta"] = json!([]);
        games[250]["index"] = json!(1450);
        games[299].as_object_mut().unwrap().remove("dealing");
        let [counted, kept] = ["verify -", "verify - --meta absent"]
            .map(|line| kibitzer(line).write_stdin(log_of(&games)).exits(2).out);
        assert_eq!(counted, kept);
        assert_mentions(
            &counted,
            &["record 250", "297 legal, 1 illegal and 2 unreadable", "297 deals were checked"],
        );
    }
}

#[test]
fn a_play_of_more_cards_than_the_deck_has_is_explained() {
    let mut list = records(
        &kibitzer("convert - --to moves -o -").write_stdin(simulated_log("doudizhu", 1)).exits(0).out,
    );
    *list[0]["moves"].as_array_mut().unwrap().last_mut().unwrap() = json!("33333");
    let told = kibitzer("verify -").write_stdin(log_of(&list)).exits(1).out;
    assert_mentions(&told, &["card_not_held", "= move: (more than four 3s)"]);
}
