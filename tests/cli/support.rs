//! Running the program, and reading what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

pub const GAMES: [&str; 5] = ["bridge", "contract-bridge", "doudizhu", "beast", "zhajinhua"];

/// A line of a CSV table, by column name.
pub type Row = BTreeMap<String, String>;

/// The program with these blank-separated arguments, run in the crate's folder.
pub fn kibitzer(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("kibitzer");
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("NO_COLOR", "1").args(arguments.split_whitespace());
    command
}

/// What a run printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

/// Ways to run a command, each of which checks its exit code.
pub trait Run {
    fn exits(&mut self, code: i32) -> Printed;

    /// The standard output of a run that finds nothing wrong.
    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.exits(0).out
    }

    /// The message of a run that is refused before it has any result.
    #[track_caller]
    fn is_refused(&mut self) -> String {
        let printed = self.exits(2);
        assert_eq!(printed.out, "");
        printed.err
    }
}

impl Run for Command {
    #[track_caller]
    fn exits(&mut self, code: i32) -> Printed {
        let output = self.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{:?}\n{err}", self.get_args());
        Printed { out, err }
    }
}

/// A temporary folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn kibitzer(&self, arguments: &str) -> Command {
        let mut command = kibitzer(arguments);
        command.current_dir(self.0.path());
        command
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        read(self.0.path().join(name))
    }

    pub fn is_empty(&self) -> bool {
        fs::read_dir(self.0.path()).unwrap().next().is_none()
    }
}

/// A file's text. A relative path starts at the crate's folder.
pub fn read(path: impl AsRef<Path>) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn rows(table: &str) -> Vec<Row> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().collect::<Result<_, _>>().unwrap()
}

pub fn column<'a>(rows: &'a [Row], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

/// The only row of a summary with this metric and key.
#[track_caller]
pub fn metric<'a>(summary: &'a [Row], name: &str, key: &str) -> &'a Row {
    let found: Vec<_> = summary.iter().filter(|row| row["metric"] == name && row["key"] == key).collect();
    assert_eq!(found.len(), 1, "rows for {name} {key}");
    found[0]
}

pub fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

/// The log of the first games of a fixed seed.
pub fn simulated_log(game: &str, games: usize) -> String {
    kibitzer(&format!("simulate {game} -n {games} --seed 7 --log -")).succeeds()
}

pub fn records(log: &str) -> Vec<Value> {
    log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn log_of(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn events(record: &Value) -> &[Value] {
    record["events"].as_array().unwrap()
}

#[track_caller]
pub fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}
