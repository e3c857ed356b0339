//! One bridge board for the PBN and LIN tests, and short ways to say what a file is read as.

use serde_json::Value;

use crate::support::{Row, kibitzer, records, rows};

/// North, East, South and West. Each holds the top four cards of one suit and three low ones of the rest.
pub const HANDS: &str = "AKQJ.T98.765.432 432.AKQJ.T98.765 765.432.AKQJ.T98 T98.765.432.AKQJ";

/// The cards of `HANDS` in an order of play that gives North seven tricks in notrump.
pub const CARDS: &str = "HA H2 H5 H8 HK H3 H6 H9 HQ H4 H7 HT D8 DA D2 D5 DK D3 D6 D9 DQ D4 D7 DT \
    C8 CA C2 C5 CK C3 C6 C9 CQ C4 C7 CT S8 SA S2 S5 SK S3 S6 S9 SQ S4 S7 ST SJ HJ DJ CJ";

fn output(arguments: &str, file: &[u8]) -> String {
    String::from_utf8(kibitzer(arguments).write_stdin(file).output().unwrap().stdout).unwrap()
}

pub fn verdicts(file: impl AsRef<[u8]>) -> Vec<Row> {
    rows(&output("verify - --csv -", file.as_ref()))
}

/// The legal and partial records of a file, as move lists.
pub fn move_lists(file: impl AsRef<[u8]>) -> Vec<Value> {
    records(&output("convert - --to moves -o -", file.as_ref()))
}

/// The value at a JSON pointer in each move list, with `-` where it is missing.
pub fn values(file: impl AsRef<[u8]>, pointer: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    move_lists(file).iter().map(|list| list.pointer(pointer).map_or("-".to_owned(), text)).collect()
}

fn is_part_of_deal(file: &str, row: &Row) -> bool {
    let story = output(&format!("replay - --record {}", row["record"]), file.as_bytes());
    story.contains("only a part of the deal")
}

/// Each record of a file as its moves and any `stop`, the rule that it breaks, `part of a deal` or
/// `unreadable`, with ` / ` between records.
fn reading(file: &str) -> String {
    let mut lists = move_lists(file).into_iter();
    let describe = |row: &Row| match row["verdict"].as_str() {
        "illegal" => row["rule"].clone(),
        "unreadable" => row["verdict"].clone(),
        "partial" if is_part_of_deal(file, row) => "part of a deal".to_owned(),
        verdict => {
            let list = lists.next().unwrap();
            let moves = list["moves"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
            moves.chain((verdict == "partial").then_some("stop")).collect::<Vec<_>>().join(" ")
        }
    };
    verdicts(file).iter().map(describe).collect::<Vec<_>>().join(" / ")
}

/// Checks the `reading` of each case, put after `start`. `...` stands for three passes.
#[track_caller]
pub fn assert_readings(start: &str, cases: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (rest, expected) in cases {
        let found = reading(&format!("{start}{rest}"));
        if found != expected.replace("...", "pass pass pass") {
            wrong += &format!("{rest}\n  expected: {expected}\n     found: {found}\n");
        }
    }
    assert!(wrong.is_empty(), "after `{start}`:\n{wrong}");
}

/// What `verify` says on standard error.
pub fn messages(file: impl AsRef<[u8]>) -> String {
    let output = kibitzer("verify -").write_stdin(file.as_ref()).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

/// North's score on each legal or partial board, with `-` where there is none.
pub fn scores(file: impl AsRef<[u8]>) -> Vec<String> {
    values(file, "/scores/N")
}

#[track_caller]
pub fn assert_quiet(file: impl AsRef<[u8]>) {
    assert_eq!(messages(&file), "", "{}", String::from_utf8_lossy(file.as_ref()));
}
