//! Typed positions of bridge, Dou Dizhu and Beast chess.

use crate::support::*;

/// East has the king of spades over North's ace and queen, and must keep a club too.
const ENDING: &str = "N:AQ...2 K4...3 3.A..4 65.K..";
const SUITS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

/// Such as `SA=3 C2=2`, in the order of the alphabet.
fn values(table: &str) -> String {
    let mut values =
        Vec::from_iter(rows(table).iter().map(|row| format!("{}={}", row["move"], row["value"])));
    values.sort();
    values.join(" ")
}

fn of_deal(flags: &str, deal: &str) -> String {
    values(&kibitzer(&format!("solve --csv - {flags} --deal")).arg(deal).succeeds())
}

#[test]
fn each_card_of_an_ending_gets_the_tricks_that_are_left() {
    // A spade first leaves the lead with North, who loses the queen or cannot get back to the heart.
    assert_eq!(of_deal("--trumps NT --turn S", ENDING), "C4=3 HA=3 S3=3");
    // The finesse works if the ace is led up to, and not if it is cashed.
    let finesse = "N:AQ... 54... 32... KJ...";
    assert_eq!(of_deal("--trumps NT --turn S", finesse), "S2=2 S3=2");
    assert_eq!(of_deal("--trumps NT --turn N", finesse), "SA=1 SQ=1");
    // With hearts as trumps, East ruffs.
    assert_eq!(of_deal("--trumps ♥ --turn N", "N:A... —.2.. K... Q..."), "SA=0");
    assert_eq!(of_deal("--trumps NT --turn N", "N:A... .2.. K... Q..."), "SA=1");
}

#[test]
fn a_file_gives_the_trumps_and_the_lead_of_its_ending() {
    let folder = Folder::new();
    folder.write("ending.pbn", format!("[Deal \"{ENDING}\"]\n[Declarer \"S\"]\n[Contract \"1NT\"]\n"));
    assert_eq!(
        values(&folder.kibitzer("solve ending.pbn --csv -").succeeds()),
        of_deal("--trumps NT --turn W", ENDING)
    );
    assert_eq!(
        values(&folder.kibitzer("solve ending.pbn --csv - --turn S").succeeds()),
        of_deal("--trumps NT --turn S", ENDING)
    );
}

#[test]
fn an_ending_that_cannot_be_is_refused() {
    for (flags, deal, cause) in [
        ("--trumps NT --turn S", "N:AQ... K... 32... 65...", "the hands have 2, 1, 2, 2 cards"),
        ("--trumps NT --turn S", "N:A... A... 3... 6...", "to North and to East"),
        ("--trumps NT --turn S", "N:Ax... Kx... xx... xx...", "give each small card its rank"),
        ("--trumps NT", ENDING, "the seat that is to lead"),
        ("--turn S", ENDING, "its trumps"),
        ("--trumps X --turn S", ENDING, "one of C, D, H, S and NT"),
    ] {
        assert_mentions(&kibitzer(&format!("solve {flags} --deal")).arg(deal).is_refused(), &[cause]);
    }
}

#[test]
fn one_typed_deal_has_its_leads_compared() {
    let table = rows(&kibitzer("solve --csv - --contract 7NT-N --leads --deal").arg(SUITS).succeeds());
    assert!(
        !table.is_empty() && column(&table, "lead").iter().all(|lead| lead.starts_with('H')),
        "{table:?}"
    );
}

#[test]
fn vulnerable_overrides_the_deals_of_a_file() {
    let board = format!("[Vulnerable \"None\"]\n[Deal \"{SUITS}\"]\n");
    let table = rows(&kibitzer("solve - --csv - --vulnerable NS").write_stdin(board).succeeds());
    assert_eq!(column(&table, "par"), ["2210"]);
}

#[test]
fn after_a_pass_the_lead_goes_back_to_the_seat_that_played() {
    let solved = |flags: &str| {
        let position = "--game doudizhu --hand 3 --hand 4 --hand 25 --turn P3 --beat K";
        values(&kibitzer(&format!("solve --csv - {position} {flags}")).succeeds())
    };
    // The king is the partner's, whom the landlord cannot stop. With `--passed` it is the landlord's, who then goes out.
    assert_eq!(solved(""), "2=1 pass=1");
    assert_eq!(solved("--passed"), "2=1 pass=0");
}

#[test]
fn a_typed_board_of_beast_chess_is_solved() {
    let solved =
        |board: &str| values(&kibitzer(&format!("solve --csv - --game beast --board {board}")).succeeds());
    // The lion takes the last piece.
    assert_mentions(&solved("..../..../..../Lr.."), &["a1xb1=1"]);
    for (board, cause) in
        [("..../..../Lr..", "four ranks"), ("..../..../..../LLr.", "twice"), ("..../..../..../Lx..", "x")]
    {
        assert_mentions(&kibitzer(&format!("solve --game beast --board {board}")).is_refused(), &[cause]);
    }
}
