//! One small night with a bold cheat of each kind, as each command and output shows it.

use std::sync::LazyLock;

use kibitzer::Doudizhu;
use serde_json::{Value, json};

use crate::accounts::{Cheat, Sight, Style};
use crate::night::Night;
use crate::{accused, audit, kibitzer};

static LOG: LazyLock<String> = LazyLock::new(|| {
    let mut night = Night::honest::<Doudizhu>(10, 25);
    night.0[0].style = Style::Like("expert:0", 0.0);
    night.add("sam", Style::Like("greedy", 0.0), Cheat::Sees(Sight::Playout("greedy"), 1.0), 250);
    night.add("gil", Style::Like("expert:0", 0.0), Cheat::Gives(0.8), 60);
    night.add("tic", Style::Like("greedy", 0.0), Cheat::Clock(60.0), 20);
    night.log::<Doudizhu>(1)
});

fn changed(games: usize, change: impl Fn(&mut Value)) -> String {
    let changed = |line| {
        let mut record = serde_json::from_str(line).unwrap();
        change(&mut record);
        format!("{record}\n")
    };
    LOG.lines().take(games).map(changed).collect()
}

fn games_of(player: &str) -> String {
    LOG.lines()
        .filter(|line| line.contains(&format!("\"{player}\"")))
        .map(|line| format!("{line}\n"))
        .collect()
}

fn text(log: &str) -> String {
    String::from_utf8(kibitzer("audit - --play").write_stdin(log).output().unwrap().stdout).unwrap()
}

#[test]
fn each_cheat_is_named_and_nobody_else_on_any_threads() {
    let (rows, code) = audit(&LOG, "--jobs 1");
    let expected =
        [["sees_cards", "sam", ""], ["gives_away", "gil", "friend of gil"], ["clockwork", "tic", ""]];
    assert_eq!(accused(&rows), expected);
    assert_eq!(code, 1);
    assert_eq!(audit(&LOG, "--jobs 3").0, rows);
}

#[test]
fn a_failure_names_five_decisions_of_that_player_and_the_report_opens_their_games() {
    let folder = tempfile::tempdir().unwrap();
    let log = games_of("tic");
    std::fs::write(folder.path().join("night.jsonl"), &log).unwrap();
    let printed =
        |command| String::from_utf8(kibitzer(command).current_dir(&folder).output().unwrap().stdout).unwrap();
    let told = printed("audit night.jsonl --play");
    let commands = Vec::from_iter(
        told.lines().filter_map(|line| line.trim().strip_prefix("kibitzer replay night.jsonl --record ")),
    );
    assert_eq!(commands.len(), 5, "{told}");
    let (reviewed, page) =
        (printed("review night.jsonl --player tic --csv -"), printed("report night.jsonl --play -o -"));
    for command in commands {
        let (record, event) = command.split_once(" --event ").unwrap();
        assert!(reviewed.contains(&format!("\nnight.jsonl,{record},{event},")), "{command}");
        assert!(page.contains(&format!("night.jsonl, record {record}, event {event}")));
    }
    assert_eq!(page.matches("\"clockwork: tic\"").count(), 5);
}

#[test]
fn a_built_in_player_or_a_declared_bot_is_no_suspect_for_its_times() {
    let log = games_of("tic");
    assert_eq!(accused(&audit(&log, "").0), [["clockwork", "tic", ""]]);
    let declared = |bots: &str| log.replace("\"game\":", &format!("\"meta\":{{\"bots\":{bots}}},\"game\":"));
    for other in [log.replace("\"tic\"", "\"greedy@1\""), declared("\"tic\""), declared("[\"hal\",\"tic\"]")]
    {
        assert!(accused(&audit(&other, "").0).is_empty());
    }
    let told = text(&declared("[\"p1\",\"P2\"]"));
    assert!(told.contains(&format!("left out {} hands that `meta.bots`", 2 * log.lines().count())), "{told}");
    for (bots, is_told) in [("[1]", true), ("{\"P1\":true}", true), ("[]", false), ("\"tic\"", false)] {
        assert_eq!(text(&declared(bots)).contains("`meta.bots` matched nobody"), is_told, "{bots}");
    }
}

#[test]
fn copies_of_a_game_count_once() {
    let one_game = format!("{}\n", games_of("tic").lines().next().unwrap());
    let told = text(&one_game.repeat(30));
    assert!(
        told.contains("The play could not be tested")
            && told.contains("87 hands in which a player met a deal again"),
        "{told}"
    );
}

#[test]
fn what_a_log_lacks_is_said() {
    let nameless = text(&changed(30, |record| drop(record["players"].take())));
    assert!(
        nameless.contains("The play could not be tested") && nameless.contains("30 records without names"),
        "{nameless}"
    );
    let rows = audit(&changed(30, |record| drop(record["players"].take())), "").0;
    let of_play = rows.last().unwrap();
    assert_eq!(["game", "deals", "verdict"].map(|column| &of_play[column]), ["doudizhu", "30", "too_few"]);
    let timeless = changed(30, |record| {
        record["moves"].as_array_mut().unwrap().iter_mut().for_each(|made| drop(made["time"].take()));
    });
    assert!(text(&timeless).contains("so `clockwork` could not run"));
    let rows = audit(&timeless, "").0;
    assert!(rows.iter().filter(|row| row["test"] == "clockwork").map(|row| &row["verdict"]).eq(["too_few"]));
}

#[test]
fn a_machine_does_not_pass_on_a_clock_of_whole_seconds() {
    let log = changed(usize::MAX, |record| {
        for made in record["moves"].as_array_mut().unwrap() {
            made["time"] = (made["time"].as_u64().unwrap() / 1000).into();
        }
    });
    assert!(text(&log).contains("`clockwork` could not test for even times"));
    let rows = audit(&log, "--by player").0;
    let of_machine = rows.iter().filter(|row| row["test"] == "clockwork" && row["player"] == "tic");
    assert!(of_machine.map(|row| &row["verdict"]).eq(["too_few"]));
}

/// The first games of a pair wait in a file until it has enough for a test.
#[test]
fn every_game_of_a_pair_counts() {
    let together =
        LOG.lines().filter(|line| line.contains("\"gil\"") && line.contains("\"friend of gil\"")).count();
    let all = games_of("gil").lines().count();
    let told = text(&LOG);
    assert!(
        told.contains(&format!("friend of gil was at the table in {together} of gil's {all} games.")),
        "{told}"
    );
}

#[test]
fn seeing_together_is_tested_from_twenty_games_together_and_twenty_apart() {
    let is_tested = |together: usize| {
        let names = |place: usize| {
            let second = if place < together { "bob".to_owned() } else { format!("guest {place}") };
            json!({"P1": "ann", "P2": second, "P3": format!("stranger {place}")})
        };
        let records = LOG.lines().take(60).enumerate().map(|(place, line)| {
            let mut record: Value = serde_json::from_str(line).unwrap();
            record["players"] = names(place);
            format!("{record}\n")
        });
        let told = text(&records.collect::<String>());
        told.lines().any(|line| line.contains("sees_cards") && line.contains(" 1 pair "))
    };
    assert_eq!([19, 20, 40, 41].map(is_tested), [false, true, true, false]);
}
