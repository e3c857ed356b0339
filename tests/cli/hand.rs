//! `kibitzer hand`: what a hand holds, and what it can play.

use crate::support::{Run, assert_mentions, kibitzer};

/// What stands after `label` in the description of a hand.
fn shown(arguments: &str, label: &str) -> String {
    let description = kibitzer(&format!("hand {arguments}")).succeeds();
    let line = description.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(':'));
    line.unwrap().split('(').next().unwrap().trim().to_owned()
}

fn sorted_moves(arguments: &str) -> Vec<String> {
    let listed = kibitzer(&format!("hand --plays {arguments}")).succeeds();
    let mut moves: Vec<_> = listed.lines().map(str::to_owned).collect();
    moves.sort();
    moves
}

#[test]
fn a_hand_is_sorted_from_high_to_low() {
    assert_eq!(shown("3B2TRA3", "Hand"), "RB2AT33");
}

#[test]
fn a_rocket_needs_both_jokers_and_nothing_else() {
    assert_eq!(shown("BR", "Rocket"), "RB");
    assert_eq!(shown("BR", "Pairs"), "none");
    assert_eq!(shown("BJJJ", "Rocket"), "none");
}

#[test]
fn a_straight_is_a_longest_run_of_five_or_more_up_to_the_ace() {
    for (hand, straights) in [
        ("87654", "87654"),
        ("87653", "none"),
        ("987653", "98765"),
        ("JQKA2", "none"),
        ("345679TJQKA2", "AKQJT9, 76543"),
    ] {
        assert_eq!(shown(hand, "Straights"), straights, "{hand}");
    }
}

#[test]
fn a_higher_count_also_holds_the_lower_ones() {
    for (label, held) in [("Bombs", "3333"), ("Trios", "555, 333"), ("Pairs", "77, 55, 33")] {
        assert_eq!(shown("333355577", label), held);
    }
}

#[test]
fn three_digit_codes_are_read_and_written() {
    assert_eq!(shown("303 414 115 518 519", "Hand"), "R B D2 SA H3");
    assert_eq!(shown("H3 SA D2 CT B R --codes", "Hand"), "519 518 115 414 210 303");
}

#[test]
fn cards_that_the_deck_lacks_are_refused() {
    for (hand, complaint) in [("33333", "four 3s"), ("S3 S3", "3 of Spades"), ("Y", "`Y`")] {
        assert_mentions(&kibitzer(&format!("hand {hand}")).is_refused(), &[complaint]);
    }
}

#[test]
fn plays_lists_every_lead() {
    assert_eq!(sorted_moves("33344"), ["3", "33", "333", "3334", "33344", "4", "44"]);
}

#[test]
fn beat_lists_higher_plays_of_the_kind_with_bombs_and_pass() {
    assert_eq!(sorted_moves("3377779BR --beat 55"), ["77", "7777", "BR", "pass"]);
    assert_eq!(sorted_moves("2222 --beat BR"), ["pass"]);
}

#[test]
fn a_bridge_hand_has_points_and_a_pattern() {
    assert_eq!(shown("K73.Q84.AJ52.T96", "Points"), "10");
    assert_eq!(shown("--game contract-bridge 2.akqj1098..AKQJ3", "Pattern"), "7-5-1-0");
    for (hand, complaint) in [
        ("K73.Q84.AJ52.T9", "this has 12"),
        ("KK3.Q84.AJ52.T96", "SK is given twice"),
        ("K73.Q84.AJ52", "a bridge hand"),
        ("K73.Q84.AJ52.T96 --plays", "--plays"),
    ] {
        assert_mentions(&kibitzer(&format!("hand {hand}")).is_refused(), &[complaint]);
    }
}

/// Beside a 235 the other cards make 10 × 4 + 3 trios, in 18,424 hands.
#[test]
fn a_hand_of_zhajinhua_has_a_kind_and_beats_a_share_of_the_others() {
    assert_eq!(shown("--game zhajinhua SA S2 S3", "Kind"), "straight flush");
    assert_eq!(shown("--game zhajinhua 102 203 305", "Beats"), "0.23%");
    assert_eq!(shown("--game zhajinhua 102 203 305 --rule special_235=false", "Beats"), "0.00%");
    for (hand, complaint) in [("SA S2", "this has 2"), ("SA S2 R", "jokers"), ("SA S2 SA", "twice")] {
        assert_mentions(&kibitzer(&format!("hand --game zhajinhua {hand}")).is_refused(), &[complaint]);
    }
}
