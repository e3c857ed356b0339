//! The solver against plain minimax, which tries every card and knows no shortcut.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, prop_assert_eq, proptest};
use proptest::sample::{Index, subsequence};

use super::ending::Choice;
use super::memory::Memory;
use super::order::Order;
use super::search::{Question, Search};
use super::solver::{Solver, Translation};
use super::tricks_by_strain;
use crate::bits::{HotLoop, Portable};
use crate::cards::{Card, CardSet, Suit};
use crate::games::tricks::state::{Hands, Tricks};
use crate::properties::config;
use crate::seat::Seat;

#[derive(Default)]
struct Minimax(HashMap<(Hands, Seat), u8>);

impl Minimax {
    /// The tricks that North-South are still to take.
    fn still_to_take(&mut self, tricks: &Tricks) -> u8 {
        let key = (tricks.in_trick() == 0).then_some((tricks.hands, tricks.turn));
        if let Some(&known) = key.and_then(|key| self.0.get(&key)) {
            return known;
        }
        let values = tricks.playable().iter().map(|card| {
            let mut next = *tricks;
            let is_won = next.play(card).is_some_and(|winner| winner.sits_with(Seat::N));
            u8::from(is_won) + self.still_to_take(&next)
        });
        let value = if tricks.turn.sits_with(Seat::N) { values.max() } else { values.min() }.unwrap_or(0);
        self.0.extend(key.map(|key| (key, value)));
        value
    }

    fn values_of_cards(&mut self, tricks: &Tricks, size: u8) -> Vec<(Card, u8)> {
        let with_value = |card| {
            let mut next = *tricks;
            next.play(card);
            let north_south = next.won_by_side(Seat::N) + self.still_to_take(&next);
            (card, if tricks.turn.sits_with(Seat::N) { north_south } else { size - north_south })
        };
        tricks.playable().iter().map(with_value).collect()
    }
}

fn solver(allowance: fn() -> usize) -> Solver<'static> {
    Solver::new(Search::new(Memory::new(allowance), Order::LEARNT))
}

/// The cards of an ending, a quarter for each seat in turn. They come from two suits, three or all four.
fn cards(most_each: usize) -> impl Strategy<Value = Vec<Card>> {
    (1..=most_each, 2..=4_usize).prop_flat_map(|(size, suits)| {
        let deck = Vec::from_iter(CardSet::DECK.iter().take((13 * suits).max(4 * size)));
        subsequence(deck, 4 * size).prop_shuffle()
    })
}

fn start(cards: &[Card], strain: usize) -> Tricks {
    let size = cards.len() / 4;
    let hands = std::array::from_fn(|seat| cards[seat * size..][..size].iter().copied().collect());
    Tricks::new(hands, Seat::W, Suit::ALL.get(strain).map_or(CardSet::EMPTY, |&suit| CardSet::of_suit(suit)))
}

/// Swaps a card with the next of its suit. The lengths stay, so a pattern that claims too much would be used.
fn swap_neighbours(cards: &mut [Card], swap: Index) {
    let one = swap.index(cards.len());
    let is_above = |&other: &usize| cards[other].suit() == cards[one].suit() && cards[other] > cards[one];
    if let Some(other) = (0..cards.len()).filter(is_above).min_by_key(|&other| cards[other]) {
        cards.swap(one, other);
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_card_of_a_line_has_the_value_of_minimax(
        cards in cards(5), strain in 0..5_usize, choices in vec(any::<Index>(), 20)
    ) {
        let (mut minimax, mut roomy, mut cramped) = (Minimax::default(), solver(|| usize::MAX), solver(|| 0));
        let mut tricks = start(&cards, strain);
        let (mut line, mut along) = (Vec::new(), Vec::new());
        for choice in &choices[..cards.len()] {
            let expected = minimax.values_of_cards(&tricks, cards.len() as u8 / 4);
            prop_assert_eq!(&roomy.values_of_cards(&tricks), &expected);
            prop_assert_eq!(&cramped.values_of_cards(&tricks), &expected);
            let best = expected.iter().map(|&(_, value)| value).max().unwrap();
            let lowest_best = expected.iter().filter(|found| found.1 == best).min_by_key(|found| found.0.rank());
            prop_assert_eq!(roomy.card_for(&tricks, best), lowest_best.map(|found| found.0));
            let &(card, value) = choice.get(&expected);
            line.push(card);
            along.push((best, value));
            tricks.play(card);
        }
        prop_assert_eq!(solver(|| usize::MAX).values_along(&start(&cards, strain), &line), along);
    }

    #[test]
    fn what_is_known_of_like_endings_changes_no_value(
        mut cards in cards(9), strain in 0..5_usize, swaps in vec(any::<Index>(), 12)
    ) {
        let (mut roomy, mut cramped) = (solver(|| usize::MAX), solver(|| 20_000));
        for swap in swaps {
            swap_neighbours(&mut cards, swap);
            let tricks = start(&cards, strain);
            let expected = solver(|| usize::MAX).values_of_cards(&tricks);
            prop_assert_eq!(&roomy.values_of_cards(&tricks), &expected);
            prop_assert_eq!(&cramped.values_of_cards(&tricks), &expected);
        }
    }

    #[test]
    fn the_portable_path_gives_the_same_answers(cards in cards(8), strain in 0..5_usize) {
        let tricks = start(&cards, strain);
        let total = solver(|| usize::MAX).tricks_of_side(&tricks, tricks.turn);
        let (ending, trick) = Translation(&tricks).run(Portable);
        let search = &mut solver(|| usize::MAX).search;
        for needed in 1..=ending.tricks {
            let answer = Question { search, choice: Choice { ending: &ending, trick, needed } }.run(Portable);
            prop_assert_eq!(answer.can_take, needed <= total.into());
        }
    }
}

#[test]
fn a_memory_keeps_to_its_allowance() {
    const ALLOWANCE: usize = 100_000;
    let deck = CardSet::DECK.shuffled(&mut crate::chance::Chance::new(1, 0).for_deal());
    let (mut roomy, mut cramped) = (solver(|| usize::MAX), solver(|| ALLOWANCE));
    for strain in 0..5 {
        let tricks = start(&deck[..44], strain);
        assert_eq!(cramped.values_of_cards(&tricks), roomy.values_of_cards(&tricks));
        assert!(cramped.search.memory.bytes() <= ALLOWANCE);
    }
    assert!(roomy.search.memory.bytes() > 3 * ALLOWANCE);
}

#[test]
fn each_seat_with_a_whole_suit_takes_every_trick_in_it_and_none_at_notrump() {
    let hands = [0, 1, 2, 3].map(|suit| CardSet::of_suit(Suit::ALL[suit]));
    let expected = [[13, 0, 13, 0], [0, 13, 0, 13], [13, 0, 13, 0], [0, 13, 0, 13], [0; 4]];
    assert_eq!(tricks_by_strain(&hands, 7), expected);
}
