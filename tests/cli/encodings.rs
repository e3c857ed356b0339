//! Bytes that the encoding of `--encoding` lacks.

use crate::files::{Files, LIN, PBN, RECORD};
use crate::support::{Run, assert_mentions, column, rows};

/// A lone byte that starts a letter in these encodings.
const BAD: u8 = 0xE9;
const ENCODINGS: [&str; 3] = ["utf-8", "gbk", "shift_jis"];

const LINK: &str = "https://example.org/handviewer.html?s=SAKQJT98765432&w=HAKQJT98765432&n=DAKQJT98765432";

/// The verdicts on a file in which `~` stands for [`BAD`].
#[track_caller]
fn verdicts(text: &str, encoding: &str) -> String {
    let bytes: Vec<u8> = text.bytes().map(|byte| if byte == b'~' { BAD } else { byte }).collect();
    let printed =
        Files::with("a", bytes).kibitzer(&format!("verify a --csv - --encoding {encoding}")).exits(2);
    assert_mentions(&printed.err, &["bytes that the named encoding lacks"]);
    column(&rows(&printed.out), "verdict").join(" ")
}

#[test]
fn they_make_their_own_record_unreadable_in_every_format() {
    let good = RECORD.replace("Zoë", "Zoe").replace('李', "Li");
    let bad = good.replace("Zoe", "Zo~");
    let around = |good: &str, bad: &str| [good, bad, good].concat();
    let lin_link = format!("https://example.org/handviewer.html?lin={LIN}");
    for text in [
        format!("{good}\n{bad}\n{good}\n"),
        format!("[{good},{bad},{good}]"),
        around(PBN, &format!("[North \"Ren~\"]\n{PBN}")),
        around(PBN, &PBN.replace("Pass\n", "Pass {caf~ }\n")),
        around(PBN, &PBN.replace("Pass\n", "Pass\n[ScoreTable \"Names\"]\nRen~\n")),
        around(PBN.trim_end(), &PBN.trim_end().replace("\"1\"", "\"1~\"")),
        format!("{LIN}pn|a,b~,c,d|{LIN}pn|a,b,c,d|{LIN}"),
        around(LIN, &LIN.replace('\n', "nt|caf~ |\n")),
        around(&lin_link, &lin_link.replace("md|", "pn|a,b%E9,c,d|md|")),
        format!("{LINK}&a=pppp\n{LINK}&sn=Ren~&a=pppp\n{LINK}&a=pppp\n"),
    ] {
        for encoding in ENCODINGS {
            assert_eq!(verdicts(&text, encoding), "legal unreadable legal", "{encoding}: {text}");
        }
    }
}

#[test]
fn they_spoil_each_board_that_inherits_them() {
    let pbn = format!("{PBN}[Event \"##Caf~\"]\n\n{PBN}{PBN}");
    let lin = format!("{LIN}pn|a,b~,c,d|{LIN}{LIN}");
    for text in [pbn, lin] {
        assert_eq!(verdicts(&text, "utf-8"), "legal unreadable unreadable", "{text}");
    }
}

#[test]
fn a_replacement_character_that_is_really_there_is_text() {
    for text in [RECORD.replace("Cy", "C\u{FFFD}"), format!("[North \"C\u{FFFD}\"]\n{PBN}")] {
        let table = Files::with("a", text).kibitzer("stats a --encoding utf-8 --per-game -").succeeds();
        assert_mentions(&table, &["C\u{FFFD}"]);
    }
}

#[test]
fn the_escapes_of_a_link_are_in_utf8_or_else_in_the_named_encoding() {
    let files = Files::with("a", format!("{LINK}&sn=Micha%B3&nn=Micha%C5%82&a=pppp\n"));
    let table = rows(&files.kibitzer("stats a --encoding windows-1250 --per-game -").succeeds());
    assert_eq!([column(&table, "player_S"), column(&table, "player_N")], [["Michał"]; 2]);
}
