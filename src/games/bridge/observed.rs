//! Simplified bridge as numbers.

use super::state::{Bridge, Card};
use crate::cards::CardSet;
use crate::games::tricks::observed::observe_tricks;
use crate::rulebook::{Circle, Game, NoSwitches, Observed, Row, View};

impl Observed for Bridge {
    fn actions(_: &NoSwitches) -> Vec<Card> {
        CardSet::DECK.iter().map(Card).collect()
    }

    fn observe(view: &View<Self>, row: &mut Row) {
        let circle = Circle { seats: Self::SEATS, viewer: view.seat };
        let cards = view.history.iter().map(|&(seat, Card(card))| (seat, card));
        observe_tricks(&view.masked.tricks, view.dealer(), circle, cards, row);
    }
}
