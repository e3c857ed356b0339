use std::collections::BTreeSet;

use super::audited::{MADE_HANDS, TWO_MADE_HANDS};
use super::hands::{HAND_SIZE, Kind, Strength, every_hand};
use super::switches::A23;
use super::types::Event;
use super::*;
use crate::cards::CardSet;
use crate::chance::{Chance, Rng, swap_one};
use crate::engine::{AnyRecord, Position};
use crate::games::lanes::assert_lanes_agree;
use crate::properties::for_cases;
use crate::record::Stop;
use crate::render::{scene, story};
use crate::rulebook::{Probe, Rulebook};
use crate::seat::Seat;
use crate::thinking::Playouts;

impl Zhajinhua {
    fn stock(&self) -> CardSet {
        self.hands.iter().fold(CardSet::DECK, |rest, &hand| rest - hand)
    }
}

impl Probe for Zhajinhua {
    fn cards_in_play(rules: &Rules) -> usize {
        3 * rules.seats().len()
    }

    fn inventory(&self, _: &[Event]) -> Vec<u32> {
        self.hands.iter().flat_map(|hand| hand.iter()).map(|card| card.code().into()).collect()
    }

    fn candidates(&self, _: &mut Rng) -> Vec<Move> {
        let raises = (0..=101).chain([u16::MAX]).map(Move::Raise);
        let comparisons = Seat::NUMBERED.into_iter().chain(Seat::COMPASS).map(Move::Compare);
        [Move::Look, Move::Fold, Move::Call].into_iter().chain(raises).chain(comparisons).collect()
    }

    fn fits(&self, real: &Self, _: &[(Seat, Move)]) -> bool {
        self.hands.map(CardSet::len) == real.hands.map(CardSet::len)
            && self.stock().len() == real.stock().len()
    }

    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self {
        let mut changed = self.clone();
        for &other in self.rules.seats() {
            if other != seat || !self.has_looked(seat) {
                let mut stock = changed.stock();
                swap_one(&mut changed.hands[other.index()].0, &mut stock.0, rng);
            }
        }
        changed
    }
}

fn hand(text: &str) -> CardSet {
    text.parse().unwrap()
}

fn rules_with(switch: &str, value: &str) -> Rules {
    Rules::default().with(switch, value).unwrap()
}

#[test]
fn there_are_six_kinds_of_hands_and_741_strengths() {
    let counts: Vec<usize> = Kind::ALL.iter().map(|kind| kind.count()).collect();
    assert_eq!(counts, [16_440, 3_744, 720, 1_096, 48, 52]);
    for &a23 in A23::ALL {
        let strengths: BTreeSet<Strength> = every_hand().map(|hand| Strength::of(hand, a23)).collect();
        assert_eq!(strengths.len(), 741);
    }
}

#[test]
fn hands_rank_by_kind_and_then_by_cards() {
    let from_the_weakest = [
        "S5 H3 H2", "SK HQ HT", "SA H4 H2", "SA HK H2", "S2 H2 H3", "S2 H2 HA", "S3 H3 H2", "SA HA HK",
        "SA H2 H3", "S2 H3 H4", "SJ HQ HK", "SQ HK HA", "H2 H3 H5", "HA HK HJ", "HA H2 H3", "HQ HK HA",
        "S2 H2 D2", "SA HA DA",
    ];
    let rules = rules_with("special_235", "false");
    for (place, one) in from_the_weakest.into_iter().enumerate() {
        for (other_place, other) in from_the_weakest.into_iter().enumerate() {
            assert_eq!(rules.beats(hand(one), hand(other)), place > other_place, "{one} against {other}");
        }
    }
}

#[test]
fn a23_can_be_the_second_straight() {
    let rules = rules_with("a23", "second");
    assert!(rules.beats(hand("SA H2 H3"), hand("SJ HQ HK")));
    assert!(rules.beats(hand("SQ HK DA"), hand("SA H2 H3")));
}

#[test]
fn a_235_that_is_no_flush_beats_only_trios() {
    let rules = Rules::default();
    let beaten: Vec<CardSet> = every_hand().filter(|&other| rules.beats(hand("S5 H3 H2"), other)).collect();
    assert!(beaten.len() == 52 && beaten.iter().all(|&other| Kind::of(other) == Kind::Trio));
    assert!(!rules.beats(hand("SA HA DA"), hand("S5 H3 H2")));
    assert!(rules.beats(hand("SA HA DA"), hand("H5 H3 H2")));
}

#[test]
fn the_audit_knows_how_often_hands_are_a_pair_or_better() {
    let made: Vec<u64> =
        every_hand().filter(|&hand| Kind::of(hand) > Kind::HighCard).map(|hand| hand.0).collect();
    let beside = |one: &u64| made.iter().filter(|&other| one & other == 0).count();
    assert_eq!(made.len(), MADE_HANDS as usize);
    assert_eq!(made.iter().map(beside).sum::<usize>(), TWO_MADE_HANDS as usize);
}

#[test]
fn a_seed_gives_a_seat_the_same_hand_at_any_table() {
    let of_six = Zhajinhua::seeded_deal(&rules_with("seats", "6"), 3, 11);
    for seats in 2..6 {
        let deal = Zhajinhua::seeded_deal(&rules_with("seats", &seats.to_string()), 3, 11);
        assert_eq!(deal.hands[..seats], of_six.hands[..seats]);
        assert_eq!(deal.first.index(), 11 % seats);
    }
}

#[test]
fn a_seat_is_shown_its_cards_once_it_looks_and_no_others() {
    for_cases::<Zhajinhua>(100, |case| {
        case.positions(|table| {
            let position = table.position();
            let told = table.clone().finish(Stop { reason: String::new(), seat: None }).text().story();
            for &seat in position.seats() {
                let view = position.view_of(seat);
                let has_looked = view.history().contains(&(seat, Move::Look));
                let own_hand = position.state.hands[seat.index()];
                assert_eq!(view.hand(), has_looked.then_some(own_hand));
                assert_eq!(position.view_json(seat).contains(r#""hand":null"#), !has_looked);

                let whole_game = story::whole(&told, "", Some(seat));
                assert_eq!(whole_game.contains(['♠', '♥', '♦', '♣']), has_looked, "{whole_game}");
                let last_scene = &told.steps.last().unwrap().scene;
                let drawn = scene::position(last_scene, Some(seat)).concat();
                assert_eq!(
                    drawn.matches(['♠', '♥', '♦', '♣']).count(),
                    if has_looked { HAND_SIZE } else { 0 }
                );
            }
        });
    });
}

#[test]
fn a_guess_respects_a_comparison_that_a_blind_seat_won() {
    let deal =
        r#"{"first":"P1","hands":{"P1":["SA","HA","D4"],"P2":["S2","H7","D9"],"P3":["S3","H8","DT"]}}"#;
    let rules = rules_with("seats", "3").with("compare_from", "1").unwrap();
    let mut position = Position::<Zhajinhua>::from_deal(rules, deal).unwrap();
    position.play(Move::Compare(Seat::P2)).unwrap();
    let view = position.view_of(Seat::P3);
    let mut sample = Zhajinhua::sampler(&view);
    let mut rng = Chance::new(1, 0).for_deal();
    let guesses: Vec<Zhajinhua> = (0..200).map(|_| sample(&mut rng)).collect();
    assert!(guesses.iter().all(|guess| rules.beats(guess.hands[0], guess.hands[1])));
    assert!(
        guesses.iter().any(|guess| guess.hands[2] != guesses[0].hands[2]),
        "its own cards are guessed too"
    );
}

/// These rules and games meet the rejected draws, the showdowns and the long games that the lanes hand back.
#[test]
fn games_side_by_side_give_the_counters_of_the_plain_loop() {
    let variants: [&[(&str, &str)]; 5] = [
        &[],
        &[("max_stake", "100"), ("compare_from", "100")],
        &[("max_stake", "1"), ("compare_from", "1"), ("a23", "second"), ("special_235", "false")],
        &[("rounds", "3"), ("compare_from", "3")],
        &[("rounds", "1")],
    ];
    for seats in ["2", "3", "4", "5", "6"] {
        for switches in variants {
            let mut rules = Rules::default().with("seats", seats).unwrap();
            for (switch, value) in switches {
                rules = rules.with(switch, value).unwrap();
            }
            assert_lanes_agree::<Zhajinhua>(rules, 5, 1..=10_000);
        }
    }
}
