//! Outside bots that misbehave, and the example bot.
//!
//! A bot and its children share the program's standard error, and a test reads that to its end. So
//! a process that is left behind gets to say `survived` there.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Folder, GAMES, Run, assert_mentions, events, kibitzer, number, records, rows};

fn python(script: &str) -> String {
    format!("exec:python3 '{}'/{script}", env!("CARGO_MANIFEST_DIR"))
}

/// The scripted bot as a player.
pub fn faulty(mode: &str) -> String {
    python(&format!("tests/bots/faulty.py {mode}"))
}

fn assert_none_survived(messages: &str) {
    assert!(!messages.contains("survived"), "{messages}");
}

/// Seats a bot with a child at East for two games, and checks that it forfeits both.
#[track_caller]
fn check_forfeit(mode: &str, flags: &str, reason: &str, phrase: &str) {
    let run = format!("simulate contract-bridge -n 2 --seed 7 --log - {flags} -p greedy -p");
    let printed = kibitzer(&run).arg(faulty(&format!("{mode} child"))).args(["-p", "greedy"]).exits(1);
    for (index, record) in records(&printed.out).iter().enumerate() {
        assert_eq!(events(record).last(), Some(&json!({"type": "stop", "reason": reason, "seat": "E"})));
        assert_mentions(
            &printed.err,
            &[&format!("game {index}: East ({mode}) forfeits by {reason}"), phrase],
        );
    }
    assert_none_survived(&printed.err);
    assert_mentions(&kibitzer("verify -").write_stdin(printed.out).succeeds(), &["2 records: 2 partial"]);
}

#[test]
fn a_bot_that_exits_or_closes_its_output_has_crashed() {
    check_forfeit("crash", "", "crash", "exit status: 3");
    check_forfeit("mute", "", "crash", "closed");
}

#[test]
fn a_bot_that_hangs_times_out() {
    check_forfeit("hang", "--move-time 0.2", "timeout", "within 0.2 s");
}

#[test]
fn an_unreadable_answer_is_quoted() {
    check_forfeit("babble", "", "illegal_move", "`let me think`");
    check_forfeit("no-move", "", "illegal_move", r#"`{"note": "hmm"}`"#);
    check_forfeit("flood", "", "illegal_move", "over 64 KiB: `xxxx");
}

#[test]
fn a_bot_may_neither_cheat_nor_claim() {
    check_forfeit("cheat", "", "illegal_move", "`SA`");
    check_forfeit("claim", "", "illegal_move", "`claim 13`");
}

#[test]
fn the_deadline_covers_writing_to_a_bot_that_has_stopped_reading() {
    // Four bots pass every deal out without listening, until their pipes are full.
    let run = "simulate contract-bridge -n 150 --seed 7 --jobs 1 --move-time 0.5 --log - -p";
    let printed = kibitzer(run).arg(faulty("deaf")).exits(1);
    let log = records(&printed.out);
    let ends: Vec<&Value> = log.iter().map(|record| &events(record).last().unwrap()["reason"]).collect();
    assert_eq!(ends.len(), 150);
    assert!(ends.contains(&&json!("timeout")));
    assert!(ends.iter().all(|&end| end == "timeout" || end == "passed_out"), "{ends:?}");
    kibitzer("verify -").write_stdin(printed.out).succeeds();
}

#[test]
fn three_failed_starts_end_the_run() {
    for (player, phrase, attempts) in [
        (faulty("no-start child"), "exit status: 1", 3),
        (faulty("no-name child"), "`hi there`", 0),
        ("exec:./no-such-bot".to_owned(), "./no-such-bot", 0),
    ] {
        let message = kibitzer("simulate beast -n 2 --seed 7 -p").arg(&player).is_refused();
        assert_mentions(&message, &["failed to start 3 times", phrase]);
        assert_eq!(message.matches("giving up").count(), attempts);
        assert_none_survived(&message);
    }
}

#[test]
fn a_good_run_ends_the_children_of_its_bots() {
    assert_none_survived(&kibitzer("simulate beast --seed 7 -p").arg(faulty("good child")).exits(0).err);
}

#[test]
fn a_signal_ends_the_bots_and_their_children() {
    for (signal, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_kibitzer"))
            .args(["match", "beast", &faulty("hang child"), "random", "--move-time", "600"])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut messages, mut rest) = (BufReader::new(program.stderr.take().unwrap()), String::new());
        assert!(messages.by_ref().lines().any(|line| line.unwrap().contains("hanging")));
        kill_process(Pid::from_child(&program), signal).unwrap();
        messages.read_to_string(&mut rest).unwrap();
        assert_eq!(program.wait().unwrap().code(), Some(code));
        assert_none_survived(&rest);
    }
}

#[test]
fn a_forfeit_loses_the_game_and_leaves_the_points() {
    for (game, games) in [("beast", 2.0), ("contract-bridge", 2.0), ("doudizhu", 6.0)] {
        for (players, rate) in [([&faulty("babble"), "greedy"], 0.0), (["greedy", &faulty("babble")], 1.0)] {
            let folder = Folder::new();
            let run = format!("match {game} -n 1 --seed 7 --csv result.csv");
            assert_mentions(&folder.kibitzer(&run).args(players).exits(1).out, &["leave out 1 deal"]);
            let result = &rows(&folder.read("result.csv"))[0];
            assert_eq!(["games", "win_rate"].map(|name| number(result, name)), [games, rate], "{game}");
            assert_eq!(result["points"], "");
        }
    }
}

#[test]
fn the_example_bot_plays_every_game_alike_on_any_number_of_threads() {
    for game in GAMES {
        let [alone, together] = [1, 3].map(|jobs| {
            let run = format!("match {game} -n 5 --seed 7 --jobs {jobs} --log - greedy");
            kibitzer(&run).arg(python("examples/bot.py")).succeeds()
        });
        assert!(alone == together, "{game}");
        assert_mentions(&alone, &[r#""longest""#, r#""note":"the longest of "#]);
        kibitzer("verify -").write_stdin(alone).succeeds();
    }
}

#[test]
fn a_match_names_the_record_of_a_forfeit_and_drops_its_deal_from_all_points() {
    let run = "match beast -n 2 --seed 7 --start 50";
    let printed = kibitzer(run).args([&faulty("lead-shy"), "greedy"]).exits(1);
    assert_mentions(&printed.err, &["record 0, game 50: P1", "record 2, game 51: P1"]);
    let as_second = printed.out.lines().find(|line| line.contains("as P2")).unwrap();
    assert_eq!(as_second.matches(" to ").count(), 1, "it has only a win rate: {as_second}");
}
