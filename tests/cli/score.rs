//! `kibitzer score`. The expected points are worked out by hand, or printed by a club's own program.

use std::fs;

use crate::conformance::shared_folder;
use crate::support::*;

const HEADER: &str = r#"[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"]"#;

/// A board without hands, on which nobody is vulnerable.
fn board(number: usize, rows: &[&str]) -> String {
    format!("[Board \"{number}\"]\n[Vulnerable \"None\"]\n{HEADER}\n{}\n\n", rows.join("\n"))
}

/// One board, on which pair 1 sits North-South against pair 11, and so on.
fn board_of_scores(scores: &[&str]) -> String {
    let rows = Vec::from_iter(
        (1..).zip(scores).map(|(pair, score)| format!("{pair} {} - - - {score} -", pair + 10)),
    );
    board(1, &Vec::from_iter(rows.iter().map(String::as_str)))
}

fn numbers(table: &[Row], name: &str) -> Vec<f64> {
    table.iter().map(|row| number(row, name)).collect()
}

fn points(scores: &[&str], flags: &str) -> Vec<f64> {
    let table =
        kibitzer(&format!("score - --per-board - {flags}")).write_stdin(board_of_scores(scores)).succeeds();
    numbers(&rows(&table), "points_ns")
}

#[test]
fn matchpoints_give_two_for_a_win_and_one_for_a_tie() {
    assert_eq!(points(&["450", "420", "420", "170", "-50", "420"], ""), [10.0, 6.0, 6.0, 2.0, 0.0, 6.0]);
}

/// Four real results among six: (m + 1) × 6 / 4 - 1. A top is 10.
#[test]
fn artificial_scores_are_shares_of_a_top_and_the_others_follow_neuberg() {
    assert_eq!(points(&["450", "420", "420", "-50", "A+", "A-"], ""), [9.5, 5.0, 5.0, 0.5, 6.0, 4.0]);
}

/// 620 against 170, -100 and 650 is 10, 12 and -1 IMPs.
#[test]
fn cross_imps_are_the_mean_against_the_other_tables() {
    let found = points(&["620", "170", "-100", "650", "A+"], "--method cross-imps");
    let expected = [21.0 / 3.0, -13.0 / 3.0, -32.0 / 3.0, 24.0 / 3.0, 3.0];
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
}

/// The mean is 490, and 480 without the ends.
#[test]
fn butler_compares_with_the_mean() {
    let scores = ["1430", "650", "620", "170", "-420"];
    assert_eq!(points(&scores, "--method butler"), [14.0, 4.0, 4.0, -8.0, -14.0]);
    assert_eq!(points(&scores, "--drop 1"), [14.0, 5.0, 4.0, -7.0, -14.0]);
}

#[test]
fn every_step_of_the_imp_scale_is_that_of_law_78() {
    let most_for_each = [
        10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290, 1490, 1740, 1990,
        2240, 2490, 2990, 3490, 3990,
    ];
    let differences = most_for_each.into_iter().flat_map(|most| [most, most + 10]);
    let of_difference = |(number, score)| board(number, &[&format!("1 2 - - - {score} -"), "3 4 - - - 0 -"]);
    let file: String = differences.enumerate().map(of_difference).collect();
    let table = rows(&kibitzer("score - --per-board - --method cross-imps").write_stdin(file).succeeds());
    let found = Vec::from_iter(numbers(&table, "points_ns").into_iter().step_by(2));
    assert_eq!(found, Vec::from_iter((0..24).flat_map(|imps| [imps, imps + 1]).map(f64::from)));
}

#[test]
fn the_standings_add_up_the_boards() {
    let table = rows(&kibitzer("score fixtures/session.pbn --csv -").succeeds());
    assert_eq!(column(&table, "id"), ["5", "3", "6", "1", "4", "2"]);
    assert_eq!(numbers(&table, "total"), [14.5, 12.5, 10.5, 9.4, 7.5, 5.6]);
    assert_eq!(numbers(&table, "percent"), [72.5, 62.5, 52.5, 47.0, 37.5, 28.0]);
    assert_eq!(table[0]["names"], "Ida - Jo");
    assert_mentions(&kibitzer("score fixtures/session.pbn").succeeds(), &["`matchpoints`, as the file says"]);
}

#[test]
fn equal_totals_share_a_place() {
    let file = board_of_scores(&["420", "420", "170"]);
    let table = rows(&kibitzer("score - --csv -").write_stdin(file).succeeds());
    assert_eq!(column(&table, "place"), ["1", "2", "2", "4", "4", "6"]);
}

#[test]
fn a_row_with_a_multiplicity_counts_so_many_times() {
    let file = "[Board \"1\"]\n[ScoreTable \"Score_NS;Multiplicity\"]\n450 1\n420 3\n";
    let table = rows(&kibitzer("score - --per-board -").write_stdin(file).succeeds());
    assert_eq!(numbers(&table, "points_ns"), [6.0, 2.0, 2.0, 2.0]);
}

#[test]
fn a_number_is_one_pair_unless_each_section_or_direction_has_its_own() {
    let ids = |first: &str, second: &str| {
        let board = |(number, rows)| {
            format!("[Board \"{number}\"]\n[ScoreTable \"Section;PairId_NS;PairId_EW;Score_NS\"]\n{rows}\n\n")
        };
        let file = [(1, first), (2, second)].map(board).concat();
        column(&rows(&kibitzer("score - --csv -").write_stdin(file).succeeds()), "id").join(" ")
    };
    assert_eq!(ids("A 1 2 420\nB 3 4 170", "B 1 4 420\nA 3 2 170"), "1 2 4 3");
    assert_eq!(ids("A 1 2 420\nB 1 2 170", "A 1 2 420\nB 1 2 170"), "A1 B2 A2 B1");
    assert_eq!(ids("A 1 1 420\nA 2 2 170", "A 1 2 420\nA 2 1 170"), "1 1 2 2");
}

#[test]
fn two_rooms_are_a_match_of_teams() {
    let room = |room: &str, tricks: u8| {
        format!(
            "[Board \"1\"]\n[Vulnerable \"None\"]\n[HomeTeam \"Home\"]\n[VisitTeam \"Away\"]\n[Room \"{room}\"]\n\
             [Contract \"4S\"]\n[Declarer \"N\"]\n[Result \"{tricks}\"]\n\n"
        )
    };
    let table =
        rows(&kibitzer("score - --csv -").write_stdin(room("Open", 9) + &room("Closed", 10)).succeeds());
    // 420 and 50 make 470.
    assert_eq!(
        (column(&table, "names"), numbers(&table, "total")),
        (vec!["Away", "Home"], vec![10.0, -10.0])
    );
}

#[test]
fn solving_adds_par_and_the_tricks_that_were_lost() {
    let results = rows(&kibitzer("score fixtures/session.pbn --solve --per-board -").succeeds());
    let solved = rows(&kibitzer("solve fixtures/session.pbn --csv -").succeeds());
    assert_eq!(Vec::from_iter(column(&results, "par_ns").into_iter().step_by(3)), column(&solved, "par"));
    // West took 10 and 9 tricks where hearts give 11 and spades 10.
    let table = rows(&kibitzer("score fixtures/session.pbn --solve --csv -").succeeds());
    let losers = table.iter().filter(|row| row["lost_declaring"] == "1").map(|row| &row["id"]);
    assert_eq!(Vec::from_iter(losers), ["3", "1"]);
}

#[test]
fn what_cannot_be_scored_is_named_and_the_rest_is_scored() {
    let sound = board(1, &["1 2 4S N 10 420 -", "3 4 4S N 9 - 50"]);
    let cases = [
        (
            &["1 4 4S N ten 420 -", "3 2 4S N 9 - 50", "5 6 Pass - - 0 -"][..],
            2,
            "-:10: board 2: the row is left out: Result",
        ),
        (&["1 4 4S N 10 420", "3 2 4S N 9 - 50", "5 6 Pass - - 0 -"], 2, "the row has 6 cells"),
        (&["1 4 4S N 10 420 -", "1 2 4S N 9 - 50"], 1, "-:11: board 2: pair 1 has played it twice"),
        (
            &["1 4 - - - - -", "3 2 4S N 9 - 50"],
            0,
            "-:10: board 2: the row is left out, since it has no result",
        ),
        (
            &["1 - 4S N 10 420 -", "3 2 4S N 9 - 50"],
            0,
            "-:10: board 2: the result names only one of its pairs",
        ),
        (&["1 4 4S N 10 420 -", "", "3 2 4S N 9 - 50"], 0, "an empty line ends a table"),
        (&["1 4 4S N 10 420 420", "3 2 4S N 9 - 50"], 0, "East-West have 420"),
        (&["1 4 4S N 10 420 -"], 0, "board 2: it is left out, since it has only one result"),
    ];
    for (second_board, code, message) in cases {
        let file = sound.clone() + &board(2, second_board);
        let printed = kibitzer("score - --per-board -").write_stdin(file).exits(code);
        assert_mentions(&printed.err, &[message]);
        assert!(number(&rows(&printed.out)[0], "points_ns") >= 2.0, "{}", printed.out);
    }
}

#[test]
fn a_score_that_its_contract_cannot_give_stands_and_is_listed() {
    let file = board(1, &["1 2 4S N 10 620 -", "3 4 4S N 11 450 -"]);
    let text = kibitzer("score -").write_stdin(file.clone()).succeeds();
    assert_mentions(&text, &["North-South have 620, but 4S by North with 10 tricks gives them 420"]);
    let table = rows(&kibitzer("score - --per-board -").write_stdin(file).succeeds());
    assert_eq!(numbers(&table, "points_ns"), [2.0, 0.0]);
}

#[test]
fn what_looks_like_a_slip_of_the_director_gets_a_warning() {
    let (folder, session) = (Folder::new(), read("fixtures/session.pbn"));
    for (wrong, code, message) in [
        (session.replacen("\n3 4 ", "\n33 4 ", 1), 0, "pair 33 has 1 board, and others have 5"),
        (session.replacen("N:63", "N:62", 1), 1, "its table counts, but the board is illegal"),
        (session.replacen("MP", "IMP", 1), 0, "its `Scoring` differs from the first"),
        (session.replace("Score_NS;Score_EW", "NS;EW"), 2, "no column `Score_NS` or `Score_EW`"),
    ] {
        assert_mentions(&kibitzer("score -").write_stdin(wrong).exits(code).err, &[message]);
    }
    assert_eq!(kibitzer("score -").write_stdin(session.replacen("\n3 4 ", "\n03 4 ", 1)).exits(0).err, "");
    for name in ["a.pbn", "b.pbn"] {
        folder.write(name, board_of_scores(&["420", "170"]));
    }
    assert_mentions(&folder.kibitzer("score a.pbn b.pbn").exits(0).err, &["are taken for those of a.pbn"]);
}

#[test]
fn an_input_without_results_is_refused() {
    let deals = kibitzer("deal contract-bridge --seed 1 -n 2 -o -").succeeds();
    assert_mentions(&kibitzer("score -").write_stdin(deals).is_refused(), &["no board has a result"]);
    let flags = "score fixtures/session.pbn --method teams --drop 1";
    assert_mentions(&kibitzer(flags).is_refused(), &["--drop is for the method butler"]);
}

#[test]
fn rank_takes_no_room_for_a_player() {
    let board = r#"[Board "1"]
[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]
[Room "Open"]
[Declarer "N"]
[Contract "1NT"]
[Result "8"]
"#;
    let run = kibitzer("rank - --csv -").write_stdin(board).exits(0);
    assert!(rows(&run.out).is_empty() && run.err.contains("left out 1 record"), "{}{}", run.out, run.err);
}

#[test]
fn rank_takes_the_rows_of_a_table_too() {
    let table = rows(&kibitzer("rank fixtures/session.pbn --csv -").succeeds());
    assert_eq!(column(&table, "player")[..2], ["Ida", "Jo"]);
}

#[test]
fn a_real_session_gets_the_butler_figures_that_its_file_prints() {
    let Some(path) = shared_folder("records/club-pairs.pbn") else { return };
    let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
    // The cell at `place` in each row of the tables with this name.
    let printed = |name: &str, place: usize| {
        let tables = text.split(name).skip(1).map(|rest| rest.lines().skip(1));
        let lines = tables
            .flat_map(|lines| lines.take_while(|line| !line.trim().is_empty() && !line.starts_with('[')));
        Vec::from_iter(lines.map(|line| line.split_whitespace().nth(place).unwrap().parse::<f64>().unwrap()))
    };
    let results = rows(&kibitzer("score --per-board -").arg(&path).succeeds());
    assert_eq!(numbers(&results, "points_ns"), printed("[ScoreTable", 10));
    let standings = rows(&kibitzer("score --csv -").arg(&path).succeeds());
    assert_eq!(numbers(&standings, "total"), printed("[TotalScoreTable", 5));
}
