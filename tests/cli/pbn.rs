//! Reading PBN: its syntax, what its tags mean, and the verdict on a board.

use serde_json::json;

use crate::boards::{
    CARDS, HANDS, assert_quiet, assert_readings, messages, move_lists, scores, values, verdicts,
};
use crate::support::{Run, assert_mentions, column, kibitzer, read, rows};

/// `CARDS` by seat: East, South, West, North.
const COLUMNS: &str = "HA H2 H5 H8\nHK H3 H6 H9\nHQ H4 H7 HT\nD8 DA D2 D5\nD9 DK D3 D6\nDT DQ D4 D7\n\
    C5 C8 CA C2\nC6 C9 CK C3\nC7 CT CQ C4\nS2 S5 S8 SA\nS3 S6 S9 SK\nS4 S7 ST SQ\nHJ DJ CJ SJ\n";

/// PBN text from a shorthand: `'` is a double quote, and `DEAL` is the `Deal` tag of `HANDS`.
fn pbn(shorthand: &str) -> String {
    shorthand.replace("DEAL", &format!("[Deal 'N:{HANDS}']")).replace('\'', "\"")
}

#[track_caller]
fn check(start: &str, cases: &[(&str, &str)]) {
    let files: Vec<_> = cases.iter().map(|(rest, _)| pbn(rest)).collect();
    let cases: Vec<_> = files.iter().zip(cases).map(|(file, case)| (file.as_str(), case.1)).collect();
    assert_readings(&pbn(start), &cases);
}

#[track_caller]
fn check_values(pointer: &str, cases: &[(&str, &[&str])]) {
    for (file, expected) in cases {
        assert_eq!(values(pbn(file), pointer), *expected, "{file}");
    }
}

const DEALT: &str = "[Board '1']\nDEAL\n";
const BID: &str = "[Board '1']\nDEAL\n[Auction 'N']\n1NT Pass Pass Pass\n";
const STATED: &str = "[Board '1']\nDEAL\n[Contract '1NT']\n[Declarer 'N']\n";

#[test]
fn line_ends_a_bom_and_an_end_of_file_mark_change_nothing() {
    let file = pbn(&format!("% PBN 2.1\n{BID}; remark\n[Result '7']\n\n{STATED}"));
    let expected = move_lists(&file);
    assert_eq!(expected.len(), 2);
    for same in [file.replace('\n', "\r\n"), file.replace('\n', "\r"), format!("\u{feff}{file}\x1a")] {
        assert_eq!(move_lists(&same), expected, "{same:?}");
        assert_eq!(column(&verdicts(&same), "line"), column(&verdicts(&file), "line"), "{same:?}");
    }
}

#[test]
fn text_is_utf8_or_else_windows_1252() {
    let file = pbn("[North 'Søren']DEAL");
    let latin1: Vec<u8> = file.chars().map(|letter| letter as u8).collect();
    assert_eq!(values(file, "/players/N"), ["Søren"]);
    assert_eq!(values(latin1, "/players/N"), ["Søren"]);
    let windows = [b"[North \"\x8Aimek O\x92Neil\"]", pbn("DEAL").as_bytes()].concat();
    assert_eq!(values(windows, "/players/N"), ["Šimek O’Neil"]);
}

#[test]
fn values_are_trimmed_and_may_be_spelt_loosely() {
    let hands = HANDS.to_lowercase().replace('t', "10");
    let loose = format!(
        "[Deal ' n:{hands} '][Vulnerable ' ns'][Contract '3n '][Declarer 'n'][Result ' 7 ']\n\
         [Auction 'n']3n pass p PASS[Play 'e']ha h2 h5 h10"
    );
    let strict = "DEAL[Vulnerable 'NS'][Result '7'][Auction 'N']3NT AP[Play 'E']HA H2 H5 HT";
    assert_eq!(move_lists(pbn(&loose))[0], move_lists(pbn(strict))[0]);
}

#[test]
fn a_deal_starts_at_any_seat_and_may_lack_one_hand() {
    let [n, e, s, w] = HANDS.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
    let expected = values(pbn("DEAL"), "/deal/hands");
    assert_mentions(&expected[0], &[r#""N":["SA","SK","SQ","SJ","HT","H9","H8","D7","D6","D5","C4","#]);
    for deal in [
        format!("E:{e} {s} {w} {n}"),
        format!("W:{w}  {n} {e} {s}"),
        format!("N:{n} - {s} {w}"),
        format!("N:{n} {e} {s} ..."),
        format!("S:{s} {w} {n}"),
    ] {
        assert_eq!(values(pbn(&format!("[Deal '{deal}']")), "/deal/hands"), expected, "{deal}");
    }
}

#[test]
fn a_board_needs_a_sound_deal() {
    check(
        "[Board '1']",
        &[
            ("", "unreadable"),
            ("[Deal 'N:AKQJ.T98.765.432 - 765.432.AKQJ.T98 -']", "part of a deal"),
            ("[Deal 'N:A... K... Q... J...']", "part of a deal"),
            ("[Deal 'N:A... K... Q... J...'][Result '1'][Auction 'N']1N AP[Play 'E']H2", "part of a deal"),
            ("[Deal 'N:A... - - -'][Auction 'N']AP", "part of a deal"),
            ("[Deal 'N:A... - - -'][Auction 'N']1N 1C", "illegal_bid"),
            ("[Deal 'N:AK... - K... -']", "duplicate_card"),
            ("[Deal 'N:AKQJT98765432.A.. - - -']", "wrong_hand_size"),
            ("[Deal 'N:AKQJ.T98.765.43 432.AKQJ.T98.76 765.432.AKQJ.T9 T98.765.432.AK']", "wrong_hand_size"),
            (&format!("[Deal 'N:{}']", HANDS.replacen('A', "", 1)), "wrong_hand_size"),
            (&format!("[Deal 'N:{}']", HANDS.replacen('A', "2", 1)), "duplicate_card"),
            (&format!("[Deal 'N:{}']", HANDS.replacen('A', "K", 1)), "duplicate_card"),
        ],
    );
}

#[test]
fn a_value_that_does_not_parse_is_unreadable_and_is_quoted() {
    for (tags, value) in [
        (format!("[Deal 'Q:{HANDS}']").as_str(), "Q"),
        (&format!("[Deal 'N:{}']", HANDS.replacen('A', "Z", 1)), "Z"),
        ("DEAL[Dealer 'Q']", "Q"),
        ("DEAL[Vulnerable 'SOME']", "SOME"),
        ("DEAL[Auction 'Q']1NT AP", "Q"),
        ("DEAL[Auction 'N']8NT AP", "8NT"),
        ("DEAL[Auction 'N']1NT AP[Play 'Q']HA", "Q"),
        ("DEAL[Auction 'N']1NT AP[Play 'E']HZ", "HZ"),
        ("DEAL[Contract '4Z'][Declarer 'N']", "4Z"),
        ("DEAL[Contract '4S'][Declarer 'Q']", "Q"),
        ("DEAL[Contract '4S'][Declarer 'N'][Result '14']", "14"),
        ("DEAL[Contract '4S'][Declarer 'N'][Result '-1']", "-1"),
        ("DEAL[Contract '4S'][Declarer 'N'][Result 'EW 14']", "14"),
        ("DEAL[Contract '4S'][Declarer 'N'][Result 'NS 9 EW 2']", "`NS 9 EW 2`"),
        ("DEAL[Contract '4S'][Declarer 'N'][Result 'ns 9 ns 4']", "`ns 9 ns 4`"),
        ("DEAL[Vulnerable 'Some']", "`Some`"),
        ("DEAL[Contract 'four']", "`four`"),
        ("DEAL[Auction 'N']1n Huh", "`Huh`"),
        ("DEAL[Auction 'N']1NT AP[Play 'E']hz", "`hz`"),
        ("[Deal 'n:akz... - - -']", "`akz`"),
        ("[Deal 'N:..AKQ.. - - -']", "`..AKQ..`"),
    ] {
        let found = verdicts(pbn(tags));
        assert_eq!(column(&found, "verdict"), ["unreadable"], "{tags}");
        assert_mentions(&found[0]["message"], &[value]);
    }
}

#[test]
fn the_contract_tags_stand_in_for_an_unfinished_auction() {
    check(
        DEALT,
        &[
            ("[Contract '4S'][Declarer 'S'][Result '9']", "contract 4S S claim 9"),
            ("[Contract '4S'][Declarer 'S'][Auction 'N']1C Pass", "contract 4S S stop"),
            ("[Contract 'Pass']", "pass ..."),
            ("[Contract 'Pass'][Auction 'N']Pass Pass", "pass ..."),
            ("[Contract 'Pass'][Auction 'N']1C", "pass ..."),
            ("", "stop"),
            ("[Contract '4S'][Result '9']", "stop"),
            ("[Result '9'][Auction 'N']1NT Pass[Play 'E']HA", "1NT pass stop"),
        ],
    );
}

#[test]
fn a_finished_auction_is_judged() {
    check(
        BID,
        &[
            ("[Contract '1NT'][Declarer 'N']", "1NT ... stop"),
            ("Pass", "unexpected_event"),
            ("2C", "unexpected_event"),
            ("[Contract '2NT'][Declarer 'N']", "wrong_outcome"),
            ("[Contract '1NTX']", "wrong_outcome"),
            ("[Contract 'Pass']", "wrong_outcome"),
            ("[Declarer 'S']", "wrong_outcome"),
        ],
    );
    check(
        DEALT,
        &[
            ("[Declarer 'N'][Result '7'][Auction 'N']AP[Play 'E']HA", "pass ..."),
            ("[Contract '1NT'][Declarer 'N'][Auction 'N']AP", "wrong_outcome"),
            ("[Auction 'N']P P P P 1C", "unexpected_event"),
            ("[Auction 'N']1NT 1C AP", "illegal_bid"),
        ],
    );
}

#[test]
fn the_result_is_a_claim_unless_all_cards_are_played() {
    check(
        STATED,
        &[
            ("[Result '7']", "contract 1NT N claim 7"),
            ("[Result '7'][Play 'E']HA H2", "contract 1NT N HA H2 claim 7"),
            ("[Result '13'][Play 'E']HA H2 H5 H8", "impossible_claim"),
            ("[Play 'E']HA H2", "contract 1NT N HA H2 stop"),
            (&format!("[Play 'E']{COLUMNS}"), &format!("contract 1NT N {CARDS}")),
            (&format!("[Result '7'][Play 'E']{COLUMNS}"), &format!("contract 1NT N {CARDS}")),
            (&format!("[Result '8'][Play 'E']{COLUMNS}"), "wrong_outcome"),
            ("[Result '7'][Play 'E']HA D2", "card_not_held"),
            ("[Result '7'][Play 'E']HA DA", "must_follow_suit"),
        ],
    );
}

#[test]
fn names_go_to_players_and_the_rest_to_meta_unjudged() {
    let tags = "[Event 'Cup'][Site 'Oslo'][Date '2024.03.05'][Room 'Open'][Score 'NS 9999']\n\
        [North 'Nora'][East 'Emil'][South 'Sam'][West 'Wanda'][Result '7']";
    let list = &move_lists(pbn(&format!("{STATED}{tags}")))[0];
    assert_eq!(list["game"], "contract-bridge");
    assert_eq!(list["players"], json!({"N": "Nora", "E": "Emil", "S": "Sam", "W": "Wanda"}));
    assert_eq!(
        list["meta"],
        json!({"board": 1, "event": "Cup", "site": "Oslo", "date": "2024.03.05", "room": "Open",
            "score": "NS 9999"})
    );
    assert_eq!(list["scores"], json!({"N": 90, "E": -90, "S": 90, "W": -90}));
    for board in ["12", "012", "Board 12", "o12"] {
        assert_eq!(move_lists(pbn(&format!("[Board '{board}']DEAL")))[0]["meta"]["board"], 12, "{board}");
    }
}

#[test]
fn a_tag_value_ends_at_a_quote_before_a_bracket() {
    check_values(
        "/meta/event",
        &[
            ("[Site 'a'] [Event 'b'] DEAL", &["b"]),
            ("[Event 'The 'Open' [A]' ]DEAL", &["The \"Open\" [A]"]),
            (r"[Event 'a\'b\\']DEAL", &["a\"b\\"]),
            (r"[Event 'a\']b']DEAL", &["a\"]b"]),
            ("[Event 'a; {b} %c']DEAL", &["a; {b} %c"]),
        ],
    );
}

#[test]
fn a_file_is_known_as_pbn_by_any_tag_that_is_read() {
    for start in [
        "[Generator 'x']",
        "[Event '{a}']",
        "{a comment}",
        "{}\n",
        "{'Oh!' she said}\n",
        "; a comment\n",
        "A title\n",
    ] {
        check(start, &[("DEAL", "stop")]);
    }
}

#[test]
fn comments_and_broken_tags_are_skipped() {
    for skipped in [
        "[oops] [Result '1']\n",
        "[Result '1\n",
        "%[Result '1']\n",
        " ; [Result '1'] {\n",
        "{[Result '1']}",
        "{a\n\n[Board '2']\n[Result '1']\n}",
        "{a { b ; c}",
        "[ScoreTable 'Names;Score']\n'A {B; C' 420\n'D [E' 50\n",
        "[OptimumResultTable 'Declarer;Result']\nN NT 7\n",
        "stray text\n",
    ] {
        check(STATED, &[(&format!("{skipped}[Result '7']"), "contract 1NT N claim 7")]);
    }
    check(DEALT, &[("\nDEAL {never closed", "stop / unreadable"), ("\nstray text\n\n", "stop")]);
}

#[test]
fn a_section_runs_to_the_next_tag_but_note() {
    check(
        DEALT,
        &[
            ("[Auction 'N']1C =1=\n[Note '1:strong']\n1H", "1C 1H stop"),
            ("[Auction 'N']1C\n[Room 'Open']\n1H", "1C stop"),
            ("[Auction 'N']1C{strong}1H;weak\n1S", "1C 1H 1S stop"),
        ],
    );
}

#[test]
fn a_blank_line_or_a_second_main_tag_starts_a_game() {
    check_values(
        "/meta/board",
        &[
            ("DEAL[Board '1']\n \t\n[Board '2']DEAL", &["1", "2"]),
            ("[Board '1']DEAL[Board '2']DEAL", &["1", "2"]),
            ("DEAL[Board '1']DEAL[Board '2']", &["1", "2"]),
            ("[Event 'a'][Board '1']DEAL\n[Event 'a'][Board '2']DEAL", &["1", "2"]),
        ],
    );
    check(
        "",
        &[
            ("[Event 'Cup'][Site 'Oslo']\n\nDEAL\n\n[Dealer 'N']", "stop"),
            ("[Result '7'][Result '8'][Play 'E']HA[Auction 'N']1NT AP DEAL", "1NT ... HA claim 7"),
            ("DEAL[Auction 'N']1C[Auction 'N']1D", "1C stop"),
        ],
    );
}

#[test]
fn tags_are_inherited_with_hash_signs() {
    check_values(
        "/meta/site",
        &[
            ("[Site 'a']DEAL\n\nDEAL\n\n[Site '#'][Deal '#']", &["a", "-", "a"]),
            ("[Site 'a']\n\n[Site 'b']DEAL\n\n[Site '#']DEAL", &["b", "b"]),
            ("[Site '##a']\n\nDEAL\n\n[Site 'b']DEAL\n\nDEAL", &["a", "b", "b"]),
            ("[Site '##a']DEAL\n\n[Site '?']DEAL", &["a", "-"]),
            ("[Site '#']DEAL\n\n[Site '']DEAL", &["-", "-"]),
        ],
    );
}

#[test]
fn a_game_without_board_or_deal_is_another_table() {
    let tables = move_lists(pbn("[Board '1'][Dealer 'W'][Vulnerable 'All']DEAL\n\n[Contract 'Pass']"));
    assert_eq!(tables[1]["deal"], tables[0]["deal"]);
    assert_eq!(tables[1]["meta"]["board"], 1);
    check(DEALT, &[("\n[Board '2'][Contract 'Pass']", "stop / unreadable")]);
}

#[test]
fn the_dealer_is_the_tag_the_first_to_call_or_that_of_the_board() {
    check_values(
        "/deal/dealer",
        &[
            ("DEAL[Board '2'][Dealer 'W']", &["W"]),
            ("DEAL[Board '2'][Auction 'S']1C", &["S"]),
            ("DEAL[Board '2'][Auction 'S']- 1C", &["W"]),
            ("DEAL[Board '18'][Dealer '?']", &["E"]),
            ("DEAL", &["N"]),
        ],
    );
}

#[test]
fn vulnerability_is_the_tag_or_that_of_the_board() {
    for (expected, spellings) in
        [("None", "None Love -"), ("NS", "NS N-S"), ("EW", "EW E-W ?"), ("All", "All Both")]
    {
        for spelling in spellings.split(' ') {
            check_values(
                "/deal/vulnerable",
                &[(&format!("[Board '3']DEAL[Vulnerable '{spelling}']"), &[expected])],
            );
        }
    }
    let boards: String = (1..=17).map(|board| pbn(&format!("[Board '{board}']DEAL\n"))).collect();
    assert_eq!(
        values(boards, "/deal/vulnerable").join(" "),
        "None NS EW All NS EW All None EW All None NS All None NS EW None"
    );
}

#[test]
fn contract_and_declarer_spellings() {
    check(
        DEALT,
        &[
            ("[Declarer 'E'][Contract '4SX']", "contract 4SX E stop"),
            ("[Declarer 'E'][Contract '4SXX']", "contract 4SXX E stop"),
            ("[Declarer 'E'][Contract '4SR']", "contract 4SXX E stop"),
            ("[Contract 'Passed out'][Declarer 'Q'][Result 'x'][Play 'Q']ZZ", "pass ..."),
            ("[Contract '1NT'][Declarer '^S']", "contract 1NT N stop"),
            ("[Declarer '^S'][Auction 'N']1NT AP[Play 'W']CA C2 C5 C8", "out_of_turn"),
        ],
    );
}

#[test]
fn a_result_may_be_that_of_either_side() {
    for result in ["9", "^9", "NS 9", "EW 4", "NS 9 EW 4", "EW 4 NS 9", "^ew 4"] {
        check(STATED, &[(&format!("[Result '{result}']"), "contract 1NT N claim 9")]);
    }
    check(DEALT, &[("[Result 'NS 9'][Auction 'N']P 1H AP", "pass 1H ... claim 4")]);
}

#[test]
fn annotations_are_dropped_from_both_sections() {
    for mark in ["=1=", "=1", "$3", "!", "?", "!?", "^I", "^R", "!=2=$14"] {
        let apart = format!("[Auction 'N']1NT {mark} AP[Play 'E']HA {mark}\nH2");
        let joined = format!("[Auction 'N']1NT{mark}\nAP[Play 'E']HA{mark} H2");
        check(DEALT, &[(&apart, "1NT ... HA H2 stop"), (&joined, "1NT ... HA H2 stop")]);
    }
}

#[test]
fn calls_go_clockwise_from_the_seat_of_the_tag() {
    check(
        "DEAL[Dealer 'E']",
        &[
            ("[Auction 'E']P 1C X XX 1H D R Pass AP", "pass 1C X XX 1H X XX ... stop"),
            ("[Auction 'E']P AP", "pass ..."),
            ("[Declarer 'S'][Auction '']P 1C AP", "pass 1C ... stop"),
            ("[Auction 'W']- - 1C", "1C stop"),
            ("[Auction 'N']1C", "out_of_turn"),
            ("[Auction 'E']1C - 1H", "out_of_turn"),
            ("[Auction 'E']1C ^S 1H", "out_of_turn"),
            ("[Auction 'E']2D* * 2H+ +", "2D 2H stop"),
        ],
    );
}

#[test]
fn the_columns_of_the_play_are_seats() {
    check(
        STATED,
        &[
            ("[Play 'E']D8 DA D2 D5 C5 C8 CA C2", "contract 1NT N D8 DA D2 D5 C8 CA C2 C5 stop"),
            ("[Play 'W']D2 D5 D8 DA", "contract 1NT N D8 DA D2 D5 stop"),
            ("[Play 'E']D8 DA D2 D5 - C8 CA -", "contract 1NT N D8 DA D2 D5 C8 CA stop"),
            ("[Play 'E']D8 -- D2 D5 C5 C8 CA C2", "contract 1NT N D8 stop"),
            ("[Play 'E']D8 DA * D2 D5", "contract 1NT N D8 DA stop"),
            ("[Result '7'][Play '']D8 DA", "contract 1NT N claim 7"),
            ("[Result '1'][Play 'E']D8 DA D2 D5 - + - -", "contract 1NT N D8 DA D2 D5 stop"),
            ("[Play 'E']D8 DA D2 D5 C5 C8 ^L CA C2", "out_of_turn"),
            ("[Play 'E']^L D8 DA", "contract 1NT N D8 DA stop"),
        ],
    );
}

#[test]
fn a_fault_is_reported_with_file_line_and_board() {
    let printed = kibitzer("verify fixtures/boards.pbn").exits(1);
    assert_mentions(&printed.out, &["fixtures/boards.pbn:", "record 2", "board 3", "West", "a revoke"]);

    let file = pbn("[Board '7']DEAL\n\n[Board '8']\nDEAL\n[Dealer 'Q']\n\n[Board '9']DEAL[Auction 'N']X");
    let printed = kibitzer("verify -").write_stdin(file.clone()).exits(2);
    assert_mentions(&printed.out, &[":7, record 2", "board 9"]);
    assert_mentions(&printed.err, &[":3: board 8: Dealer"]);
    let found = verdicts(file);
    assert_eq!(column(&found, "line"), ["1", "3", "7"]);
    assert_eq!(column(&found, "event"), ["", "", "1"]);
}

#[test]
fn all_pass_may_be_written_out() {
    check(DEALT, &[("[Auction 'N']1NT All Pass", "1NT ... stop"), ("[Auction 'N']1NT All", "unreadable")]);
}

#[test]
fn a_hand_may_have_suit_letters_or_a_spare_dot_after_a_void() {
    let deal = |north: &str| pbn(&format!("[Deal 'N:{north} .AKQJT98765432.. ...AKQJT98765432 -']"));
    let expected = values(deal("AKQJT98..765432."), "/deal/hands");
    assert_eq!(expected.len(), 1);
    for north in ["SAKQJT98.H.D765432.C", "sAKQJT98..d765432.", "AKQJT98...765432.", "AKQJT98..765432.."] {
        assert_eq!(values(deal(north), "/deal/hands"), expected, "{north}");
    }
    assert_eq!(column(&verdicts(deal("HAKQJT98..765432.")), "verdict"), ["unreadable"]);
}

#[test]
fn a_tag_may_run_over_several_lines() {
    for tag in ["[Vulnerable\n  'All']", "[\nVulnerable\n'All'\n]"] {
        let file = pbn(&format!("{STATED}{tag}[Result '5']"));
        assert_eq!(scores(&file), ["-200"]);
        assert_quiet(file);
    }
}

#[test]
fn a_brace_left_open_costs_only_its_own_board() {
    let revoke = "[Play 'E']HA DA\n";
    for open in ["{ nice\n[Result '7']\n", "[Result '7'] { nice\n"] {
        check(
            STATED,
            &[(&format!("{open}\n{STATED}{revoke}\n{DEALT}"), "unreadable / must_follow_suit / stop")],
        );
    }
}

#[test]
fn a_comment_that_hides_a_board_gets_a_warning() {
    let file = pbn(&format!("{DEALT}{{ nice\n\n{DEALT}{{ dull }}\n"));
    let printed = kibitzer("verify -").write_stdin(file).exits(0);
    assert_mentions(&printed.out, &["1 record"]);
    assert_mentions(&printed.err, &["warning", ":3:", "is a `}` missing?"]);
    assert_quiet(pbn(&format!("{DEALT}{{ a [note]\n\non [Board 2] }}\n")));
}

#[test]
fn many_open_braces_are_read_in_one_pass() {
    let found = verdicts(pbn(&"[Board '1'] {\n\n".repeat(50_000)));
    assert_eq!(found.len(), 50_000);
}

#[test]
fn text_that_has_no_place_gets_a_warning() {
    for (text, phrase) in [
        ("1C Pass\n", "`1C Pass` is in no tag"),
        ("[HomeTeam 'Owls']\nand Larks\n", "`and Larks` is in no tag"),
        ("\nThe end\n", "`The end` is in no tag"),
        ("[Site Oslo]\n", "`[Site Oslo]` is not a tag"),
        ("[Contract '2NT']\n", "`Contract` twice"),
        ("[Vulnerble 'All']\n", "no `Vulnerable`"),
        ("\n[Result '7']\n", "`Result` belongs to no board"),
        ("\n[Event 'Cup']\n", "belong to no board"),
        ("[Play '']HA\n", "names no seat"),
        ("[Play 'E']HA * H2\n", "follows the `*`"),
        ("[Play 'E']HA - H5 H8\nHK H3 H6 H9\n", "South has no card in trick 1"),
        ("; DEAL\n", "a comment holds a `Board` or `Deal`"),
    ] {
        let printed = kibitzer("verify -").write_stdin(pbn(&format!("{STATED}{text}"))).exits(0);
        assert_mentions(&printed.err, &["warning", phrase]);
    }
}

#[test]
fn a_malformed_tag_that_decides_the_score_makes_its_board_unreadable() {
    check(STATED, &[("[Result '5']\n[Vulnerable 'Al", "unreadable"), ("[Result 5]", "unreadable")]);
}

#[test]
fn another_format_joined_to_pbn_is_an_error() {
    let others = [read("fixtures/match.lin"), "https://example.org/?lin=md%7C1SA%7C\n".to_owned()];
    for end in ["", "\n", "[Auction 'N']\n", "[ScoreTable 'Score']\n420\n"] {
        for other in &others {
            check(STATED, &[(&format!("{end}{other}\n{DEALT}"), "contract 1NT N stop / unreadable / stop")]);
        }
    }
    let file = pbn(&format!("{DEALT}\n")) + &read("fixtures/legal/doudizhu.jsonl");
    assert_mentions(&kibitzer("verify -").write_stdin(file).exits(2).err, &["is not PBN"]);
}

#[test]
fn plain_tags_follow_the_others_in_meta() {
    let file = pbn("[HomeTeam 'Owls'][Table '2'][Stage ''][Event 'Cup'][Board '1']DEAL[ScoreTable 'A']\n1\n");
    let log = kibitzer("convert - --to moves -o -").write_stdin(file).succeeds();
    assert_mentions(&log, &[r#""meta":{"board":1,"event":"Cup","hometeam":"Owls","table":"2"}"#]);
    check_values(
        "/meta/round",
        &[("[Round '##1']DEAL\n\nDEAL\n\n[Round '2']DEAL\n\n[Round '#']DEAL", &["1", "1", "2", "2"])],
    );
    let two_rounds = pbn("[Board '1'][Round '1']DEAL[Board '2'][Round '2']DEAL");
    let table = kibitzer("stats - --where meta.round=2 --per-game -").write_stdin(two_rounds).succeeds();
    assert_eq!(column(&rows(&table), "board"), ["2"]);
}

#[test]
fn a_long_inherited_value_does_not_multiply_with_the_boards() {
    let long = "x".repeat(100_000);
    for (name, mark, later) in [("Site", "##", ""), ("Site", "", "[Site '#']"), ("Stage", "##", "")] {
        let file = pbn(&format!("[{name} '{mark}{long}']DEAL\n\n{later}DEAL\n\n{later}DEAL"));
        let lengths: Vec<_> =
            values(&file, &format!("/meta/{}", name.to_lowercase())).iter().map(String::len).collect();
        assert_eq!(lengths, [100_000, 1000, 1000]);
        assert_eq!(messages(file).matches("1000 bytes").count(), 1);
    }
}

#[test]
fn a_part_of_a_deal_is_shown_and_counted() {
    let file = pbn("[Deal 'N:AKQJ.T98.765.432 - 765.432.AKQJ.T98 -'][Auction 'N']1NT AP");
    let story = kibitzer("replay -").write_stdin(file.clone()).succeeds();
    assert_mentions(&story, &["A K Q J", "not given", "North bids 1NT", "only a part of the deal"]);
    for command in ["replay - --html -", "stats - --per-game -", "stats - --per-event -"] {
        kibitzer(command).write_stdin(file.clone()).succeeds();
    }
}

#[test]
fn a_tag_that_is_nearly_a_missing_one_gets_a_warning() {
    let warnings = |tags: &str| crate::boards::messages(pbn(&format!("{tags}DEAL")));
    for (name, meant) in [
        ("Vulnerability", "Vulnerable"),
        ("Vul", "Vulnerable"),
        ("Vunlerabel", "Vulnerable"),
        ("Dlr", "Dealer"),
        ("BoardNo", "Board"),
        ("Results", "Result"),
    ] {
        let question = format!("no `{meant}`; is `{}` meant", name.to_lowercase());
        assert_mentions(&warnings(&format!("[{name} 'x']")), &[&question]);
    }
    assert_eq!(
        warnings("[Vul 'x'][Vulnerable 'All'][DealId '7'][Player 'Al'][Round '1'][Annotator 'Bo']"),
        ""
    );
}
