//! The records in `fixtures/` have the verdicts that their paths promise.

use std::path::Path;

use crate::support::{GAMES, Run, column, kibitzer, rows};

#[test]
fn each_illegal_fixture_breaks_the_rule_in_its_name() {
    let verdicts = rows(&kibitzer("verify fixtures/illegal --csv -").exits(1).out);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/illegal");
    assert_eq!(verdicts.len(), folder.read_dir().unwrap().count());
    for row in verdicts {
        assert_eq!(Path::new(&row["file"]).file_stem().unwrap(), row["rule"].as_str(), "{row:?}");
        assert_eq!(row["verdict"], "illegal");
    }
}

#[test]
fn every_legal_fixture_is_legal() {
    let verdicts = rows(&kibitzer("verify fixtures/legal --csv -").succeeds());
    assert_eq!(column(&verdicts, "verdict"), vec!["legal"; verdicts.len()]);
    for game in GAMES {
        assert!(column(&verdicts, "game").contains(&game), "{game} has no legal fixture");
    }
}
