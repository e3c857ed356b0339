//! Agreement with other engines. Their records are not part of the crate: `KIBITZER_SHARED` names the
//! folder that holds `conformance/` and `records/`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use crate::support::{GAMES, Row, Run, kibitzer, read, rows};

pub fn shared_folder(name: &str) -> Option<PathBuf> {
    let shared = env::var_os("KIBITZER_SHARED").filter(|folder| !folder.is_empty());
    if shared.is_none() {
        let notice = format!("SKIPPED {}: KIBITZER_SHARED is not set\n", thread::current().name().unwrap());
        // The harness hides what `eprintln!` prints in a test that passes.
        io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    shared.map(|folder| PathBuf::from(folder).join(name))
}

fn check_verdicts(portable: &str) {
    let Some(folder) = shared_folder("conformance") else { return };
    for game in GAMES.into_iter().chain(["forms", "doudizhu-house"]) {
        let expected = rows(&read(folder.join(format!("{game}.csv"))));
        let any_unreadable = expected.iter().any(|row| row["verdict"] == "unreadable");
        let printed = kibitzer("verify --csv -")
            .arg(folder.join(format!("{game}.jsonl")))
            .env("KIBITZER_PORTABLE", portable)
            .exits(if any_unreadable { 2 } else { 1 });
        let found = rows(&printed.out);
        assert_eq!(found.len(), expected.len(), "{game}");
        for (found, expected) in found.iter().zip(&expected) {
            for name in ["record", "verdict", "rule", "event"] {
                assert_eq!(found[name], expected[name], "found {found:?}, expected {expected:?}");
            }
        }
    }
}

#[test]
fn verdicts_match() {
    check_verdicts("0");
}

#[test]
fn verdicts_match_without_special_processor_instructions() {
    check_verdicts("1");
}

#[test]
fn doudizhu_move_lists_match() {
    let Some(folder) = shared_folder("conformance") else { return };
    let cases = rows(&read(folder.join("doudizhu-moves.csv")));
    assert!(!cases.is_empty());
    let sorted = |moves: &str| {
        let mut moves: Vec<_> = moves.split_whitespace().map(str::to_owned).collect();
        moves.sort();
        moves
    };
    for case in cases {
        let mut arguments = format!("hand {} --plays --rule plays={}", case["hand"], case["plays"]);
        if !case["beat"].is_empty() {
            arguments += &format!(" --beat {}", case["beat"]);
        }
        assert_eq!(sorted(&kibitzer(&arguments).succeeds()), sorted(&case["legal"]), "{arguments}");
    }
}

/// Each real PBN and LIN file, with its rows of `expected.csv`.
fn real_files() -> Vec<(PathBuf, Vec<Row>)> {
    let Some(folder) = shared_folder("records") else { return Vec::new() };
    let expected = rows(&read(folder.join("expected.csv")));
    let names: BTreeSet<_> = expected.iter().map(|row| &row["file"]).collect();
    assert!(!names.is_empty());
    let rows_of = |name: &String| expected.iter().filter(|row| row["file"] == *name).cloned().collect();
    names.into_iter().map(|name| (folder.join(name), rows_of(name))).collect()
}

/// Checks the boards in `contents`, which come from the file at `path`.
fn check_boards(path: &Path, contents: &[u8], expected: &[Row]) {
    for (arguments, columns) in [
        ("verify - --csv -", "record verdict rule"),
        ("stats - --per-game -", "record contract declarer cards_played declarer_tricks score_N"),
    ] {
        let found = rows(&kibitzer(arguments).write_stdin(contents).succeeds());
        assert_eq!(found.len(), expected.len(), "{}", path.display());
        for (found, expected) in found.iter().zip(expected) {
            for name in columns.split(' ') {
                assert_eq!(found[name], expected[name], "found {found:?}, expected {expected:?}");
            }
        }
    }
}

#[test]
fn real_bridge_files_match() {
    for (path, expected) in real_files() {
        check_boards(&path, &fs::read(&path).unwrap(), &expected);
    }
}

#[test]
fn real_bridge_files_give_no_warning_but_that_of_a_score_table() {
    for (path, _) in real_files() {
        let has_table = String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("[ScoreTable");
        let warnings = kibitzer("verify").arg(&path).exits(0).err;
        assert_eq!(warnings.lines().count(), usize::from(has_table), "{warnings}");
        assert_eq!(warnings.contains("passed over the `ScoreTable`"), has_table, "{warnings}");
    }
}

#[test]
fn a_bar_in_a_real_matchs_chat_costs_no_board() {
    for (path, expected) in real_files() {
        if path.ends_with("usbf-vugraph.lin") {
            check_boards(&path, read(&path).replacen(": chat", ": this | that", 1).as_bytes(), &expected);
        }
    }
}

#[test]
fn real_bridge_files_match_after_conversion_to_pbn() {
    for (path, expected) in real_files() {
        let written = kibitzer("convert --to pbn -o -").arg(&path).succeeds();
        check_boards(&path, written.as_bytes(), &expected);
    }
}
