//! `kibitzer solve`. The Python tests compare it with another solver.

use crate::support::*;

/// Each seat holds one whole suit.
const SUITS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";

fn values(arguments: &str) -> Vec<(String, String)> {
    let table = rows(&kibitzer(&format!("solve --game doudizhu --csv - {arguments}")).succeeds());
    table.iter().map(|row| (row["move"].clone(), row["value"].clone())).collect()
}

fn winning_moves(arguments: &str) -> Vec<String> {
    values(arguments).into_iter().filter(|(_, value)| value == "1").map(|(choice, _)| choice).collect()
}

#[test]
fn a_side_with_all_the_trumps_takes_every_trick_and_nobody_any_at_notrump() {
    let table = rows(&kibitzer("solve --csv - --vulnerable NS --deal").arg(SUITS).succeeds());
    let tricks = |columns: [&str; 4]| columns.map(|column| table[0][&format!("tricks_{column}")].clone());
    assert_eq!(tricks(["N_S", "S_S", "E_H", "W_C"]), ["13"; 4]);
    assert_eq!(tricks(["E_S", "N_H", "N_NT", "W_NT"]), ["0"; 4]);
    // A vulnerable grand slam in a major is 210 + 500 + 1500.
    assert_eq!(table[0]["par"], "2210");
    assert_mentions(&table[0]["par_contract"], &["7S-N"]);
}

#[test]
fn nobody_is_vulnerable_in_the_words_of_pbn_and_of_the_tables() {
    for word in ["None", "Neither"] {
        let table = kibitzer(&format!("solve --csv - --vulnerable {word} --deal")).arg(SUITS).succeeds();
        assert_eq!(rows(&table)[0]["par"], "1510");
    }
}

#[test]
fn solved_boards_are_pbn_that_verifies_and_is_solved_again_without_a_second_score() {
    let folder = Folder::new();
    folder.kibitzer("solve -o once.pbn --deal").arg(SUITS).succeeds();
    folder.kibitzer("solve once.pbn -o twice.pbn").succeeds();
    folder.kibitzer("verify twice.pbn").succeeds();
    let text = folder.read("twice.pbn");
    assert_eq!(text.matches("[OptimumScore \"NS 1510\"]").count(), 1, "{text}");
    assert_mentions(&text, &["[OptimumResultTable", "N  S 13"]);
}

#[test]
fn a_typed_endgame_has_the_values_that_the_rules_give() {
    // After the 3 the peasant goes out with its king. The ace wins the lead, and the 3 is then the last card.
    assert_eq!(winning_moves("--hand 3A --hand K"), ["A"]);
    assert_eq!(winning_moves("--hand 33 --hand K"), ["33"]);
    // P2 must let its partner's single through, and so leads its lowest.
    assert_eq!(winning_moves("--hand K --hand 3QQ4 --hand A --turn P2"), ["3", "4", "Q", "QQ"]);
    assert_eq!(
        values("--hand 3 --hand 4A --turn P2 --beat K"),
        [("pass".into(), "0".into()), ("A".into(), "1".into())]
    );
    assert_eq!(winning_moves("--hand 34 --hand 5 --beat K"), [""; 0]);
}

#[test]
fn a_value_beyond_the_budget_is_empty() {
    let run = kibitzer("solve --game doudizhu --csv - --nodes 1 --hand 3579JK --hand 468TQA --hand 3579J2")
        .exits(0);
    assert!(column(&rows(&run.out), "value").contains(&""));
    assert_mentions(&run.err, &["--nodes"]);
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_cause() {
    let folder = Folder::new();
    for game in GAMES {
        folder.kibitzer(&format!("simulate {game} --seed 7 --log {game}.jsonl")).succeeds();
    }
    for (arguments, cause) in [
        ("--game doudizhu --hand 333 --hand 33", "only four 3s"),
        ("--game doudizhu --hand 3", "--hand: an endgame has two or three hands"),
        ("--game doudizhu --hand 3 --hand 4 --beat 56", "not a play"),
        ("--game doudizhu --hand 3 --hand 4 --turn P3", "--turn"),
        ("--game beast --hand 3 --hand 4", "--hand: it does not apply to Beast chess"),
        ("--deal N:AKQ...", "13 cards"),
        ("bridge.jsonl --at 99", "from 1 to 66"),
        ("bridge.jsonl --at 66", "the game is over"),
        ("bridge.jsonl --at 5", "trick_win"),
        ("bridge.jsonl", "--at"),
        ("bridge.jsonl beast.jsonl --record 1", "needs one file"),
        ("contract-bridge.jsonl --at 1", "auction"),
        ("bridge.jsonl --at 1 --leads", "--leads"),
        ("--game doudizhu --hand 3 --hand 4 --leads", "--leads"),
        ("--deal N:A... --leads", "--leads"),
        ("beast.jsonl --at 1", "face down"),
        ("zhajinhua.jsonl --at 1", "no solver"),
    ] {
        assert_mentions(&folder.kibitzer(&format!("solve {arguments}")).is_refused(), &[cause]);
    }
}

#[test]
fn a_par_contract_that_goes_down_is_doubled_even_if_only_one_seat_can_bid_it() {
    // North-South make 7H. East would take 12 tricks at notrump, and West would not.
    let deal = "N:.AKQJT98.AKQJT9. .765432.8765432. 765432...A765432 AKQJT98...KQJT98";
    let row = rows(&kibitzer("solve --csv - --dealer E --deal").arg(deal).succeeds()).remove(0);
    assert_eq!((row["tricks_E_NT"].as_str(), row["par"].as_str()), ("12", "100"));
    assert_eq!(row["par_contract"], "7NTX-E");
}

#[test]
fn a_typed_deal_is_board_1_and_has_no_auction() {
    let written = kibitzer("solve -o - --deal").arg(SUITS).succeeds();
    assert_mentions(&written, &["[Board \"1\"]"]);
    assert!(!written.contains("[Auction"), "{written}");
}
