//! `greedy` plays for the tricks of its seat and the one opposite.

use crate::games::bridge::state::{Bridge, Card};
use crate::rulebook::View;
use crate::thinking::RulesOfThumb;

impl RulesOfThumb for Bridge {
    fn greedy(view: &View<Self>) -> Option<Card> {
        Some(Card(view.masked.tricks.heuristic(false)))
    }
}
