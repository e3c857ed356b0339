//! What the player and the judge share: valuing a seat's cards from its view, and solving guesses at the ending.

use std::cmp::Reverse;

use super::clues::Clues;
use super::outlook::{LEARNT, Outlook, TRICK, Valued, Valuer};
use crate::chance::Rng;
use crate::games::bridge::state::Bridge;
use crate::games::tricks::with_solver;
use crate::rulebook::View;
use crate::thinking::Playouts;

/// The guesses for a card, unless another number is asked for.
pub(super) const USUAL_EFFORT: u32 = 200;
/// Earlier guesses are slow to solve, and say less than the network, which has read the signs of the play.
const TRICKS_BEFORE_SOLVING: u8 = 6;
/// A card that the network puts further behind its best is not solved.
const CLOSE: i32 = TRICK / 5;

/// It keeps nothing but buffers from one decision to the next.
pub(super) struct Mind(Valuer<'static>);

impl Mind {
    pub(super) fn new() -> Self {
        Self(Valuer::new(&LEARNT))
    }

    /// One card of each set of equals, from low to high.
    pub(super) fn values(&mut self, view: &View<Bridge>) -> &[Valued] {
        self.0.value(&view.masked.tricks, &Clues::of(view));
        &self.0.cards
    }

    /// The same from the best down. The network's worth of a close card and the solver's count alike.
    pub(super) fn ranking(&mut self, view: &View<Bridge>, effort: u32, rng: &mut Rng) -> Vec<Valued> {
        let mut cards = self.values(view).to_vec();
        cards.sort_by_key(|valued| Reverse(valued.outlook.worth()));
        let close =
            cards.partition_point(|valued| cards[0].outlook.worth() - valued.outlook.worth() <= CLOSE);
        if close == 1 || effort == 0 || view.masked.tricks.completed() < TRICKS_BEFORE_SOLVING {
            return cards;
        }
        let mut merits = Vec::from_iter(cards[..close].iter().map(|&valued| (0, valued)));
        let mut sampler = Bridge::sampler(view);
        for _ in 0..effort {
            let (guess, mut latest) = (sampler(rng).tricks, None);
            for (merit, Valued { card, outlook }) in &mut merits {
                let total = with_solver(&guess.hands, |solver| solver.total_with(&guess, *card, latest));
                *merit += i64::from(Outlook::at_end(total).worth() + outlook.worth());
                latest = Some(total);
            }
        }
        merits.sort_by_key(|&(merit, _)| Reverse(merit));
        cards.splice(..close, merits.into_iter().map(|(_, valued)| valued));
        cards
    }
}
