//! The double-dummy solver `pons-dds`, in our own types.

use std::sync::{Mutex, PoisonError};

use dds_types as dds;
use pons_dds::{
    Board, CurrentTrick, Objective, PlayTrace, Solver, Target, TrickCount, TrickCountRow, TrickCountTable,
};

use super::state::{Hands, Tricks};
use crate::cards::{Card, CardSet, Suit};
use crate::seat::Seat;

/// In MiB: the size that a solver's table shrinks to between deals, and the most that it grows to.
const USUAL_MEMORY: u32 = 96;
const MOST_MEMORY: u32 = 160;
/// Its search needs more stack than a caller's thread may have.
const STACK: usize = 16 << 20;

/// The solvers that no thread is using. A used one has its memory ready.
static IDLE_SOLVERS: Mutex<Vec<Solver>> = Mutex::new(Vec::new());

/// Runs `work` on a thread with enough stack. It fails only if the system gives no thread.
fn with_solver<T: Send>(work: impl FnOnce(&mut Solver) -> T + Send) -> Option<T> {
    let idle = || IDLE_SOLVERS.lock().unwrap_or_else(PoisonError::into_inner);
    let run = || {
        let used = idle().pop();
        let mut solver =
            used.unwrap_or_else(|| Solver::with_memory(dds::Strain::Notrump, USUAL_MEMORY, MOST_MEMORY));
        let result = work(&mut solver);
        idle().push(solver);
        result
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run).ok()?.join().ok()
    })
}

fn their_seat(seat: Seat) -> dds::Seat {
    dds::Seat::ALL[seat.slot()]
}

fn their_card(card: Card) -> dds::Card {
    dds::Card {
        suit: dds::Suit::ASC[card.plain_suit() as usize],
        rank: dds::Rank::new(card.rank_place() + 2),
    }
}

fn their_hands(hands: &Hands) -> dds::Builder {
    // They keep a two at bit 2 of its suit.
    let [north, east, south, west] = hands.map(|hand| dds::Hand::from_bits_truncate(hand.0 << 2));
    dds::Builder::new().north(north).east(east).south(south).west(west)
}

fn their_board(tricks: &Tricks) -> Option<Board> {
    let trumps = tricks.trumps.iter().next().map(Card::plain_suit);
    let strain = trumps.map_or(dds::Strain::Notrump, |suit| dds::Strain::ASC[suit as usize]);
    let cards: Vec<dds::Card> = tricks.trick().map(|(_, card)| their_card(card)).collect();
    let trick = CurrentTrick::from_slice(strain, their_seat(tricks.leader()), &cards).ok()?;
    Board::try_new(their_hands(&tricks.hands).build_partial().ok()?, trick).ok()
}

/// North-South's tricks in all, before the first of `cards` and after each.
pub(super) fn values_along(tricks: &Tricks, cards: &[Card]) -> Option<Vec<u8>> {
    let trace =
        PlayTrace { board: their_board(tricks)?, cards: cards.iter().copied().map(their_card).collect() };
    let analysis = with_solver(|solver| solver.try_analyse_play(&trace))?.ok()?;
    // They count what is still to come for the side that did not lead to the first trick.
    let side = tricks.leader().after(1);
    let total = |to_come: &TrickCount| {
        let total = tricks.won_by_side(side) + to_come.get();
        if side.sits_with(Seat::N) { total } else { 13 - total }
    };
    Some(analysis.tricks.iter().map(total).collect())
}

/// Sets of equal cards of the seat to act, each with the tricks that its side then takes in all.
fn solve(tricks: &Tricks, target: Target) -> Option<Vec<(CardSet, u8)>> {
    let objective = Objective { board: their_board(tricks)?, target };
    let found = with_solver(|solver| solver.solve_board(&objective))?;
    let cards_and_value = |play: &pons_dds::Play| {
        let suit = Suit::at(play.card.suit as usize);
        let ranks = play.equals.iter().chain([play.card.rank]);
        let cards = ranks.map(|rank| Card::at(suit, rank.get() - 2)).collect();
        (cards, tricks.won_by_side(tricks.turn) + play.score.get())
    };
    Some(found.plays.iter().map(cards_and_value).collect())
}

/// Every playable card, with the tricks that its side then takes in all.
pub(super) fn values_of_cards(tricks: &Tricks) -> Option<Vec<(CardSet, u8)>> {
    solve(tricks, Target::Legal)
}

/// A card with which the side to act takes `total` tricks in all.
pub(super) fn card_for(tricks: &Tricks, total: u8) -> Option<Card> {
    let to_come = total.saturating_sub(tricks.won_by_side(tricks.turn));
    if to_come == 0 {
        return tricks.playable().iter().next();
    }
    let found = solve(tricks, Target::Any(Some(TrickCount::new(to_come))))?;
    found.first()?.0.iter().next()
}

/// The tricks of each declarer. `strain` counts from clubs up to notrump.
pub(super) fn declarers_tricks(hands: &Hands, strain: usize) -> Option<[u8; 4]> {
    let deal = their_hands(hands).build_full().ok()?;
    let row = with_solver(|solver| {
        solver.set_strain(dds::Strain::ASC[strain]);
        solver.solve(deal)
    })?;
    Some(dds::Seat::ALL.map(|declarer| row.get(declarer).get()))
}

/// A contract that scores par.
pub(crate) struct ParContract {
    pub level: u8,
    /// From clubs up to notrump.
    pub strain: usize,
    pub is_doubled: bool,
    pub declarer: Seat,
}

/// North-South's par score and its contracts, from [`declarers_tricks`] in each strain.
pub(crate) fn par(
    by_strain: &[[u8; 4]; 5],
    dealer: Seat,
    is_vulnerable: impl Fn(Seat) -> bool,
) -> (i64, Vec<ParContract>) {
    let table = by_strain.map(|[north, east, south, west]| TrickCountRow::new(north, east, south, west));
    let mut vulnerability = pons_dds::Vulnerability::NONE;
    vulnerability.set(pons_dds::Vulnerability::NS, is_vulnerable(Seat::N));
    vulnerability.set(pons_dds::Vulnerability::EW, is_vulnerable(Seat::E));
    let par = pons_dds::calculate_par(TrickCountTable(table), vulnerability, their_seat(dealer));
    (par.score.into(), par.contracts.iter().map(|found| our_contract(found, by_strain)).collect())
}

/// At par, just the contracts that go down are doubled. The solver's own word misses those of a single seat.
fn our_contract(found: &pons_dds::ParContract, by_strain: &[[u8; 4]; 5]) -> ParContract {
    let level = found.contract.bid.level.get();
    let strain = found.contract.bid.strain as usize;
    let declarer = Seat::compass(found.declarer as usize);
    let is_doubled = by_strain[strain][declarer.slot()] < level + 6;
    ParContract { level, strain, is_doubled, declarer }
}
