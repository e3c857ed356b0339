//! Which card to try first. A tiny network rates each: one row of weights for each fact about it is added up.
//!
//! It has learnt which card settles a question with the least work. `kibitzer train contract-bridge` makes the file.

use super::ending::Choice;
use super::facts::{INPUTS, Sum, describe};
use super::hunches::PastLeads;
use crate::bits::Bits;

/// The first half of the units count for a card, and the second half against it.
pub(super) const UNITS: usize = 16;
/// A rating beyond this is as good, or as bad, as can be.
const LARGEST_RATING: i16 = 2046;

/// A signed byte for each unit of each input.
#[derive(Clone, Copy)]
pub(super) struct Order<'a>(pub &'a [u8; INPUTS * UNITS]);

impl Order<'_> {
    pub(super) const LEARNT: Order<'static> = Order(include_bytes!("order.bin"));

    #[inline(always)]
    pub(super) fn queue<const SEAT: usize>(
        self,
        choice: &Choice,
        past: &PastLeads,
        bits: impl Bits,
    ) -> Queue {
        let mut queue = Queue::EMPTY;
        let mut place = 0;
        describe::<SEAT, _>(
            choice,
            past,
            Units { order: self, sums: [0; UNITS] },
            bits,
            #[inline(always)]
            |units| {
                let badness = LARGEST_RATING - units.rating().clamp(-LARGEST_RATING, LARGEST_RATING);
                queue.0[usize::from(place) % 16] = (badness as u16) << 4 | place;
                place += 1;
            },
        );
        queue
    }
}

#[derive(Clone, Copy)]
struct Units<'a> {
    order: Order<'a>,
    sums: [i16; UNITS],
}

impl Sum for Units<'_> {
    #[inline(always)]
    fn plus(mut self, input: usize) -> Self {
        let row = &self.order.0.as_chunks::<UNITS>().0[input];
        for (sum, &weight) in self.sums.iter_mut().zip(row) {
            *sum += i16::from(weight as i8);
        }
        self
    }
}

impl Units<'_> {
    #[inline(always)]
    fn rating(&self) -> i16 {
        let (pro, contra) = self.sums.split_at(UNITS / 2);
        pro.iter().zip(contra).map(|(&pro, &contra)| pro.max(0) - contra.max(0)).sum()
    }
}

/// For each run of a hand, how bad it looks, and in the lowest four bits its place among the runs.
#[derive(Clone, Copy)]
pub(super) struct Queue([u16; 16]);

impl Queue {
    pub(super) const EMPTY: Self = Self([u16::MAX; 16]);

    /// The best of the `untried` runs. `runs` are all that were rated.
    #[inline(always)]
    pub(super) fn first_of(&self, untried: u64, runs: u64, bits: impl Bits) -> u64 {
        const PLACES: [u16; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 0, 0, 0];
        let places = bits.extract(untried, runs) as u16;
        let gone = PLACES.map(|place| u16::from(places & place == 0).wrapping_neg());
        let best = self.0.iter().zip(gone).fold(u16::MAX, |best, (entry, gone)| best.min(entry | gone));
        bits.deposit(1 << (best & 15), runs)
    }
}
