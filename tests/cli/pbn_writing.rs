//! `kibitzer convert --to pbn`: the text written, and what it is read back as.

use serde_json::{Value, json};

use crate::boards::{HANDS, move_lists, verdicts};
use crate::support::{Run, assert_mentions, column, events, kibitzer, log_of, records, simulated_log};

fn convert(input: String, format: &str) -> String {
    kibitzer(&format!("convert - --to {format} -o -")).write_stdin(input).succeeds()
}

/// What is written for `HANDS` with these tags, with LF for CRLF and `'` for double quotes.
fn rewritten(tags: &str) -> String {
    let written = convert(format!("[Deal 'N:{HANDS}']{tags}").replace('\'', "\""), "pbn");
    assert_eq!(written.matches("\r\n").count(), written.matches('\n').count());
    written.replace("\r\n", "\n").replace('"', "'")
}

#[test]
fn a_board_is_written_in_export_format() {
    let tags = "[Room 'Open'][North 'Søren'][Board '2'][Result '7'][Event 'Cup']\
        [Auction 'E']P P P 1N AP[Play 'W']D2 D5 D8 DA CA - - C8";
    let expected = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n\
        [Event 'Cup']\n[Site '?']\n[Date '????.??.??']\n[Board '2']\n\
        [West '?']\n[North 'Søren']\n[East '?']\n[South '?']\n[Dealer 'E']\n[Vulnerable 'NS']\n\
        [Deal 'E:432.AKQJ.T98.765 765.432.AKQJ.T98 T98.765.432.AKQJ AKQJ.T98.765.432']\n\
        [Scoring '?']\n[Declarer 'N']\n[Contract '1NT']\n[Result '7']\n[Room 'Open']\n[Score 'NS 90']\n\
        [Auction 'E']\nPass Pass Pass 1NT\nPass Pass Pass\n[Play 'E']\nD8 DA D2 D5\n- C8 CA -\n*\n";
    assert_eq!(rewritten(tags), expected);
}

#[test]
fn passed_out_and_partial_boards_have_no_result() {
    for (tags, phrases) in [
        ("[Contract 'Pass']", ["[Declarer '']\n[Contract 'Pass']\n[Result '']", "Pass Pass Pass Pass\n"]),
        ("[Auction 'N']1C X", ["[Contract '?']\n[Result '?']", "[Auction 'N']\n1C X +\n"]),
        ("[Auction 'N']1N AP[Play 'E']HA", ["[Result '?']", "[Play 'E']\nHA + - -\n"]),
    ] {
        assert_mentions(&rewritten(tags), &phrases);
    }
}

#[test]
fn games_follow_one_header_with_an_empty_line_between() {
    let written = convert(simulated_log("contract-bridge", 3), "pbn");
    assert_eq!(written.matches("% PBN").count(), 1);
    assert_eq!(written.matches("\r\n\r\n[Event ").count(), 2);
}

#[test]
fn names_are_read_back_as_they_were() {
    let mut games = records(&simulated_log("contract-bridge", 1));
    games[0]["players"] = json!({"N": "a \"b\"] c", "E": "d\\", "S": "{e; f", "W": "Søren"});
    assert_eq!(move_lists(convert(log_of(&games), "pbn"))[0]["players"], games[0]["players"]);
}

#[test]
fn simulated_games_are_read_back_as_the_same_events() {
    let log = simulated_log("contract-bridge", 200);
    let back = records(&convert(convert(log.clone(), "pbn"), "events"));
    assert!(back.iter().map(events).eq(records(&log).iter().map(events)));
}

#[test]
fn a_game_stopped_anywhere_is_read_back_with_the_same_moves() {
    let game = records(&simulated_log("contract-bridge", 1)).remove(0);
    let stopped_after = |count: usize| {
        let events = [&events(&game)[..count], &[json!({"type": "stop", "reason": "fire"})]].concat();
        json!({"game": "contract-bridge", "events": events})
    };
    let games: Vec<Value> = (1..events(&game).len()).map(stopped_after).collect();
    let [before, after] = [log_of(&games), convert(log_of(&games), "pbn")].map(move_lists);
    assert_eq!(after.len(), games.len());
    for (before, after) in before.iter().zip(&after) {
        assert_eq!((&after["deal"], &after["moves"]), (&before["deal"], &before["moves"]));
        assert!(after["stop"].is_string());
    }
}

#[test]
fn a_game_stopped_after_a_claim_or_four_passes_stays_partial() {
    for tags in ["[Result '7'][Auction 'N']1N AP[Play 'E']HA", "[Auction 'N']AP"] {
        let mut games = records(&convert(format!("[Deal 'N:{HANDS}']{tags}").replace('\'', "\""), "events"));
        let last = games[0]["events"].as_array_mut().unwrap().last_mut().unwrap();
        *last = json!({"type": "stop", "reason": "disputed"});
        let written = convert(log_of(&games), "pbn");
        assert_mentions(&written, &["[Result \"?\"]"]);
        assert_eq!(column(&verdicts(written), "verdict"), ["partial"], "{tags}");
    }
}

#[test]
fn plain_tags_are_written_back_also_by_way_of_json() {
    let tags =
        "[HomeTeam 'Owls']\n[Room 'Open']\n[Round '3']\n[Stage 'Final']\n[Table '2']\n[VisitTeam 'Larks']\n";
    let written = rewritten(tags);
    assert_mentions(&written, &[tags]);
    let as_json = convert(written.replace('\'', "\""), "events");
    assert_eq!(convert(as_json, "pbn").replace('\r', "").replace('"', "'"), written);
}

#[test]
fn meta_cannot_pose_as_a_tag_that_is_judged() {
    let mut games = records(&simulated_log("contract-bridge", 1));
    games[0]["meta"] = json!({"result": 0, "Deal": "x", "scoretable": "x", "a b": 1, "table": 7});
    let back = move_lists(convert(log_of(&games), "pbn")).remove(0);
    assert_eq!(back["moves"], move_lists(log_of(&games))[0]["moves"]);
    assert_eq!(back["meta"]["table"], "7");
}

#[test]
fn dates_are_written_in_the_standards_form() {
    for (given, date, is_also_kept) in [
        ("2024.03.05", "2024.03.05", false),
        ("20240305", "2024.03.05", false),
        ("2024-3-5", "2024.03.05", false),
        ("2024.03.?", "2024.03.??", false),
        ("2024", "2024.??.??", false),
        ("2024-03-05T19:30:00Z", "2024.03.05", true),
        ("03/05/2024", "????.??.??", true),
        ("2024.13.05", "????.??.??", true),
        ("2024.02.30", "????.??.??", true),
        ("2024.04.31", "????.??.??", true),
        ("2023.02.29", "????.??.??", true),
        ("1900.02.29", "????.??.??", true),
        ("2000.02.29", "2000.02.29", false),
        ("202?.02.29", "202?.02.29", false),
    ] {
        let written = rewritten(&format!("[Date '{given}']"));
        assert_mentions(&written, &[&format!("[Date '{date}']")]);
        assert_eq!(written.contains(&format!("[OriginalDate '{given}']")), is_also_kept, "{given}");
    }
}

#[test]
fn no_line_is_over_255_bytes() {
    let mut games = records(&simulated_log("contract-bridge", 1));
    games[0]["meta"] = json!({"event": "é".repeat(300), "site": "\\".repeat(300), "stage": "\"".repeat(300)});
    let written = convert(log_of(&games), "pbn");
    assert!(written.split_inclusive('\n').all(|line| line.len() <= 255));
    let meta = &move_lists(written)[0]["meta"];
    assert!(["event", "site", "stage"].iter().all(|key| meta[key].as_str().unwrap().ends_with("...")));
}

#[test]
fn a_board_without_calls_has_no_auction() {
    let written = rewritten("[Board '3']");
    assert!(!written.contains("[Auction") && !written.contains('+'), "{written}");
    assert_eq!(column(&verdicts(written.replace('\'', "\"")), "verdict"), ["partial"]);
}

#[test]
fn boards_without_a_number_are_numbered_by_their_place() {
    let written = convert(format!("[Deal \"N:{HANDS}\"]\n\n").repeat(2), "pbn");
    assert_mentions(&written, &["[Board \"1\"]", "[Board \"2\"]"]);
}
