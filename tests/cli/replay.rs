//! `kibitzer replay`: which game is told, and how much of it is seen.

use crate::support::{GAMES, Run, assert_mentions, events, kibitzer, read, records, simulated_log};

fn replay(game: &str, flags: &str) -> assert_cmd::Command {
    kibitzer(&format!("replay fixtures/legal/{game}.jsonl {flags}"))
}

fn first_record(game: &str) -> serde_json::Value {
    records(&read(format!("fixtures/legal/{game}.jsonl"))).remove(0)
}

#[test]
fn a_record_is_told_as_simulate_tells_its_game() {
    for game in GAMES {
        let told = replay(game, "--record 2").succeeds();
        assert_mentions(&told, &["seed 42, game 2"]);
        assert_eq!(told, kibitzer(&format!("simulate {game} --seed 42 --start 2")).succeeds());
    }
}

#[test]
fn a_record_past_the_last_is_refused() {
    assert_mentions(&replay("bridge", "--record 3").is_refused(), &["no record 3", "3 records"]);
}

#[test]
fn an_illegal_record_is_told_up_to_its_fault() {
    let told = kibitzer("replay fixtures/illegal/must_follow_suit.jsonl").exits(1).out;
    let (story, fault) = told.split_once("illegal[must_follow_suit]").unwrap();
    assert!(story.trim_end().ends_with("South leads the 2 of Hearts."), "{story}");
    assert_mentions(fault, &["move: S10", "legal: H1, H5, H8, H9"]);
}

#[test]
fn a_seat_sees_its_own_hand_and_no_other() {
    for (game, seat, own, others) in
        [("bridge", "E", "East", &["North", "South", "West"][..]), ("doudizhu", "P2", "P2", &["P1", "P3"])]
    {
        let open = replay(game, "--step").succeeds();
        let hidden = replay(game, &format!("--step --seat {seat}")).succeeds();
        let shows_hand = |told: &str, name: &str| {
            told.lines()
                .any(|line| line.trim_start().starts_with(name) && line.contains(['♠', '♥', '♦', '♣']))
        };
        assert!(shows_hand(&hidden, own), "{hidden}");
        for other in others {
            assert!(shows_hand(&open, other), "{open}");
            assert!(!shows_hand(&hidden, other), "{hidden}");
        }
    }
}

#[test]
fn a_seat_sees_no_face_down_piece() {
    let record = first_record("beast");
    let opening = |flags| {
        let told = replay("beast", flags).succeeds().to_lowercase();
        told.split_once("turn 2").unwrap().0.to_owned()
    };
    let (open, hidden) = (opening(""), opening("--seat P1"));
    let flipped = events(&record)[1]["piece"].as_str().unwrap();
    for animal in ["elephant", "lion", "tiger", "leopard", "wolf", "dog", "cat", "rat"] {
        assert_mentions(&open, &[animal]);
        assert_eq!(hidden.contains(animal), flipped.ends_with(animal), "{animal} in:\n{hidden}");
    }
}

#[test]
fn step_tells_one_more_move_for_each_enter_until_q() {
    let cards_told = |typed: String| {
        let told = replay("bridge", "--step").write_stdin(typed).succeeds();
        told.matches(" leads the ").count() + told.matches(" plays the ").count()
    };
    let at_once = cards_told("q\n".to_owned());
    assert!(at_once <= 1);
    assert_eq!(cards_told("\n".repeat(6) + "q\n"), at_once + 6);
    assert_eq!(cards_told("\n".repeat(60)), 52);
}

#[test]
fn the_event_that_is_asked_for_is_marked() {
    let log = simulated_log("bridge", 1);
    let told = kibitzer("replay - --event 5").write_stdin(log.clone()).succeeds();
    let marked = Vec::from_iter(told.lines().filter(|line| line.contains(">>")));
    // The deal and four cards come before it.
    assert!(matches!(marked[..], [line] if line.contains("takes the trick")), "{told}");
    assert_mentions(
        &kibitzer("replay - --event 99").write_stdin(log).is_refused(),
        &["--event", "66 events"],
    );
}
