//! Following suit and winning a trick, stated on plain lists of cards.

use super::*;
use crate::cards::{Card, CardSet, Suit};
use crate::chance::{Chance, Rng, swap_one};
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

#[test]
fn a_seat_follows_suit_if_it_can_and_the_best_card_wins() {
    for index in 0..500 {
        let mut rng = Chance::new(11, index).for_deal();
        let trumps = Suit::ALL.get(index as usize % 5).copied();
        let dealt = deal_hands(&mut rng);
        let mut hands = dealt.map(|hand| hand.iter().collect::<Vec<Card>>());
        let mut leader = rng.below(4);
        let mut tricks =
            Tricks::new(dealt, Seat::compass(leader), trumps.map_or(CardSet::EMPTY, CardSet::of_suit));
        for _ in 0..13 {
            let (mut trick, mut winner): (Vec<(usize, Card)>, _) = (Vec::new(), None);
            for seat in (leader..leader + 4).map(|seat| seat % 4) {
                let follows =
                    |card: &Card| trick.first().is_some_and(|lead| lead.1.plain_suit() == card.plain_suit());
                let can_follow = hands[seat].iter().any(follows);
                let allowed: Vec<Card> =
                    hands[seat].iter().copied().filter(|card| !can_follow || follows(card)).collect();
                assert_eq!(
                    (tricks.turn.slot(), tricks.playable().iter().collect::<Vec<_>>()),
                    (seat, allowed.clone())
                );
                let card = allowed[rng.below(allowed.len())];
                hands[seat].retain(|&held| held != card);
                trick.push((seat, card));
                winner = tricks.play(card);
            }
            let strength = |card: Card| {
                (
                    Some(card.plain_suit()) == trumps,
                    card.plain_suit() == trick[0].1.plain_suit(),
                    card.rank_place(),
                )
            };
            leader = trick.iter().max_by_key(|play| strength(play.1)).unwrap().0;
            assert_eq!(winner, Some(Seat::compass(leader)));
        }
        assert!(tricks.is_over());
    }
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
