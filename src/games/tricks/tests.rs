//! Following suit and winning a trick, stated on plain lists of cards.

use super::*;
use crate::cards::{Card, CardSet, Suit};
use crate::chance::{Chance, Rng, swap_one};
use crate::games::bridge::Bridge;
use crate::games::contract_bridge::ContractBridge;
use crate::properties::{Case, for_cases};
use crate::rulebook::Playable;
use crate::seat::Seat;

impl Tricks {
    pub(crate) fn inventory(&self, events: impl Iterator<Item = TrickEvent>) -> Vec<u32> {
        let played = events
            .filter_map(|event| if let TrickEvent::Card { card, .. } = event { Some(card) } else { None });
        self.hands.iter().flat_map(|hand| hand.iter()).chain(played).map(|card| card.bit() as u32).collect()
    }

    pub(crate) fn fits(&self, real: &Self, played: &[(Seat, Card)]) -> bool {
        let keeps_voids = |trick: &[(Seat, Card)]| {
            let led = trick[0].1.plain_suit();
            trick.iter().all(|(seat, card)| {
                card.plain_suit() == led || self.hands[seat.slot()].in_suit(led).is_empty()
            })
        };
        self.hands.map(CardSet::size) == real.hands.map(CardSet::size) && played.chunks(4).all(keeps_voids)
    }

    /// Swaps cards between two hands that are not `seen`.
    pub(crate) fn with_hidden_changed(mut self, seen: impl Fn(Seat) -> bool, rng: &mut Rng) -> Self {
        let hidden: Vec<usize> =
            Seat::COMPASS.into_iter().filter(|&seat| !seen(seat)).map(Seat::slot).collect();
        let place = rng.below(hidden.len());
        let [first, second] =
            self.hands.get_disjoint_mut([hidden[place], hidden[(place + 1) % hidden.len()]]).unwrap();
        swap_one(&mut first.0, &mut second.0, rng);
        self
    }
}

/// The cards of `hand` that may be played to a trick.
fn allowed(hand: CardSet, trick: &[(Seat, Card)]) -> Vec<Card> {
    let led = trick.first().map(|(_, lead)| lead.plain_suit());
    let following: Vec<Card> = hand.iter().filter(|card| Some(card.plain_suit()) == led).collect();
    if following.is_empty() { hand.iter().collect() } else { following }
}

fn winner(trick: &[(Seat, Card)], trumps: CardSet) -> Seat {
    let led = trick[0].1.plain_suit();
    let strength = |card: Card| (trumps.contains(card), card.plain_suit() == led, card.rank_place());
    trick.iter().max_by_key(|&&(_, card)| strength(card)).unwrap().0
}

fn a_seat_follows_suit_if_it_can_and_the_best_card_wins<G: TrickGame + Playable>(case: Case<G>) {
    case.positions(|table| {
        let position = table.position();
        let Some(tricks) = position.state.play() else { return };
        let view = position.view_of(Seat::N);
        let played: Vec<(Seat, Card)> =
            view.history().iter().filter_map(|&(seat, choice)| Some((seat, G::card_of(choice)?))).collect();
        let (finished, trick) = played.as_chunks::<4>();

        let mut legal: Vec<Card> = position.legal().into_iter().filter_map(G::card_of).collect();
        legal.sort_by_key(|card| card.bit());
        assert_eq!(legal, allowed(tricks.hands[tricks.turn.slot()], trick), "a seat must follow suit");

        if let Some(last) = finished.last() {
            assert_eq!(tricks.turn, winner(last, tricks.trumps).after(trick.len()), "the winner must lead");
        }
    });
}

#[test]
fn bridge_follows_suit() {
    for_cases::<Bridge>(300, a_seat_follows_suit_if_it_can_and_the_best_card_wins);
}

#[test]
fn contract_bridge_follows_suit() {
    for_cases::<ContractBridge>(300, a_seat_follows_suit_if_it_can_and_the_best_card_wins);
}

#[test]
fn patterns_are_the_sorted_suit_lengths() {
    let keys: Vec<String> = pattern_metrics(0).map(|metric| metric.key).collect();
    assert_eq!((keys[0].as_str(), keys[PATTERNS - 1].as_str()), ("4-3-3-3", "13-0-0-0"));
    for hand in (0..500).flat_map(|index| deal_hands(&mut Chance::new(2, index).for_deal())) {
        let mut lengths: Vec<usize> = Suit::ALL
            .iter()
            .map(|&suit| hand.iter().filter(|card| card.plain_suit() == suit).count())
            .collect();
        lengths.sort_by(|a, b| b.cmp(a));
        assert_eq!(keys[patterns::pattern_of(hand)], crate::words::joined(lengths, "-"));
    }
}

#[test]
fn the_chances_of_the_patterns_are_the_known_ones() {
    let total: f64 = pattern_metrics(0).filter_map(|metric| pattern_chance(&metric.key)).sum();
    assert!((total - 1.0).abs() < 1e-9 && (pattern_chance("4-4-3-2").unwrap() - 0.215_512).abs() < 1e-6);
}
