//! `--deals` on `simulate`, `play` and `match`.

use serde_json::Value;

use crate::files::{Files, PBN};
use crate::support::{
    Folder, GAMES, Run, assert_mentions, column, events, kibitzer, records, rows, simulated_log,
};

fn deals(log: &str) -> Vec<Value> {
    records(log).iter().map(|record| events(record)[0].clone()).collect()
}

#[test]
fn every_command_takes_the_deals_of_a_log() {
    for (game, games_of_a_deal) in GAMES.into_iter().zip([2, 2, 6, 2, 8]) {
        let folder = Folder::new();
        folder.kibitzer(&format!("simulate {game} -n 4 --seed 7 --log source")).succeeds();
        let source = deals(&folder.read("source"));
        for (command, places) in [
            (format!("simulate {game} -p greedy"), vec![0, 1, 2, 3]),
            (format!("simulate {game} --start 1 -n 2"), vec![1, 2]),
            (format!("play {game} --start 2"), vec![2]),
            (format!("match {game} greedy random --start 3"), vec![3; games_of_a_deal]),
        ] {
            folder
                .kibitzer(&format!("{command} --seed 8 --deals source --log log"))
                .write_stdin("")
                .succeeds();
            folder.kibitzer("verify log").succeeds();
            let log = records(&folder.read("log"));
            assert_eq!(log.len(), places.len(), "{command}");
            for (record, place) in log.iter().zip(places) {
                assert_eq!((&events(record)[0], record.get("dealing")), (&source[place], None), "{command}");
                assert_eq!(record["index"], place);
            }
        }
    }
}

#[test]
fn pbn_and_lin_give_their_boards() {
    // One board of the PBN file is illegal, but its deal is sound.
    for (file, illegal) in [("fixtures/boards.pbn", 1), ("fixtures/match.lin", 0)] {
        let source = kibitzer(&format!("convert {file} --to events -o -")).exits(illegal).out;
        let log = kibitzer(&format!("simulate contract-bridge --deals {file} --log -")).succeeds();
        assert!(deals(&source).iter().all(|deal| deals(&log).contains(deal)));
        assert_eq!(log.lines().count(), source.lines().count() + illegal as usize);
        assert_eq!(records(&log)[1]["meta"]["board"], records(&source)[1]["meta"]["board"]);
    }
}

#[test]
fn records_without_a_deal_are_skipped_with_a_few_messages() {
    let mixed = simulated_log("bridge", 50) + &simulated_log("beast", 2);
    let printed = kibitzer("simulate beast --seed 1 --deals - --log -").write_stdin(mixed).exits(2);
    assert_eq!(deals(&printed.out), deals(&simulated_log("beast", 2)));
    assert_mentions(&printed.err, &["of bridge, not beast", "more records"]);
    assert_eq!(printed.err.lines().count(), 11);
}

#[test]
fn a_file_with_no_deal_to_play_is_refused() {
    for command in ["simulate beast", "play beast", "match beast greedy random"] {
        let message = kibitzer(&format!("{command} --deals fixtures/boards.pbn")).is_refused();
        assert_mentions(&message, &["not beast", "no deal to play"]);
    }
}

#[test]
fn a_bad_record_beyond_the_end_of_a_sequential_test_does_not_count() {
    let run = "match bridge greedy random --seed 7 --sprt 0.5,0.7 --deals - --log -";
    let played = kibitzer(run).write_stdin(simulated_log("bridge", 99)).succeeds().lines().count() / 2;
    let (sound, bad) = (simulated_log("bridge", played), simulated_log("beast", 1));
    assert_eq!(kibitzer(run).write_stdin(sound.clone() + &bad).exits(0).err, "");
    kibitzer(run).write_stdin(bad + &sound).exits(2);
}

#[test]
fn a_match_names_the_boards_and_warns_of_those_that_repeat() {
    let files = Files::with("boards", PBN.to_owned() + &PBN.replace(r#""1""#, r#""5""#));
    let printed = files
        .kibitzer("match contract-bridge greedy random --deals boards --per-deal - --meta board")
        .exits(0);
    assert_eq!(column(&rows(&printed.out), "board"), ["1", "5"]);
    assert_mentions(&printed.err, &["1 distinct deal among 2"]);
}

#[test]
fn shards_neither_overlap_nor_leave_a_gap_when_a_record_is_skipped() {
    let log = simulated_log("beast", 6);
    let mut lines: Vec<&str> = log.lines().collect();
    lines[2] = "{}";
    let files = Files::with("deals", lines.join("\n"));
    let run = "simulate beast --seed 1 --deals deals";
    files.kibitzer(&format!("{run} -n 3 --log first --tally first.json")).exits(2);
    files.kibitzer(&format!("{run} -n 3 --start 3 --log second --tally second.json")).exits(0);
    let whole = files.kibitzer(&format!("{run} --log whole --csv -")).exits(2).out;
    assert_eq!(files.read("first") + &files.read("second"), files.read("whole"));
    assert_eq!(files.kibitzer("merge first.json second.json --csv -").succeeds(), whole);
}

#[test]
fn asking_for_more_deals_than_there_are_gets_a_warning() {
    let files = Files::with("deals", simulated_log("beast", 3));
    for command in ["simulate beast", "match beast greedy random"] {
        let messages =
            |count| files.kibitzer(&format!("{command} --seed 1 --deals deals -n {count}")).exits(0).err;
        assert_mentions(&messages(4), &["-n asks for 4 deals", "only 3 records"]);
        assert_eq!(messages(3), "");
    }
}

#[test]
fn play_names_the_file_and_not_a_seed_as_the_dealer() {
    let files = Files::with("deals", simulated_log("beast", 3));
    let text = files.kibitzer("play beast --deals deals --start 2").write_stdin("").succeeds();
    assert!(text.contains("record 2 of deals") && !text.contains("seed"), "{text}");
}
