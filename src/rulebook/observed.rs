//! A game as numbers, for programs that learn: numbered moves, and a view as a row of small integers.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::rules::Rulebook;
use super::view::View;
use crate::error::{Result, fail};
use crate::seat::Seat;

/// No game's row is longer.
const LONGEST_ROW: usize = 4096;

/// Trained models depend on the numbers and the layout, so both are frozen once released.
pub(crate) trait Observed: Rulebook<Move: Hash> {
    /// Every move that can be legal under these rules. An action is a place in this list.
    fn actions(rules: &Self::Rules) -> Vec<Self::Move>;

    /// A number that tells the move from every other action. It is quicker to look up than the move.
    #[inline]
    fn key(choice: Self::Move) -> u64 {
        FxBuildHasher.hash_one(choice)
    }

    /// Takes the same parts of the row in every position, and fills them in.
    fn observe(view: &View<Self>, row: &mut Row);

    fn describe(_rules: &Self::Rules, _choice: Self::Move) -> Result<Description> {
        fail!("{} has no kinds of play", Self::NAME)
    }
}

/// What decides which plays a play beats.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Description {
    pub kind: &'static str,
    pub rank: u8,
    pub length: u8,
}

/// The name and the length of each part of a row, in order.
pub(crate) type Parts = Vec<(&'static str, usize)>;

/// An observation that is being written, from left to right.
pub(crate) struct Row<'a> {
    rest: &'a mut [i8],
    /// Only kept by one who asks for the layout.
    parts: Option<Parts>,
}

impl<'a> Row<'a> {
    /// Writes a view into as many zeros as its parts add up to.
    #[inline(always)]
    pub(crate) fn fill<G: Observed>(view: &View<G>, zeros: &'a mut [i8]) {
        G::observe(view, &mut Self { rest: zeros, parts: None });
    }

    /// The row of a view, and its layout.
    pub(crate) fn of<G: Observed>(view: &View<G>) -> (Vec<i8>, Parts) {
        let mut numbers = vec![0; LONGEST_ROW];
        let mut row = Row { rest: &mut numbers, parts: Some(Vec::new()) };
        G::observe(view, &mut row);
        let width = LONGEST_ROW - row.rest.len();
        let parts = row.parts.unwrap_or_default();
        numbers.truncate(width);
        (numbers, parts)
    }

    /// The next part, all zeros.
    #[inline]
    pub(crate) fn part(&mut self, name: &'static str, length: usize) -> &'a mut [i8] {
        if let Some(parts) = &mut self.parts {
            parts.push((name, length));
        }
        let (part, rest) = std::mem::take(&mut self.rest).split_at_mut(length);
        self.rest = rest;
        part
    }

    /// A part with a 1 in each of some places.
    #[inline]
    pub(crate) fn marks(
        &mut self,
        name: &'static str,
        length: usize,
        places: impl IntoIterator<Item = usize>,
    ) {
        let part = self.part(name, length);
        for place in places {
            part[place] = 1;
        }
    }

    /// A part of small numbers.
    #[inline]
    pub(crate) fn numbers(&mut self, name: &'static str, numbers: impl ExactSizeIterator<Item = u8>) {
        for (cell, number) in self.part(name, numbers.len()).iter_mut().zip(numbers) {
            *cell = number as i8;
        }
    }
}

/// The seats as one of them sees them: itself at place 0, and then the others in order of play.
#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub seats: &'static [Seat],
    pub viewer: Seat,
}

impl Circle {
    #[inline]
    pub(crate) fn place(self, seat: Seat) -> usize {
        (seat.index() + self.seats.len() - self.viewer.index()) % self.seats.len()
    }

    #[inline]
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Seat> {
        (0..self.seats.len()).map(move |place| self.seats[(self.viewer.index() + place) % self.seats.len()])
    }
}
