//! `kibitzer convert --to pbn`: the text written, and what it is read back as.

use serde_json::{Value, json};

use crate::boards::{HANDS, move_lists};
use crate::support::{Run, assert_mentions, events, kibitzer, log_of, records, simulated_log};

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
        [Event 'Cup']\n[Site '?']\n[Date '?']\n[Board '2']\n\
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
    // With all 52 cards played, the outcomes that are due finish the game.
    let games: Vec<Value> = (1..events(&game).len() - 2).map(stopped_after).collect();
    let [before, after] = [log_of(&games), convert(log_of(&games), "pbn")].map(move_lists);
    assert_eq!(after.len(), games.len());
    for (before, after) in before.iter().zip(&after) {
        assert_eq!((&after["deal"], &after["moves"]), (&before["deal"], &before["moves"]));
        assert!(after["stop"].is_string());
    }
}
