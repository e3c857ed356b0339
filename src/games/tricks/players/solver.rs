//! The solver of both bridges. An archive plays a deal at many tables, so the costly first tricks are remembered.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use quick_cache::sync::Cache;

use crate::cards::{Card, CardSet, Suit};
use crate::error::{Error, Result};
use crate::games::tricks::dds;
use crate::games::tricks::state::{Hands, Tricks};
use crate::rulebook::{AboutJudge, Evaluator, ListedJudge, Price, Rulebook, Sight, Situation, Turn, Worth};
use crate::seat::Seat;

/// After so many cards, solving a position is about as quick as looking for it.
const CARDS_REMEMBERED: u8 = 24;

/// The tricks that North-South are still to take.
static VALUES: LazyLock<Cache<Pattern, u8>> = LazyLock::new(|| Cache::new(100_000));
static BEST_CARDS: LazyLock<Cache<Key, Card>> = LazyLock::new(|| Cache::new(20_000));
static TABLES: LazyLock<Cache<Hands, Arc<SharedTable>>> = LazyLock::new(|| Cache::new(20_000));

/// All that the best card of a position depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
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
#[derive(Clone, PartialEq, Eq, Hash)]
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

fn failure() -> Error {
    Error::new("the double-dummy solver could not run; the system may be out of threads or memory")
}

/// The tricks of the side of `seat`, given North-South's.
fn for_side(seat: Seat, north_south: u8) -> u8 {
    if seat.sits_with(Seat::N) { north_south } else { 13 - north_south }
}

/// North-South's tricks in all, before the first of `cards` and after each.
fn values_along(start: &Tricks, cards: &[Card]) -> Result<Vec<u8>> {
    let mut positions = vec![*start];
    let mut next = *start;
    for &card in cards {
        next.play(card);
        positions.push(next);
    }
    let remembered =
        |position: &Tricks| Some(position.won_by_side(Seat::N) + VALUES.get(&Pattern::of(position))?);
    let mut values: Vec<u8> = positions.iter().map_while(remembered).collect();
    let known = values.len();
    if let Some(first_unknown) = positions.get(known) {
        values.extend(dds::values_along(first_unknown, &cards[known..]).ok_or_else(failure)?);
    }
    for (position, &value) in positions.iter().zip(&values).skip(known) {
        if position.played < CARDS_REMEMBERED {
            VALUES.insert(Pattern::of(position), value - position.won_by_side(Seat::N));
        }
    }
    Ok(values)
}

/// The tricks that the side of `seat` takes in all.
pub(crate) fn tricks_of_side(tricks: &Tricks, seat: Seat) -> Result<u8> {
    Ok(for_side(seat, values_along(tricks, &[])?[0]))
}

/// Each playable card from low to high, with the tricks that its side then takes in all.
pub(crate) fn values_of_cards(tricks: &Tricks) -> Result<Vec<(Card, u8)>> {
    let found = dds::values_of_cards(tricks).ok_or_else(failure)?;
    let with_value =
        |card: Card| found.iter().find(|(cards, _)| cards.contains(card)).map(|&(_, total)| (card, total));
    tricks.playable().iter().map(|card| with_value(card).ok_or_else(failure)).collect()
}

/// A card that keeps the `total` of the side to act, which must be the best that it can do.
fn best_card(tricks: &Tricks, total: u8) -> Result<Card> {
    BEST_CARDS.get_or_insert_with(&Key::of(tricks), || dds::card_for(tricks, total).ok_or_else(failure))
}

/// The results of one deal. Threads that want them at the same time each take some of the strains.
#[derive(Default)]
struct SharedTable {
    strains_taken: AtomicUsize,
    by_strain: [OnceLock<Option<[u8; 4]>>; 5],
}

/// The tricks of each declarer in each strain, from clubs up to notrump.
pub(crate) fn tricks_by_strain(hands: &Hands) -> Result<[[u8; 4]; 5]> {
    let shared = TABLES.get_or_insert_with(hands, || Ok::<_, Error>(Arc::default()))?;
    let solved = |strain: usize| {
        shared.by_strain[strain].get_or_init(|| dds::declarers_tricks(hands, strain)).ok_or_else(failure)
    };
    while let strain @ ..5 = shared.strains_taken.fetch_add(1, Ordering::Relaxed) {
        solved(strain)?;
    }
    Ok([solved(0)?, solved(1)?, solved(2)?, solved(3)?, solved(4)?])
}

/// A game whose cards are played as [`Tricks`].
pub(crate) trait TrickGame: Rulebook {
    /// The play, once it has begun.
    fn play(&self) -> Option<&Tricks>;
    fn card_of(choice: Self::Move) -> Option<Card>;
    fn move_of(card: Card) -> Self::Move;
}

/// It reaches every position, and so needs no limit.
pub(crate) const TRICK_SOLVER: AboutJudge =
    AboutJudge { name: "solver", revision: 1, sight: Sight::EveryCard, worth: Worth::Tricks, limit: None };

pub(crate) const fn trick_solver<G: TrickGame>() -> ListedJudge<G> {
    ListedJudge { about: TRICK_SOLVER, make: |_| Box::new(TrickSolver) }
}

struct TrickSolver;

impl<G: TrickGame> Evaluator<G> for TrickSolver {
    fn values(&mut self, situation: &Situation<G>) -> Result<Vec<Option<f64>>> {
        let Some(tricks) = situation.state.play() else { return Ok(Vec::new()) };
        Ok(values_of_cards(tricks)?.into_iter().map(|(_, total)| Some(total.into())).collect())
    }

    fn best_move(&mut self, situation: &Situation<G>) -> Result<Option<G::Move>> {
        let Some(tricks) = situation.state.play() else { return Ok(None) };
        let total = tricks_of_side(tricks, tricks.turn)?;
        Ok(Some(G::move_of(best_card(tricks, total)?)))
    }

    /// One pass gives all the values. Only a mistake needs a second search, for the better card.
    fn prices(&mut self, turns: &[Turn<G>]) -> Result<Vec<Option<Price<G::Move>>>> {
        let mut prices = vec![None; turns.len()];
        let Some(first) = turns.iter().position(|turn| turn.is_wanted) else { return Ok(prices) };
        let Some(start) = turns[first].before.state.play() else { return Ok(prices) };
        let cards: Vec<Card> = turns[first..].iter().filter_map(|turn| G::card_of(turn.choice)).collect();
        for (place, before_and_after) in (first..).zip(values_along(start, &cards)?.windows(2)) {
            let turn = &turns[place];
            let Some(tricks) = turn.before.state.play().filter(|_| turn.is_wanted) else { continue };
            let best_value = for_side(tricks.turn, before_and_after[0]);
            let value = for_side(tricks.turn, before_and_after[1]);
            let best =
                if value < best_value { G::move_of(best_card(tricks, best_value)?) } else { turn.choice };
            prices[place] = Some(Price::exact(value.into(), best, best_value.into()));
        }
        Ok(prices)
    }

    fn obstacle(&self, state: &G) -> Option<&'static str> {
        state.play().is_none().then_some("the auction is not over, and only cards have values")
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
