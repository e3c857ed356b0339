//! The 20 results of a deal. Threads that want the same deal share the work, and so do cores that have nothing to do.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

use quick_cache::sync::Cache;

use super::pool::with_solver;
use crate::cards::{CardSet, Suit};
use crate::games::tricks::state::{Hands, Tricks};
use crate::seat::Seat;

const STRAINS: usize = 5;
/// Partners mostly take the same tricks, so each is solved just after the other.
const DECLARERS: [Seat; 4] = [Seat::N, Seat::S, Seat::E, Seat::W];

/// An archive plays a deal at many tables.
static RECENT: LazyLock<Cache<Hands, Arc<Table>>> = LazyLock::new(|| Cache::new(20_000));
/// The threads that are working on any table.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// One of the threads in [`BUSY`].
struct Busy;

impl Busy {
    fn anyway() -> Self {
        BUSY.fetch_add(1, Relaxed);
        Self
    }

    fn if_fewer_than(threads: usize) -> Option<Self> {
        BUSY.fetch_update(Relaxed, Relaxed, |busy| (busy < threads).then_some(busy + 1)).ok().map(|_| Self)
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Relaxed);
    }
}

#[derive(Default)]
struct Strain {
    /// How many of the [`DECLARERS`] some thread has taken on.
    taken: AtomicUsize,
    by_declarer: [OnceLock<u8>; 4],
}

impl Strain {
    /// What a result that is known suggests for another declarer.
    fn guess(&self, declarer: Seat) -> Option<u8> {
        let known = |steps: usize| self.by_declarer[declarer.after(steps).slot()].get().copied();
        known(2).or_else(|| known(1).max(known(3)).map(|theirs| 13 - theirs))
    }
}

struct Table {
    hands: Hands,
    strains: [Strain; STRAINS],
}

impl Table {
    /// The strain with the most work left. Among equals notrump comes first, since it is most often the slow one.
    fn least_taken(&self) -> Option<usize> {
        let taken = |&strain: &usize| self.strains[strain].taken.load(Relaxed);
        (0..STRAINS).rev().filter(|strain| taken(strain) < DECLARERS.len()).min_by_key(taken)
    }

    fn solve(&self, strain: usize, declarer: Seat) -> u8 {
        let trumps = Suit::ALL.get(strain).map_or(CardSet::EMPTY, |&suit| CardSet::of_suit(suit));
        let tricks = Tricks::new(self.hands, declarer.after(1), trumps);
        let results = &self.strains[strain];
        *results.by_declarer[declarer.slot()].get_or_init(|| {
            with_solver(&self.hands, |solver| match results.guess(declarer) {
                Some(guess) => solver.total_near(&tricks, declarer, 0..=13, guess),
                None => solver.tricks_of_side(&tricks, declarer),
            })
        })
    }

    /// Solves what nobody has taken on. It keeps to one strain while it can, and asks `goes_on` before each result.
    fn work(&self, mut goes_on: impl FnMut() -> bool) {
        while let Some(strain) = self.least_taken() {
            with_solver(&self.hands, |solver| solver.forget());
            while goes_on()
                && let Some(&declarer) = DECLARERS.get(self.strains[strain].taken.fetch_add(1, Relaxed))
            {
                self.solve(strain, declarer);
            }
            if !goes_on() {
                return;
            }
        }
    }
}

/// The tricks of each declarer in each strain, from clubs up to notrump. It starts more threads while fewer than
/// `threads` are solving tables.
pub(crate) fn tricks_by_strain(hands: &Hands, threads: usize) -> [[u8; 4]; STRAINS] {
    let new_table =
        || Ok::<_, std::convert::Infallible>(Arc::new(Table { hands: *hands, strains: Default::default() }));
    let Ok(table) = RECENT.get_or_insert_with(hands, new_table);
    let table = &*table;
    std::thread::scope(|scope| {
        let _busy = Busy::anyway();
        let mut helpers_left = STRAINS * DECLARERS.len() - 1;
        table.work(|| {
            while helpers_left > 0
                && table.least_taken().is_some()
                && let Some(busy) = Busy::if_fewer_than(threads)
            {
                helpers_left -= 1;
                let help = move || {
                    table.work(|| BUSY.load(Relaxed) <= threads);
                    drop(busy);
                };
                // Without the thread, this one does the work.
                drop(std::thread::Builder::new().spawn_scoped(scope, help));
            }
            true
        });
    });
    std::array::from_fn(|strain| Seat::COMPASS.map(|declarer| table.solve(strain, declarer)))
}
