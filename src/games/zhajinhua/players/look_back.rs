//! The moves so far, each with the position in which it was made.

use crate::cards::CardSet;
use crate::games::zhajinhua::hands::HAND_SIZE;
use crate::games::zhajinhua::state::{SORTED_DECK, Zhajinhua, bit};
use crate::games::zhajinhua::types::{Deal, Event, Move};
use crate::rulebook::{Rulebook, View};
use crate::seat::Seat;

pub(super) struct Step {
    /// Its hands mean nothing.
    pub before: Zhajinhua,
    pub seat: Seat,
    pub choice: Move,
    pub comparison: Option<Comparison>,
}

impl Step {
    /// Makes a move of the seat to act, in a game whose hands are all known.
    #[cfg(any(test, feature = "train"))]
    pub(super) fn make(game: &mut Zhajinhua, choice: Move) -> Self {
        let (before, seat) = (game.clone(), game.turn);
        game.apply_unchecked(game.propose(choice), |_| {});
        let comparison = match choice {
            Move::Compare(holder) => {
                Some(Comparison { challenger: seat, holder, challenger_won: game.is_in(seat) })
            }
            _ => None,
        };
        Self { before, seat, choice, comparison }
    }
}

/// A comparison, and how it came out.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub challenger: Seat,
    pub holder: Seat,
    pub challenger_won: bool,
}

impl Comparison {
    /// The winner, and the loser.
    pub(super) fn outcome(self) -> (Seat, Seat) {
        if self.challenger_won { (self.challenger, self.holder) } else { (self.holder, self.challenger) }
    }
}

/// The comparisons so far, from the latest back. The winner of each is the one that was in the game afterwards.
fn comparisons(view: &View<Zhajinhua>) -> Vec<Comparison> {
    let mut still_in = view.masked.still_in;
    let mut comparisons = Vec::new();
    for &(seat, choice) in view.history.iter().rev() {
        if let Move::Compare(holder) = choice {
            comparisons.push(Comparison {
                challenger: seat,
                holder,
                challenger_won: still_in & bit(seat) != 0,
            });
            still_in |= bit(holder);
        }
        still_in |= bit(seat);
    }
    comparisons
}

/// Plays the history again.
pub(super) fn look_back(view: &View<Zhajinhua>) -> Vec<Step> {
    let rules = view.masked.rules;
    let mut comparisons = comparisons(view);
    let deal = Deal { seats: rules.seats(), first: view.first(), hands: Default::default() };
    let mut game = Zhajinhua::start(&rules, &deal, &mut |_| {});
    let mut steps = Vec::with_capacity(view.history.len());
    for &(seat, choice) in view.history {
        let comparison = matches!(choice, Move::Compare(_)).then(|| comparisons.pop()).flatten();
        steps.push(Step { before: game.clone(), seat, choice, comparison });
        if let Some((winner, _)) = comparison.map(Comparison::outcome) {
            // Any hand beats an empty one, so the comparison comes out as it did.
            game.hands = Default::default();
            game.hands[winner.index()] = CardSet::from_iter(SORTED_DECK[..HAND_SIZE].iter().copied());
        }
        game.apply_unchecked(Event::Decision { seat, choice }, |_| {});
    }
    steps
}
