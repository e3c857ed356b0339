//! How the games of a [`CardGame`] count for their players.

use super::declared::CardGame;
use super::settings::Settings;
use crate::bits::Portable;
use crate::chance::Chance;
use crate::rulebook::event::Scores;
use crate::rulebook::rules::Rulebook;
use crate::rulebook::scoring::{Scored, Scoring};
use crate::seat::Seat;

/// The scores after random play to the end. They are the same each time.
fn played_out<G: CardGame>(mut game: G) -> Scores {
    let mut rng = Chance::new(0, 0).for_deal();
    loop {
        if let Some(end) = game.end() {
            return end.scores;
        }
        let event = game.random(&mut rng, Portable);
        game.apply_unchecked(event, drop);
    }
}

impl<G: CardGame> Scored for G {
    const SCORING: Scoring = Scoring::new(G::DECIDED_BY, "points");

    /// Only a finished game shows what is at stake. The seat gets its lowest score, and the others its highest.
    fn forfeited(&self, settings: &Settings<G>, seat: Seat) -> Scores {
        let seats = Self::seats(settings).len();
        let mut scores = played_out(self.clone());
        let at_the_table = &mut scores[..seats];
        at_the_table.sort_unstable();
        let highest = at_the_table[seats - 1];
        let lowest = at_the_table[0].min(highest.saturating_sub(1));
        at_the_table.fill(highest);
        at_the_table[seat.index()] = lowest;
        scores
    }
}
