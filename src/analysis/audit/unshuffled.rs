//! The test `unshuffled`: is a deal what a sorted deck gives? One such deal is enough to fail.

use rustc_hash::FxHashSet;
use statrs::function::factorial::ln_factorial;

use super::test::{Measurement, Question, Test};
use crate::analysis::tails;
use crate::chance::mix;
use crate::record::Location;
use crate::rulebook::{Dealt, Layout};
use crate::words::list;

const UNSHUFFLED: Question = Question { name: "unshuffled", words: "Is any deal that of a sorted deck?" };

/// The most deals whose places the complaint names.
const PLACES_NAMED: usize = 50;
/// A dealer gives each seat up to so many cards at a time, or else a whole hand.
const LARGEST_PACKET: usize = 5;

/// Every order of some suits.
fn orders(suits: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for suit in 0..suits {
        let with_suit = |order: &Vec<usize>, place| [&order[..place], &[suit], &order[place..]].concat();
        orders =
            orders.iter().flat_map(|order| (0..=suit).map(move |place| with_suit(order, place))).collect();
    }
    orders
}

/// The decks that a program makes with two loops, from either end. The ace and the 2 may be the lowest or the highest.
fn sorted_decks(layout: &Layout) -> Vec<Vec<usize>> {
    let (suits, ranks) = (layout.deck.suits, layout.deck.ranks);
    let jokers = Vec::from_iter(suits * ranks..layout.cards);
    let mut decks = Vec::new();
    for order in orders(suits) {
        for lowest in [0, 1, ranks - 1, ranks - 2] {
            let card = |suit: usize, rank: usize| (layout.deck.card_at)(order[suit], (lowest + rank) % ranks);
            let by_suit = Vec::from_iter((0..suits * ranks).map(|place| card(place / ranks, place % ranks)));
            let by_rank = Vec::from_iter((0..suits * ranks).map(|place| card(place % suits, place / suits)));
            for cards in [by_suit, by_rank] {
                decks.push([&cards[..], &jokers].concat());
                decks.extend((!jokers.is_empty()).then(|| [&jokers[..], &cards].concat()));
            }
        }
    }
    let reversed = Vec::from_iter(decks.iter().map(|deck| Vec::from_iter(deck.iter().rev().copied())));
    [decks, reversed].concat()
}

/// The ways to give out a deck, as the place of each card in turn. The cards that are left go to a pile, or to one hand.
fn ways_to_deal(layout: &Layout) -> Vec<Vec<usize>> {
    let (seats, hand_size) = (layout.deck.seats, layout.deck.hand_size);
    let mut ways = Vec::new();
    for packet in (1..=LARGEST_PACKET).chain([hand_size]) {
        let packets = (0..hand_size).step_by(packet).map(|dealt| packet.min(hand_size - dealt));
        let hands =
            Vec::from_iter(packets.flat_map(|size| (0..seats).flat_map(move |seat| vec![seat; size])));
        let takers = if layout.merged_kitty.is_some() { 0..seats } else { seats..seats + 1 };
        ways.extend(takers.map(|taker| [hands.clone(), vec![taker; layout.cards - hands.len()]].concat()));
    }
    ways
}

#[derive(Clone, Debug)]
pub(super) struct Unshuffled {
    layout: &'static Layout,
    /// A hash of each card's row.
    marks: Vec<u64>,
    /// A hash of each deal of a sorted deck, and the chance that a fair deal is one of them.
    sorted: FxHashSet<u64>,
    chance: f64,
    /// The distinct deals that were such, and where the first few of all are.
    distinct: u64,
    found: u64,
    places: Vec<Location>,
}

impl Unshuffled {
    pub(super) fn new(layout: &'static Layout) -> Self {
        let marks = (0..layout.cards).map(|card| mix((layout.row_of)(card) as u64 + 1)).collect();
        let sorted = FxHashSet::default();
        let mut test = Self { layout, marks, sorted, chance: 0.0, distinct: 0, found: 0, places: Vec::new() };
        let (ways, mut places) = (ways_to_deal(layout), vec![0; layout.cards]);
        for deck in sorted_decks(layout) {
            for way in &ways {
                deck.iter().zip(way).for_each(|(&card, &place)| places[card] = place as u8);
                if test.sorted.insert(test.hash(&places)) {
                    test.chance += test.chance_of(&places);
                }
            }
        }
        test
    }

    /// Hands may change seats. On a board each piece is a hand of its own, and must stay on its square.
    fn has_free_seats(&self) -> bool {
        self.layout.deck.hand_size > 1
    }

    fn hash(&self, places: &[u8]) -> u64 {
        let mut hands = [0_u64; 16];
        for (&place, &mark) in places.iter().zip(&self.marks) {
            hands[usize::from(place)] = hands[usize::from(place)].wrapping_add(mark);
        }
        let step = u64::from(!self.has_free_seats());
        (0..)
            .zip(&hands[..self.layout.places.len()])
            .fold(0, |sum, (place, hand)| sum.wrapping_add(mix(hand ^ (step * place))))
    }

    /// At most the chance of these hands in any seats. Cards of one row count as the same.
    fn chance_of(&self, places: &[u8]) -> f64 {
        let ln_orders = |mut kinds: Vec<usize>| {
            kinds.sort_unstable();
            kinds.chunk_by(usize::eq).map(|alike| ln_factorial(alike.len() as u64)).sum::<f64>()
        };
        let rows = Vec::from_iter((0..places.len()).map(self.layout.row_of));
        let cells =
            rows.iter().zip(places).map(|(row, &place)| row * places.len() + usize::from(place)).collect();
        let seatings = if self.has_free_seats() { ln_factorial(self.layout.deck.seats as u64) } else { 0.0 };
        let deals =
            ln_factorial(places.len() as u64) - ln_orders(places.iter().map(|&place| place.into()).collect());
        (seatings + ln_orders(rows) - ln_orders(cells) - deals).exp()
    }

    pub(super) fn add(&mut self, dealt: &Dealt, is_new: bool, origin: &Location) {
        if self.sorted.contains(&self.hash(&dealt.places)) {
            self.distinct += u64::from(is_new);
            self.found += 1;
            self.places.extend((self.places.len() < PLACES_NAMED).then(|| origin.clone()));
        }
    }

    /// The test, if it fails on so many distinct deals.
    pub(super) fn failure(&self, deals: u64, threshold: f64) -> Option<Test> {
        let p_value = tails::poisson(self.distinct, deals as f64 * self.chance);
        let more = self.found - self.places.len() as u64;
        let places =
            self.places.iter().map(Location::to_string).chain((more > 0).then(|| format!("{more} more")));
        let complaint = format!("A sorted deck was dealt without a shuffle at {}.", list(places, "and"));
        let measured = Some(Measurement { statistic: self.found as f64, p_value });
        (self.distinct > 0 && p_value <= threshold).then_some(Test {
            question: UNSHUFFLED,
            deals,
            measured,
            complaint,
            failed: true,
        })
    }
}
