//! The solvers of the whole program, and the memory that they share.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::memory::{MOST_BYTES, Memory};
use super::order::Order;
use super::search::Search;
use super::solver::Solver;
use crate::cards::CardSet;
use crate::games::tricks::state::Hands;

const MOST_FOR_ALL: usize = 768 << 20;

static SOLVERS: AtomicUsize = AtomicUsize::new(0);

fn allowance() -> usize {
    MOST_BYTES.min(MOST_FOR_ALL / SOLVERS.load(Ordering::Relaxed).max(1))
}

/// A thread's solver, and all that it has seen of the latest deal.
struct Kept {
    solver: Solver<'static>,
    hands: Hands,
}

impl Kept {
    fn new(hands: Hands) -> Box<Self> {
        SOLVERS.fetch_add(1, Ordering::Relaxed);
        Box::new(Self { solver: Solver::new(Search::new(Memory::new(allowance), Order::LEARNT)), hands })
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        SOLVERS.fetch_sub(1, Ordering::Relaxed);
    }
}

thread_local! {
    static KEPT: Cell<Option<Box<Kept>>> = const { Cell::new(None) };
}

/// Lends this thread's solver for questions about `hands`. It keeps what it knows for as long as the hands are those
/// of one deal, at any point of its play.
pub(crate) fn with_solver<T>(hands: &Hands, work: impl FnOnce(&mut Solver) -> T) -> T {
    let mut kept = KEPT.take().unwrap_or_else(|| Kept::new(*hands));
    let cards_before = kept.hands.into_iter().fold(CardSet::EMPTY, |all, hand| all | hand);
    let has_moved = |seat: usize| !(hands[seat] & (cards_before - kept.hands[seat])).is_empty();
    if (0..4).any(has_moved) {
        kept.solver.forget();
        kept.hands = Hands::default();
    }
    kept.hands = std::array::from_fn(|seat| kept.hands[seat] | hands[seat]);
    let result = work(&mut kept.solver);
    // Its share shrinks when more threads start.
    if kept.solver.search.memory.bytes() <= allowance() {
        KEPT.set(Some(kept));
    }
    result
}
