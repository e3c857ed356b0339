//! Simplified bridge as the solver of trick play sees it: at notrump, with opposite seats as a side.

use crate::cards;
use crate::games::bridge::state::{Bridge, Card};
use crate::games::tricks::{TrickGame, Tricks};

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
