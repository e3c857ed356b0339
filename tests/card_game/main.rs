//! A game from outside the crate, through the public API alone.

mod eights;
mod flawed;

use eights::{Eights, Move};
use kibitzer::cards::{Card, CardSet};
use kibitzer::{CardGame, Greedy, Position, Random, Record, Rule, Seat, Settings, Table, Verdict};
use serde_json::{Value, json};

fn with_seats(count: &str) -> Settings<Eights> {
    Settings::default().with("seats", count).unwrap()
}

/// P1 can play out its spades while P2 draws.
fn deal() -> Value {
    let hands = [["S2", "S3", "S4", "S5", "R"], ["H2", "H3", "H4", "H5", "H6"]];
    let dealt: CardSet = hands.concat().iter().map(|card| card.parse().unwrap()).collect();
    let stock: Vec<String> = (Eights::DECK - dealt).iter().map(|card| card.to_string()).collect();
    json!({"hands": {"P1": hands[0], "P2": hands[1]}, "stock": stock})
}

fn move_list() -> Value {
    let moves = ["S2", "draw", "S3", "draw", "S4", "draw", "S5", "draw", "R as D"];
    json!({"game": "eights", "rules": {"seats": 2}, "deal": deal(), "moves": moves, "scores": {"P1": 0, "P2": -9}})
}

fn verify(record: &Value) -> Record {
    kibitzer::register::<Eights>().unwrap();
    kibitzer::verify(record.to_string())
}

#[test]
fn it_has_the_properties_of_a_game() {
    kibitzer::test_game::<Eights>(40);
}

#[test]
fn a_move_list_is_judged_with_its_scores() {
    let record = verify(&move_list());
    assert_eq!(record.verdict(), Verdict::Legal, "{:?}", record.message());
    assert_eq!(record.scores(), Some(vec![0, -9]));
}

#[test]
fn a_fault_is_named() {
    let faults = [
        ("/moves/1", json!("H3"), "no_match"),
        ("/scores/P2", json!(-8), "wrong_outcome"),
        ("/deal/stock/0", json!("S2"), "duplicate_card"),
        ("/deal/stock", json!([]), "wrong_hand_size"),
        ("/deal/hands/P2", json!(["H2"]), "wrong_hand_size"),
    ];
    for (place, value, rule) in faults {
        let mut record = move_list();
        *record.pointer_mut(place).unwrap() = value;
        assert_eq!(verify(&record).rule_name(), Some(rule), "{place}");
    }
}

#[test]
fn text_that_is_no_move_is_unreadable_in_the_games_own_words() {
    let mut record = move_list();
    record["moves"][1] = json!("fold");
    let record = verify(&record);
    assert_eq!(record.verdict(), Verdict::Unreadable);
    assert!(record.message().unwrap().contains("`fold` is not a card or `draw`"));
}

#[test]
fn a_refused_move_has_the_games_rule_and_sentence() {
    let mut position = Position::<Eights>::from_deal(with_seats("2"), &deal().to_string()).unwrap();
    let refusal = position.play(Move::Plain(Card::BLACK_JOKER)).unwrap_err();
    assert_eq!(refusal.rule_name(), "no_match");
    assert_eq!(refusal.rule(), Rule::Other);
    assert_eq!(refusal.to_string(), "P1 cannot play B");
}

#[test]
fn the_stock_is_drawn_from_its_first_card_and_only_the_drawer_sees_it() {
    let mut position = Position::<Eights>::from_deal(with_seats("2"), &deal().to_string()).unwrap();
    position.play(Move::Draw).unwrap();
    let hand_of_p1 = |viewer| position.view(viewer).unwrap().masked().hands[0].to_string();
    assert_eq!(hand_of_p1(Seat::P1), "R S5 S4 S3 S2 C2");
    assert_eq!(hand_of_p1(Seat::P2), "");
    assert!(position.view(Seat::P3).is_none());
}

#[test]
fn a_switch_sets_the_seats_and_one_at_its_default_may_stay_out_of_the_log() {
    let log = |settings| -> Value {
        serde_json::from_str(&Table::<Eights>::deal(settings, 1, 0).to_json()).unwrap()
    };
    let of_five = log(with_seats("5"));
    assert_eq!(of_five["rules"], json!({"seats": 5}));
    assert_eq!(of_five["events"][0]["stock"].as_array().unwrap().len(), 54 - 25);
    let plain = with_seats("2").with("eights", "plain").unwrap();
    assert_eq!(log(plain)["rules"], json!({"seats": 2, "eights": "plain"}));
    assert!(plain.with("seats", "6").is_err());
}

#[test]
fn a_summary_has_a_win_rate_for_each_seat_at_the_table() {
    let summary = kibitzer::simulate::<Eights>(with_seats("4"), 1, 0..50);
    let seats: Vec<_> = summary.rows().filter(|row| row.metric == "win_rate").map(|row| row.key).collect();
    assert_eq!(seats, ["P1", "P2", "P3", "P4"]);
}

#[test]
fn shedding_cards_beats_chance_in_a_match() {
    let result = kibitzer::duel::<Eights>(with_seats("3"), 1, 0..100, &mut Greedy, &mut Random);
    assert_eq!(result.games, 600);
    assert!(result.points_interval.unwrap().0 > 0.0);
}
