//! `kibitzer solve -o` on PBN: the file is copied, and gains two tags for each deal.

use std::fs;

use crate::boards::{move_lists, values, verdicts};
use crate::files::{Files, LIN, gzip};
use crate::support::{Run, assert_mentions, column};

/// Each seat holds one whole suit.
const DEAL: &str = "[Deal 'N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432']";

/// A file with `@` wherever results belong. The second board has a card out of turn, and the third cannot be read.
const CLUB: &str = "% PBN 2.1\n% Søren's export\n\n{A heading}\n[Event '##Cup']\n\n\
    [Board '1'] [North 'Søren']\nDEAL\n[Vulnerable 'None']\n[Auction 'N']\n7S =1= AP\n[Note '1:bold']\n{a lesson\n\nwith a gap}\n\
    [ScoreTable 'Names;Score_NS']\n'A [1]' 1510\n@\n\n\
    [Board '5']\n[North '#']\nDEAL\n[Auction 'N']\n7S AP\n[Play 'E']\nHA SA CA SK\nHK DK CK SQ ; odd\n@\
    [Board '3']\n[Deal 'N:nonsense']\n\nstray words\n\n\
    [Board\n'8']\nDEAL\n@\n[Room 'Closed'][Contract 'Pass']\n@\n% The end\n";

/// The tags of `DEAL` with nobody vulnerable. A side takes all the tricks in its own suits, and none otherwise.
fn results() -> String {
    let mut text =
        "[OptimumScore 'NS 1510']\n[OptimumResultTable 'Declarer;Denomination\\2R;Result\\2R']\n".to_owned();
    for (seat, suits) in [("N", "SD"), ("E", "HC"), ("S", "SD"), ("W", "HC")] {
        for strain in ["NT", "S", "H", "D", "C"] {
            text += &format!("{seat} {strain:>2} {:>2}\n", if suits.contains(strain) { 13 } else { 0 });
        }
    }
    text
}

fn spelt(text: &str, at_marks: &str) -> String {
    text.replace("DEAL", &format!("{DEAL}[Vulnerable 'None']")).replace('@', at_marks).replace('\'', "\"")
}

fn solved(bytes: impl AsRef<[u8]>, flags: &str, code: i32) -> Vec<u8> {
    let files = Files::with("in", bytes);
    let printed = files.kibitzer(&format!("solve in -o out.pbn {flags}")).exits(code);
    assert!(!printed.err.contains("does not keep"), "{}", printed.err);
    fs::read(files.path("out.pbn")).unwrap()
}

fn solved_text(text: &str, flags: &str, code: i32) -> String {
    String::from_utf8(solved(spelt(text, ""), flags, code)).unwrap()
}

#[test]
fn nothing_changes_but_the_tags_that_are_added() {
    assert_eq!(
        column(&verdicts(spelt(CLUB, "")), "verdict"),
        ["partial", "illegal", "unreadable", "partial", "legal"]
    );
    assert_eq!(solved_text(CLUB, "", 2), spelt(CLUB, &results()));
}

#[test]
fn line_ends_and_the_encoding_stay() {
    type Saver = fn(&str) -> Vec<u8>;
    let savers: [(&str, Saver); 7] = [
        ("", |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into()),
        ("", |text| text.replace('\n', "\r").into()),
        ("", |text| encoding_rs::WINDOWS_1252.encode(text).0.into()),
        ("", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("", |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        // The second byte of this letter is that of `[`.
        ("--encoding shift_jis", |text| encoding_rs::SHIFT_JIS.encode(&text.replace('ø', "ー")).0.into()),
        ("--encoding gbk", |text| encoding_rs::GBK.encode(&text.replace('ø', "李")).0.into()),
    ];
    for (number, (flags, save)) in savers.into_iter().enumerate() {
        let expected = save(&spelt(CLUB, &results()));
        assert!(solved(save(&spelt(CLUB, "")), flags, 2) == expected, "{number}");
        assert!(solved(&expected, flags, 2) == expected, "{number}, solved again");
    }
}

#[test]
fn a_compressed_pipe_is_copied_too() {
    let files = Files::with("unused", "");
    let printed = files.kibitzer("solve - -o -").write_stdin(gzip(spelt(CLUB, ""))).exits(2);
    assert_eq!(printed.out, spelt(CLUB, &results()));
}

#[test]
fn results_start_a_line_of_their_own() {
    let expected = spelt("[Board '1']DEAL\n@ [Board '2']DEAL\n@", &results()).replace('\n', "\r\n");
    assert_eq!(solved_text("[Board '1']DEAL [Board '2']DEAL", "", 0), expected);
}

#[test]
fn wrong_results_are_replaced_where_they_stand() {
    let old = "DEAL\n[North 'Zoë'][OptimumScore 'EW 50']\n[optimumresulttable 'Declarer;Result']\nN 1\nE 2\n{kept}\n[Round '2']\n";
    assert_eq!(solved_text(old, "", 0), spelt("DEAL\n[North 'Zoë']@{kept}\n[Round '2']\n", &results()));
}

#[test]
fn right_results_stay_as_they_are_spelt() {
    let other_spelling = results().replace("NS 1510", "EW -1510").replace("  ", " ");
    let file = format!("DEAL\n{other_spelling}");
    assert_eq!(solved_text(&file, "", 0), spelt(&file, ""));
}

#[test]
fn chosen_boards_are_copied_alone_with_what_they_inherit() {
    let file = "% PBN 2.1\n[Event '##Cup'][Board '1'][North 'Ann']\nDEAL\n\n[North '#']\n[Contract 'Pass'] {quick}\n\n\
        [Board '2']DEAL\n\n[Board '4']DEAL[Contract 'Pass']\n";
    let all = move_lists(spelt(file, ""));
    for (flags, places) in [("--record 1", &[1][..]), ("--where reason!=stop", &[1, 3])] {
        let written = solved_text(file, flags, 0);
        assert!(
            written.starts_with("% PBN 2.1\n[North \"Ann\"]\n[Contract \"Pass\"] {quick}\n"),
            "{written}"
        );
        let mut kept = move_lists(&written);
        for list in &mut kept {
            assert_eq!(list["meta"].as_object_mut().unwrap().remove("optimumscore").unwrap(), "NS 1510");
        }
        assert!(kept.iter().eq(places.iter().map(|&place| &all[place])), "{written}");
    }
}

#[test]
fn several_files_are_joined_in_utf8_and_what_lin_loses_is_named() {
    let board = spelt("[North 'Søren']DEAL{kept}", "");
    let files = Files::with("a.pbn", board.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    files.write("b.lin", LIN.replace('\n', "nt|hello|\n"));
    files.write("c.pbn", &board);
    let printed = files.kibitzer("solve a.pbn b.lin c.pbn -o -").exits(0);
    assert_mentions(&printed.err, &["does not keep the input's comments"]);
    assert_eq!(printed.out.matches(&board).count(), 2);
    assert_eq!(printed.out.matches("[OptimumScore").count(), 3);
    assert_eq!(column(&verdicts(&printed.out), "verdict"), ["partial", "legal", "partial"]);
}

#[test]
fn a_lasting_value_does_not_reach_the_boards_of_the_next_file() {
    let board = format!("{DEAL}[Contract '7S'][Declarer 'N'][Result '13']\n");
    let files = Files::with("a.pbn", spelt(&format!("[Vulnerable '##All'][Round '##2']\n\n{board}"), ""));
    files.write("b.pbn", spelt(&board, ""));
    files.write("c.lin", LIN);
    let written = files.kibitzer("solve a.pbn b.pbn c.lin -o -").succeeds();
    assert_eq!(values(&written, "/scores/N"), ["2210", "1510", "0"]);
    assert_eq!(values(&written, "/meta/round"), ["2", "-", "-"]);
}
