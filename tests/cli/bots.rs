//! Outside bots that misbehave, and the example bot.
//!
//! A bot and its children share the program's standard error, and a test reads that to its end. So
//! a process that is left behind gets to say `survived` there.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde_json::{Value, json};

use crate::support::{Folder, GAMES, Run, assert_mentions, column, events, kibitzer, number, records, rows};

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

/// A run of one game, whose bot is in the middle of its first turn.
struct Waiting {
    program: Child,
    messages: BufReader<ChildStderr>,
    bot: Pid,
}

impl Waiting {
    /// Starts the program with the signals that are named in `ignored` ignored, and the others at their
    /// defaults. A shell cannot do so, if the tests themselves run with one ignored.
    fn start(mode: &str, move_time: &str, ignored: &str) -> Self {
        const LAUNCHER: &str = "
import os, signal, sys
for name in 'SIGINT', 'SIGTERM', 'SIGHUP':
    signal.signal(getattr(signal, name), signal.SIG_IGN if name in sys.argv[1] else signal.SIG_DFL)
os.execv(sys.argv[2], sys.argv[2:])";
        let mut program = Command::new("python3")
            .args(["-c", LAUNCHER, ignored, env!("CARGO_BIN_EXE_kibitzer")])
            .args(["simulate", "beast", "--seed", "7", "--move-time", move_time])
            .args(["-p", &faulty(mode), "-p", "random"])
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut messages = BufReader::new(program.stderr.take().unwrap());
        let mut line = String::new();
        messages.read_line(&mut line).unwrap();
        let bot = line.trim().strip_prefix("waiting as ").unwrap_or_else(|| panic!("{line}"));
        Self { program, messages, bot: Pid::from_raw(bot.parse().unwrap()).unwrap() }
    }

    fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program), signal).unwrap();
    }

    /// How the program ended, and what it and its bot said.
    fn finish(mut self) -> (ExitStatus, String) {
        let mut rest = String::new();
        self.messages.read_to_string(&mut rest).unwrap();
        (self.program.wait().unwrap(), rest)
    }
}

#[test]
fn a_signal_ends_the_bots_and_their_children_and_the_program_dies_of_it() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let run = Waiting::start("hang child", "600", "");
        run.send(signal);
        let (status, messages) = run.finish();
        assert_eq!(status.signal(), Some(signal.as_raw()), "{status}");
        assert_none_survived(&messages);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for (signal, name) in [(Signal::INT, "SIGINT"), (Signal::TERM, "SIGTERM"), (Signal::HUP, "SIGHUP")] {
        let run = Waiting::start("ponder", "600", name);
        run.send(signal);
        let (status, messages) = run.finish();
        assert_eq!(status.code(), Some(0), "{name}: {messages}");
    }
}

/// Stops the program and its bot for longer than the bot has for a move, which is two seconds.
fn suspended_run(mode: &str) -> (ExitStatus, String) {
    let run = Waiting::start(mode, "2", "");
    run.send(Signal::STOP);
    kill_process_group(run.bot, Signal::STOP).unwrap();
    sleep(Duration::from_millis(2500));
    kill_process_group(run.bot, Signal::CONT).unwrap();
    run.send(Signal::CONT);
    run.finish()
}

#[test]
fn time_spent_suspended_does_not_count_against_a_bot() {
    let (status, messages) = suspended_run("ponder");
    assert_eq!(status.code(), Some(0), "{messages}");
}

#[test]
fn a_bot_that_hangs_still_times_out_after_a_suspension() {
    let (status, messages) = suspended_run("hang");
    assert_eq!(status.code(), Some(1));
    assert_mentions(&messages, &["forfeits by timeout", "within 2 s"]);
}

#[test]
fn a_forfeit_loses_the_game_and_its_points() {
    // At its first turn a seat has staked the game, the board, all 13 tricks, or the ante.
    for (game, points) in
        [("beast", 1.0), ("contract-bridge", 24.0), ("bridge", 13.0), ("zhajinhua --rule seats=2", 1.0)]
    {
        for (players, sign) in [([&faulty("babble"), "greedy"], -1.0), (["greedy", &faulty("babble")], 1.0)] {
            let run = format!("match {game} -n 1 --seed 7 --csv -");
            let result = &rows(&kibitzer(&run).args(players).exits(1).out)[0];
            assert_eq!(
                ["win_rate", "points"].map(|name| number(result, name)),
                [0.5 + sign / 2.0, sign * points],
                "{game}"
            );
        }
    }
}

#[test]
fn a_bot_that_always_forfeits_is_last_in_its_match_in_a_round_robin_and_in_their_logs() {
    for game in GAMES.into_iter().chain(["doudizhu --rules douzero"]) {
        let folder = Folder::new();
        let run = format!("match {game} -n 2 --seed 7 --log log --csv pairs greedy random");
        let printed = folder.kibitzer(&run).arg(faulty("babble")).exits(1).out;
        assert_mentions(&printed, &[&folder.kibitzer("rank log").succeeds()]);
        let pairs = rows(&folder.read("pairs"));
        assert!(pairs[1..].iter().all(|pair| number(pair, "points") > 0.0), "{pairs:?}");

        let players = rows(&folder.kibitzer("rank log --csv -").succeeds());
        let forfeits: f64 = pairs.iter().map(|pair| number(pair, "forfeits")).sum();
        assert_eq!((&*players[2]["player"], number(&players[2], "forfeits")), ("babble", forfeits), "{game}");
        assert_eq!(column(&players, "forfeits")[..2], ["0", "0"]);
    }
}

/// The different names in a log, in order.
fn names_in(log: &str) -> Vec<String> {
    let by_record = records(log).into_iter().map(|record| record["players"].as_object().unwrap().clone());
    let names = by_record.flat_map(|names| names.into_values()).map(|name| name.as_str().unwrap().to_owned());
    Vec::from_iter(BTreeSet::from_iter(names))
}

#[test]
fn different_players_never_share_a_name_and_the_same_player_keeps_one() {
    let (old, new) = (faulty("twin old"), faulty("twin new"));
    let cases: [(&[&str], &[&str]); 5] = [
        (&[&old, &new], &["twin (1)", "twin (2)"]),
        (&[&old, &faulty("' twin '")], &["twin (1)", "twin (2)"]),
        (&[&old, &old], &["twin"]),
        (&[&faulty("greedy@1"), "greedy"], &["greedy@1", "greedy@1 (1)"]),
        (&[&old, &new, &faulty("'twin (2)'"), &old], &["twin (1)", "twin (2)", "twin (2) (2)"]),
    ];
    for (players, names) in cases {
        let log = kibitzer("match bridge -n 1 --seed 7 --log -").args(players).succeeds();
        assert_eq!(names_in(&log), names);
        let seated = players.iter().flat_map(|player| ["-p", player]);
        assert_eq!(names_in(&kibitzer("simulate bridge --seed 7 --log -").args(seated).succeeds()), names);
    }
    let pairs = rows(&kibitzer("match beast -n 1 --csv - random").args([&old, &new]).succeeds());
    assert_eq!(column(&pairs, "b"), ["twin (2)", "twin (3)", "twin (3)"]);

    let folder = Folder::new();
    folder
        .kibitzer("play doudizhu --log log")
        .args(["-p", &faulty("human")])
        .write_stdin("quit\n")
        .succeeds();
    assert_eq!(names_in(&folder.read("log")), ["human", "human (2)"]);
}

#[test]
fn a_bot_keeps_its_name_when_it_is_started_again() {
    let run = "match beast -n 4 --seed 7 --jobs 2 --log - random";
    assert_eq!(names_in(&kibitzer(run).arg(faulty("fickle")).exits(1).out).len(), 2);
}

#[test]
fn a_run_of_bots_that_give_one_name_is_resumed() {
    let folder = Folder::new();
    let run = |flags: &str| {
        let mut command = folder.kibitzer(&format!("simulate beast -n 3 --seed 7 {flags}"));
        command.args(["-p", &faulty("twin old"), "-p", &faulty("twin new")]).succeeds()
    };
    let whole = run("--log -");
    let (first, rest) = whole.split_at(whole.find('\n').unwrap() + 1);
    let as_of_release_0_1 = first.replace("twin (1)", "twin").replace("twin (2)", "twin");
    assert_ne!(first, as_of_release_0_1);
    for start in [first, &as_of_release_0_1] {
        folder.write("log.partial", start);
        run("--log log --resume");
        assert_eq!(folder.read("log"), format!("{start}{rest}"));
    }
}

#[test]
fn a_round_robin_checks_its_players_and_deals_before_any_game() {
    let messages = kibitzer("match beast -n 1 random").args([faulty("spy"), faulty("no-start")]).is_refused();
    assert_mentions(&messages, &["no-start` failed to start"]);
    assert!(!messages.contains(r#""type":"start""#), "{messages}");

    let messages = kibitzer("match beast random greedy --deals absent.jsonl").arg(faulty("spy")).is_refused();
    assert_mentions(&messages, &["absent.jsonl"]);
    assert!(!messages.contains("hello"), "{messages}");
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
fn a_match_names_the_record_of_a_forfeit() {
    let run = "match beast -n 2 --seed 7 --start 50";
    let printed = kibitzer(run).args([&faulty("lead-shy"), "greedy"]).exits(1);
    assert_mentions(&printed.err, &["record 0, game 50: P1", "record 2, game 51: P1"]);
}
