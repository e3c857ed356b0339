//! How a record counts for its players: by its end, by a score that was awarded, or as a forfeit.

use super::replayed::Replayed;
use crate::error::Error;
use crate::record::{Close, Stop};
use crate::rulebook::{Playable, Scores};
use crate::seat::Seat;

/// The result that stands.
pub(crate) struct Settled {
    pub scores: Scores,
    /// The seat that a `stop` names. Its player has lost, in whichever seats.
    pub forfeiter: Option<Seat>,
    /// Why an awarded score could not be read, so that the play counts instead.
    pub doubt: Option<Error>,
}

impl<G: Playable> Replayed<G> {
    /// An illegal record has no result, nor has a game that was broken off through nobody's fault.
    pub(super) fn settled(&self) -> Option<Settled> {
        self.whole_deal()?;
        let (_, state) = self.game.as_ref()?;
        let played = match self.close {
            Close::Fault(_) => return None,
            Close::Stop(Stop { seat: Some(seat), .. }) => {
                return Some(Settled {
                    scores: self.forfeited(state, seat),
                    forfeiter: Some(seat),
                    doubt: None,
                });
            }
            Close::Stop(_) => None,
            Close::End(end) => Some(end.scores),
        };
        let (scores, doubt) = match state.awarded(&|key| self.header.meta(key)) {
            Ok(awarded) => (awarded.or(played), None),
            Err(error) => (played, Some(error)),
        };
        Some(Settled { scores: scores?, forfeiter: None, doubt })
    }

    /// A player who sits on two sides could give up on one in order to win on the other.
    /// So the forfeit falls on whichever of its seats costs it most.
    fn forfeited(&self, state: &G, seat: Seat) -> Scores {
        let name = self.header.player(seat.index());
        let mut own_seats = self.header.seats.to_vec();
        own_seats.retain(|other| self.header.player(other.index()) == name);
        let total =
            |scores: &Scores| own_seats.iter().map(|&own| i128::from(G::margin(scores, own))).sum::<i128>();
        let mut worst = state.forfeited(&self.rules, seat);
        for &own in &own_seats {
            let scores = state.forfeited(&self.rules, own);
            if total(&scores) < total(&worst) {
                worst = scores;
            }
        }
        worst
    }
}
