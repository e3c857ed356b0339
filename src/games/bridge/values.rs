//! What a card is worth in simplified bridge: the tricks of its seat and the one opposite, at notrump.

use super::state::{Bridge, Card};
use crate::cards;
use crate::games::tricks::{TrickGame, TrickSolver, Tricks};
use crate::rulebook::{Solver, Solving, Valued, Worth};
use crate::seat::Seat;

impl TrickGame for Bridge {
    fn play(&self) -> Option<&Tricks> {
        Some(&self.tricks)
    }

    fn card_of(choice: Card) -> Option<cards::Card> {
        Some(choice.0)
    }

    fn move_of(card: cards::Card) -> Card {
        Card(card)
    }
}

impl Valued for Bridge {
    const WORTH: Worth = Worth::Tricks;
    const SOLVING: Solving = Solving::WholeGames;
    const REVIEW_EFFORT: Option<u32> = Some(4000);

    fn solver(_: u64) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(TrickSolver))
    }

    fn stage(&self) -> (u8, &'static str) {
        self.tricks.stage()
    }

    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        ("North-South", if seat.sits_with(Seat::N) { value } else { 13.0 - value })
    }
}
