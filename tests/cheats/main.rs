//! `audit --play`, on made-up nights.

mod accounts;
mod dice;
mod night;
mod power;
mod usage;

use std::collections::HashMap;
use std::env;

use assert_cmd::Command;

type Row = HashMap<String, String>;

/// The program at `KIBITZER_BINARY`, or else the one that was built for the tests.
fn kibitzer(arguments: &str) -> Command {
    let mut command =
        Command::new(env::var_os("KIBITZER_BINARY").unwrap_or(env!("CARGO_BIN_EXE_kibitzer").into()));
    command.args(arguments.split_whitespace());
    command
}

/// The rows of `--csv`, and the exit code.
fn audit(log: &str, flags: &str) -> (Vec<Row>, i32) {
    let output = kibitzer(&format!("audit - --play --csv - {flags}")).write_stdin(log).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let rows = csv::Reader::from_reader(&output.stdout[..]).into_deserialize().map(Result::unwrap);
    (rows.collect(), output.status.code().unwrap())
}

/// The test, the player and the other of each failure of the play.
fn accused(rows: &[Row]) -> Vec<[String; 3]> {
    let is_of_play = |row: &&Row| ["sees_cards", "gives_away", "clockwork"].contains(&&*row["test"]);
    let failures =
        rows.iter().filter(is_of_play).filter(|row| row["verdict"] == "fail" && !row["player"].is_empty());
    failures.map(|row| ["test", "player", "other"].map(|column| row[column].clone())).collect()
}
