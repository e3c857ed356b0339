//! Agreement with other engines. Their records are not part of the crate: `KIBITZER_SHARED` names the
//! folder that holds `conformance/`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, thread};

use crate::support::{GAMES, Run, kibitzer, read, rows};

fn conformance_folder() -> Option<PathBuf> {
    let shared = env::var_os("KIBITZER_SHARED").filter(|folder| !folder.is_empty());
    if shared.is_none() {
        let notice = format!("SKIPPED {}: KIBITZER_SHARED is not set\n", thread::current().name().unwrap());
        // The harness hides what `eprintln!` prints in a test that passes.
        io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    shared.map(|folder| PathBuf::from(folder).join("conformance"))
}

fn check_verdicts(portable: &str) {
    let Some(folder) = conformance_folder() else { return };
    for game in GAMES {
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
    let Some(folder) = conformance_folder() else { return };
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
