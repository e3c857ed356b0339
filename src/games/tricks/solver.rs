//! The solver of both bridges. An archive plays a deal at many tables, so the costly first tricks are remembered.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::dds;
use super::state::{Hands, Tricks};
use crate::cards::{Card, CardSet, Suit};
use crate::games::memo::Memo;
use crate::rulebook::{Price, Rulebook, Solver, Turn};
use crate::seat::Seat;

/// After so many cards, solving a position is about as quick as looking for it.
const CARDS_REMEMBERED: u8 = 24;

/// The tricks that North-South are still to take.
static VALUES: Memo<Pattern, u8> = Memo::new(100_000);
static BEST_CARDS: Memo<Key, Card> = Memo::new(20_000);
static TABLES: Memo<Hands, Arc<SharedTable>> = Memo::new(20_000);

/// All that the best card of a position depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    hands: Hands,
    trumps: CardSet,
    trick: [Option<Card>; 3],
    turn: Seat,
    won_by_north_south: u8,
}

impl Key {
    fn of(tricks: &Tricks) -> Self {
        let mut cards = tricks.trick().map(|(_, card)| card);
        Self {
            hands: tricks.hands,
            trumps: tricks.trumps,
            trick: [cards.next(), cards.next(), cards.next()],
            turn: tricks.turn,
            won_by_north_south: tricks.won_by_side(Seat::N),
        }
    }
}

/// All that the tricks to come depend on. Tables that played different small cards often share one.
#[derive(PartialEq, Eq, Hash)]
struct Pattern {
    /// For each suit, four bits for each card in a hand or in the trick, from low to high.
    suits: [u64; 4],
    trumps: CardSet,
    turn: Seat,
}

impl Pattern {
    const IN_TRICK: u64 = 8;

    fn of(tricks: &Tricks) -> Self {
        let mut hands = tricks.hands;
        let mut trick = CardSet::EMPTY;
        for (seat, card) in tricks.trick() {
            hands[seat.slot()].insert(card);
            trick.insert(card);
        }
        let suit_pattern = |suit: Suit| {
            let mut pattern = 0;
            let mut is_run_played = false;
            let owner = |card: Card| Some((hands.iter().position(|hand| hand.contains(card))?, card));
            let mut owned = CardSet::of_suit(suit).iter().filter_map(owner).peekable();
            while let Some((slot, card)) = owned.next() {
                pattern = pattern << 4 | (1 + slot as u64);
                is_run_played |= trick.contains(card);
                // Cards of one hand with no other between them are equals, so the highest stands for the one played.
                let ends_run = owned.peek().is_none_or(|&(next_slot, _)| next_slot != slot);
                if ends_run && std::mem::take(&mut is_run_played) {
                    pattern |= Self::IN_TRICK;
                }
            }
            pattern
        };
        let suits = std::array::from_fn(|place| suit_pattern(Suit::ALL[place]));
        Self { suits, trumps: tricks.trumps, turn: tricks.turn }
    }
}

/// The tricks of the side of `seat`, given North-South's.
fn for_side(seat: Seat, north_south: u8) -> u8 {
    if seat.sits_with(Seat::N) { north_south } else { 13 - north_south }
}

/// North-South's tricks in all, before the first of `cards` and after each.
fn values_along(start: &Tricks, cards: &[Card]) -> Option<Vec<u8>> {
    let mut positions = vec![*start];
    for &card in cards {
        let mut next = *positions.last()?;
        next.play(card);
        positions.push(next);
    }
    let remembered =
        |position: &Tricks| Some(position.won_by_side(Seat::N) + VALUES.get(&Pattern::of(position))?);
    let mut values: Vec<u8> = positions.iter().map_while(remembered).collect();
    let known = values.len();
    if let Some(first_unknown) = positions.get(known) {
        values.extend(dds::values_along(first_unknown, &cards[known..])?);
    }
    for (position, &value) in positions.iter().zip(&values).skip(known) {
        if position.played < CARDS_REMEMBERED {
            VALUES.keep(Pattern::of(position), value - position.won_by_side(Seat::N));
        }
    }
    Some(values)
}

/// The tricks that the side of `seat` takes in all.
pub(crate) fn tricks_of_side(tricks: &Tricks, seat: Seat) -> Option<u8> {
    Some(for_side(seat, values_along(tricks, &[])?[0]))
}

/// Each playable card from low to high, with the tricks that its side then takes in all.
pub(crate) fn values_of_cards(tricks: &Tricks) -> Option<Vec<(Card, u8)>> {
    let found = dds::values_of_cards(tricks)?;
    let with_value =
        |card: Card| found.iter().find(|(cards, _)| cards.contains(card)).map(|&(_, total)| (card, total));
    tricks.playable().iter().map(with_value).collect()
}

/// A card that keeps the `total` of the side to act, which must be the best that it can do.
fn best_card(tricks: &Tricks, total: u8) -> Option<Card> {
    let key = Key::of(tricks);
    BEST_CARDS.get(&key).or_else(|| Some(BEST_CARDS.keep(key, dds::card_for(tricks, total)?)))
}

/// The results of one deal. Threads that want them at the same time each take some of the strains.
#[derive(Default)]
struct SharedTable {
    strains_taken: AtomicUsize,
    by_strain: [OnceLock<Option<[u8; 4]>>; 5],
}

/// The tricks of each declarer in each strain, from clubs up to notrump.
pub(crate) fn tricks_by_strain(hands: &Hands) -> Option<[[u8; 4]; 5]> {
    let shared = TABLES.keep(*hands, Arc::default());
    let solved =
        |strain: usize| *shared.by_strain[strain].get_or_init(|| dds::declarers_tricks(hands, strain));
    while let strain @ ..5 = shared.strains_taken.fetch_add(1, Ordering::Relaxed) {
        solved(strain);
    }
    Some([solved(0)?, solved(1)?, solved(2)?, solved(3)?, solved(4)?])
}

/// A game whose cards are played as [`Tricks`].
pub(crate) trait TrickGame: Rulebook {
    /// The play, once it has begun.
    fn play(&self) -> Option<&Tricks>;
    fn card_of(choice: Self::Move) -> Option<Card>;
    fn move_of(card: Card) -> Self::Move;
}

/// It needs no budget.
pub(crate) struct TrickSolver;

impl<G: TrickGame> Solver<G> for TrickSolver {
    fn value(&mut self, position: &G, seat: Seat) -> Option<f64> {
        tricks_of_side(position.play()?, seat).map(f64::from)
    }

    fn values(&mut self, position: &G) -> Vec<Option<f64>> {
        let values = position.play().and_then(values_of_cards).unwrap_or_default();
        values.into_iter().map(|(_, total)| Some(total.into())).collect()
    }

    fn best_move(&mut self, position: &G) -> Option<G::Move> {
        let tricks = position.play()?;
        best_card(tricks, tricks_of_side(tricks, tricks.turn)?).map(G::move_of)
    }

    /// One pass gives all the values. Only a mistake needs a second search, for the better card.
    fn prices(&mut self, turns: &[Turn<G>]) -> Vec<Option<Price<G::Move>>> {
        let mut prices = vec![None; turns.len()];
        let Some(first) = turns.iter().position(|turn| turn.is_wanted) else { return prices };
        let cards: Vec<Card> = turns[first..].iter().filter_map(|turn| G::card_of(turn.choice)).collect();
        let values =
            turns[first].before.play().and_then(|start| values_along(start, &cards)).unwrap_or_default();
        for (place, before_and_after) in (first..).zip(values.windows(2)) {
            let turn = &turns[place];
            let Some(tricks) = turn.before.play().filter(|_| turn.is_wanted) else { continue };
            let best_value = for_side(tricks.turn, before_and_after[0]);
            let value = for_side(tricks.turn, before_and_after[1]);
            let best = if value < best_value {
                best_card(tricks, best_value).map(G::move_of)
            } else {
                Some(turn.choice)
            };
            prices[place] = best.map(|best| Price::exact(value.into(), best, best_value.into()));
        }
        prices
    }
}

impl Tricks {
    /// See [`Valued::stage`](crate::rulebook::Valued::stage).
    pub(crate) fn stage(&self) -> (u8, &'static str) {
        match self.played {
            0 => (0, "opening lead"),
            1..16 => (1, "tricks 1 to 4"),
            16..32 => (2, "tricks 5 to 8"),
            _ => (3, "tricks 9 to 13"),
        }
    }
}
