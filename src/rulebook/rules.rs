//! The rules of a game. Only the items without a body must be written.

use std::cmp::Ordering;
use std::fmt::Debug;

use super::event::{End, Event, Scores};
use super::game::Game;
use super::switches::Switches;
use super::violation::RuleName;
use crate::bits::Bits;
use crate::chance::{Chance, Rng};
use crate::error::Result;
use crate::seat::Seat;

/// The rules, as a state that events move forward. The simulator and the referee drive the same one.
pub(crate) trait Rulebook: Game<Rules: Switches> {
    /// All the chance of a game. A value of this type is always a sound deal.
    type Deal: Copy + Debug + PartialEq + Send + Sync + 'static;
    type Event: Event;
    /// The ways to end.
    const REASONS: &'static [&'static str] = &["played"];
    /// The names of the two sides, in a game that always has two.
    const ROLES: Option<[&'static str; 2]> = None;

    /// The seats that these rules use: the first of [`Game::SEATS`].
    #[inline]
    fn seats(_rules: &Self::Rules) -> &'static [Seat] {
        Self::SEATS
    }

    fn deal(rules: &Self::Rules, index: u64, rng: &mut Rng) -> Self::Deal;

    /// The deal of game `index` of `seed`.
    #[inline(always)]
    fn seeded_deal(rules: &Self::Rules, seed: u64, index: u64) -> Self::Deal {
        Self::deal(rules, index, &mut Chance::new(seed, index).for_deal())
    }

    /// Whether a logged deal is the `seeded` one, however it is spelled.
    fn same_deal(logged: &Self::Deal, seeded: &Self::Deal) -> bool {
        logged == seeded
    }

    /// Whether every card is dealt. A lesson may give only some.
    fn is_whole(_deal: &Self::Deal) -> bool {
        true
    }

    /// Refuses a deal from another record that cannot be played under these rules.
    fn admits(_rules: &Self::Rules, _deal: &Self::Deal) -> Result<()> {
        Ok(())
    }

    /// The first position. `outcomes` gets any that come before the first decision.
    fn start(rules: &Self::Rules, deal: &Self::Deal, outcomes: &mut impl FnMut(Self::Event)) -> Self;

    /// The seat that the next decision names, or `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;

    /// The seat whose player makes the next decision.
    #[inline]
    fn chooser(&self) -> Option<Seat> {
        self.to_act()
    }

    /// Appends the distinct legal moves in their frozen order.
    fn legal(&self, moves: &mut Vec<Self::Move>);

    /// The checked event of the legal move at place `rng.draw(number of moves)`. The game must not be over.
    ///
    /// A game may find it more quickly, without the list.
    fn random(&self, rng: &mut Rng, _bits: impl Bits) -> Self::Event {
        let mut moves = Vec::new();
        self.legal(&mut moves);
        let event = self.propose(moves[rng.below(moves.len())]);
        self.check(&event).unwrap_or(event)
    }

    /// The event that a move asks for, not yet checked.
    fn propose(&self, choice: Self::Move) -> Self::Event;

    /// The move that an event is, if a player can make it.
    fn choice(event: &Self::Event) -> Option<Self::Move>;

    /// Judges an event while no outcome is due, and fills in what a log may leave out.
    fn check(&self, event: &Self::Event) -> Result<Self::Event, RuleName>;

    /// Applies an event that [`Self::check`] or [`Self::random`] returned.
    fn apply_unchecked(&mut self, event: Self::Event, outcomes: impl FnMut(Self::Event));

    /// Tells of a checked decision, applies it, and tells of its outcomes.
    #[inline(always)]
    fn tell_and_apply(&mut self, decision: Self::Event, mut tell: impl FnMut(Self::Event)) {
        tell(decision);
        self.apply_unchecked(decision, tell);
    }

    /// Does that for the decision of [`Self::random`].
    #[inline(always)]
    fn decide_at_random(&mut self, rng: &mut Rng, bits: impl Bits, tell: impl FnMut(Self::Event)) {
        self.tell_and_apply(self.random(rng, bits), tell);
    }

    fn end(&self) -> Option<End>;

    /// The position with all that `seat` cannot see pooled, so that it says nothing about where it lay.
    fn masked(&self, seat: Seat) -> Self;

    /// Roughly how many decisions a game of random players takes, to size batches of work.
    fn typical_turns(_rules: &Self::Rules) -> u64 {
        64
    }

    /// The points of a seat's side in a match.
    fn margin(scores: &Scores, seat: Seat) -> i64 {
        scores[seat.index()]
    }

    /// The side of each seat in a game that has ended, from 0, if the game had sides. [`Self::ROLES`] names them.
    fn side(&self, seat: Seat) -> Option<u8> {
        Some(seat.index() as u8)
    }

    /// Whether a seat's side won, tied or lost.
    fn outcome(scores: &Scores, _seats: &[Seat], seat: Seat) -> Ordering {
        Self::margin(scores, seat).cmp(&0)
    }
}

pub(crate) fn legal_moves<G: Rulebook>(position: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    position.legal(&mut moves);
    moves
}

/// The position after a legal move.
pub(crate) fn after<G: Rulebook>(position: &G, choice: G::Move) -> G {
    let mut next = position.clone();
    if let Ok(event) = position.check(&position.propose(choice)) {
        next.apply_unchecked(event, |_| {});
    }
    next
}
