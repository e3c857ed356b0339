use super::fast::lanes;
use super::*;
use crate::cards::CardSet;
use crate::chance::{Chance, Rng};
use crate::games::lanes::assert_lanes_agree;
use crate::rulebook::{LANES, NoSwitches, Probe};
use crate::seat::Seat;

impl Probe for ContractBridge {
    fn cards_in_play(_: &Self::Rules) -> usize {
        52
    }

    fn inventory(&self, events: &[Event]) -> Vec<u32> {
        self.tricks.inventory(
            events
                .iter()
                .filter_map(|&event| if let Event::Trick(event) = event { Some(event) } else { None }),
        )
    }

    fn candidates(&self, _: &mut Rng) -> Vec<Move> {
        let calls =
            (0..Bid::COUNT).map(|bid| Call::Bid(Bid(bid))).chain([Call::Pass, Call::Double, Call::Redouble]);
        calls.map(Move::Call).chain(CardSet::DECK.iter().map(|card| Move::Card(Card(card)))).collect()
    }

    fn fits(&self, real: &Self, history: &[(Seat, Move)]) -> bool {
        let card = |&(seat, choice): &(Seat, Move)| {
            if let Move::Card(card) = choice { Some((seat, card.0)) } else { None }
        };
        self.tricks.fits(&real.tricks, &history.iter().filter_map(card).collect::<Vec<_>>())
    }

    fn with_hidden_changed(&self, seat: Seat, rng: &mut Rng) -> Self {
        let is_dummy = |other: Seat| self.contract.is_some_and(|(_, declarer)| other == declarer.after(2));
        let seen = |other: Seat| other == seat || (is_dummy(other) && self.tricks.played > 0);
        Self { tricks: self.tricks.with_hidden_changed(seen, rng), ..*self }
    }
}

#[test]
fn scores_follow_the_duplicate_table() {
    let cases = [
        ("1C", 7, 70, 70),
        ("1NT", 9, 150, 150),
        ("3NT", 9, 400, 600),
        ("4S", 11, 450, 650),
        ("5D", 11, 400, 600),
        ("2HX", 8, 470, 670),
        ("2DX", 9, 280, 380),
        ("1CXX", 8, 430, 630),
        ("6H", 12, 980, 1430),
        ("7NTXX", 13, 2280, 2980),
        ("4S", 8, -100, -200),
        ("4SX", 9, -100, -200),
        ("4SX", 7, -500, -800),
        ("4SX", 6, -800, -1100),
        ("7NTXX", 0, -7000, -7600),
    ];
    for (contract, tricks, not_vulnerable, vulnerable) in cases {
        let parsed: Contract = contract.parse().unwrap();
        assert_eq!(
            [false, true].map(|is| parsed.score(tricks, is)),
            [not_vulnerable, vulnerable],
            "{contract} {tricks}"
        );
    }
}

#[test]
fn boards_have_their_usual_vulnerability() {
    let expected = "None NS EW All NS EW All None EW All None NS All None NS EW None";
    assert_eq!(crate::words::joined((0..17).map(Vulnerable::of_board), " "), expected);
}

#[test]
fn the_declarer_is_the_first_of_the_side_to_name_the_strain() {
    let mut auction = Auction::new(Seat::N);
    for call in "1C 1H 1S 2C 2H pass 4H X pass pass pass".split(' ') {
        assert!(!auction.is_over() && auction.allows(call.parse().unwrap()));
        auction.call_unchecked(call.parse().unwrap());
    }
    assert!(auction.is_over());
    assert_eq!(auction.result(), Some(("4HX".parse().unwrap(), Seat::N)));
}

#[test]
fn differences_in_score_become_imps() {
    let differences = [0, 10, 20, 40, 50, 420, 430, -620, 3990, 4000, 15_200];
    assert_eq!(differences.map(duplicate::imps), [0, 0, 1, 1, 2, 9, 10, -12, 23, 24, 24]);
}

/// Enough games to meet the rejected draws and the long suits that the lanes hand back.
#[test]
fn games_side_by_side_give_the_counters_of_the_plain_loop() {
    assert_lanes_agree::<ContractBridge>(NoSwitches {}, 5, 0..=59_999);
}

/// How many calls `random` makes on a board.
fn calls_on_board(seed: u64, index: u64) -> usize {
    let mut rngs = Chance::new(seed, index).for_seats(4);
    let mut auction = Auction::new(Deal::dealer_of(index));
    let mut calls = 0;
    while !auction.is_over() {
        let place = rngs[auction.turn.slot()].draw(auction.choices().into());
        auction.call_unchecked(auction.choice(place as u8));
        calls += 1;
    }
    calls
}

#[test]
fn the_lanes_agree_on_the_longest_auctions_and_on_a_board_passed_out() {
    let seed = 5;
    let with_calls = |calls: usize| (0..).find(|&index| calls_on_board(seed, index) == calls).unwrap();
    let passes_at_once = |index: u64, seat: usize| Chance::new(seed, index).for_seat(seat).draw(36) == 0;
    let passed_out = (0..).find(|&index| (0..4).all(|seat| passes_at_once(index, seat))).unwrap();
    for first in [with_calls(lanes::MOST_CALLS), with_calls(lanes::MOST_CALLS + 1), passed_out] {
        assert_lanes_agree::<ContractBridge>(NoSwitches {}, seed, first..=first + LANES as u64);
    }
}
