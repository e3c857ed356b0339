//! `kibitzer play`, with the keystrokes piped in.

use serde_json::{Value, json};

use crate::support::{Folder, GAMES, Run, assert_mentions, events, kibitzer, log_of, records, rows};

/// Plays against `greedy`, and returns the screen and the record, which must verify.
fn play(arguments: &str, typed: &str) -> (String, Value) {
    let folder = Folder::new();
    let run = format!("play {arguments} -p greedy --seed 7 --log game.jsonl");
    let screen = folder.kibitzer(&run).write_stdin(typed).succeeds();
    folder.kibitzer("verify game.jsonl").succeeds();
    (screen, records(&folder.read("game.jsonl")).remove(0))
}

#[test]
fn typing_the_moves_of_a_game_plays_it_whatever_comes_between() {
    for (game, seats) in GAMES.into_iter().zip([4, 4, 3, 2, 4]) {
        let log = kibitzer(&format!("simulate {game} -p greedy --seed 7 --log -")).succeeds();
        let table = rows(&kibitzer("stats - --per-event -").write_stdin(log.clone()).succeeds());
        let is_decision = |name: &str| !["contract", "landlord"].contains(&name);
        let moves = table.iter().filter(|row| !row["move"].is_empty() && is_decision(&row["type"]));
        let moves: Vec<_> = moves.map(|row| format!("Banana\nlegal\n\nshow\n{}\n", row["move"])).collect();
        for typed in [moves.concat().to_uppercase(), moves.concat().to_lowercase()] {
            let humans = "-p human ".repeat(seats);
            let folder = Folder::new();
            let run = format!("play {game} {humans} --seed 7 --log game.jsonl");
            let screen = folder.kibitzer(&run).write_stdin(typed.clone()).succeeds();
            assert_mentions(&screen, &[&format!("`{}` is not", &typed[..6]), "You can play: ", "Scores: "]);
            assert_eq!(events(&records(&folder.read("game.jsonl"))[0]), events(&records(&log)[0]), "{game}");
        }
    }
}

#[test]
fn quitting_or_the_end_of_input_leaves_a_partial_record() {
    for typed in ["b2\nquit\nc3\n", "b2\n"] {
        let (screen, record) = play("beast", typed);
        assert_eq!(record["players"], json!({"P1": "human", "P2": "greedy@1"}));
        assert_eq!(events(&record)[3..], [json!({"type": "stop", "reason": "quit", "seat": "P1"})]);
        assert_mentions(screen.lines().last().unwrap(), &["seed 7"]);
        assert_eq!(screen.matches("seed").count(), 1, "the seed gives the deal away");
    }
}

#[test]
fn a_hint_is_legal_and_changes_nothing() {
    for game in GAMES {
        let (screen, record) = play(game, "legal\nhint\n");
        let after = |phrase| screen.split_once(phrase).unwrap().1.lines().next().unwrap();
        let hint = after("The best move seems to be ").trim_end_matches('.');
        assert!(after("You can play: ").split(", ").any(|choice| choice == hint), "{screen}");
        assert_eq!(record, play(game, "").1);
    }
}

#[test]
fn the_screen_does_not_depend_on_what_is_hidden() {
    // The person is first to move in these games, and the pointers name two things that they cannot see.
    for (game, start, hidden, wrong) in [
        ("bridge", 3, ["/hands/E", "/hands/S"], "S99"),
        ("contract-bridge", 0, ["/hands/E", "/hands/S"], "SA\nXX"),
        ("doudizhu", 0, ["/hands/P2/0", "/kitty/0"], "BR"),
        ("beast", 0, ["/board/0", "/board/9"], "a1xa2\nb3-b4"),
    ] {
        let (_, mut record) = play(&format!("{game} --start {start}"), "");
        record["dealing"] = Value::Null;
        let screens = [hidden, [hidden[0]; 2]].map(|pointers| {
            let (mut record, folder) = (record.clone(), Folder::new());
            let things = pointers.map(|pointer| record["events"][0].pointer(pointer).unwrap().clone());
            for (pointer, thing) in pointers.into_iter().rev().zip(things) {
                *record["events"][0].pointer_mut(pointer).unwrap() = thing;
            }
            folder.kibitzer("convert - --to events -o deal").write_stdin(log_of(&[record])).succeeds();
            let mut run = folder.kibitzer(&format!("play {game} --seed 1 --deals deal"));
            run.write_stdin(format!("show\nlegal\nhint\n{wrong}\n")).succeeds()
        });
        assert_eq!(screens[0], screens[1]);
    }
}

#[test]
#[cfg(unix)]
fn the_notes_of_a_bot_stay_hidden() {
    let mut run = kibitzer("play beast --seed 7 -p");
    let screen = run.arg(crate::bots::faulty("good")).write_stdin("b2\n").succeeds();
    assert!(screen.contains("Turn 2") && !screen.contains("thought"), "{screen}");
}

#[test]
fn a_person_needs_a_seat_and_the_terminal() {
    assert_mentions(&kibitzer("play beast -p greedy -p greedy").is_refused(), &["every seat is taken"]);
    for flag in ["--log", "--deals"] {
        assert_mentions(&kibitzer(&format!("play beast {flag} -")).is_refused(), &["needs the terminal"]);
    }
}
