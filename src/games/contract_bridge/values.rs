//! What a card is worth in contract bridge: the tricks that its side takes in all. Calls have no value.

use super::state::{ContractBridge, Phase};
use super::types::{Card, Deal, Event, Move};
use crate::cards;
use crate::chance::Rng;
use crate::games::tricks::{TrickGame, TrickSolver, Tricks};
use crate::rulebook::{Claim, DoubleDummy, Goal, Solver, Solving, Valued, Worth};
use crate::seat::Seat;

impl ContractBridge {
    fn is_declaring(&self, seat: Seat) -> bool {
        self.contract.is_some_and(|(_, declarer)| declarer.sits_with(seat))
    }
}

impl TrickGame for ContractBridge {
    fn play(&self) -> Option<&Tricks> {
        self.contract.map(|_| &self.tricks)
    }

    fn card_of(choice: Move) -> Option<cards::Card> {
        if let Move::Card(card) = choice { Some(card.0) } else { None }
    }

    fn move_of(card: cards::Card) -> Move {
        Move::Card(Card(card))
    }
}

impl Valued for ContractBridge {
    const WORTH: Worth = Worth::Tricks;
    const SOLVING: Solving = Solving::WholeGames;
    const REVIEW_EFFORT: Option<u32> = Some(4000);

    fn solver(_: u64) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(TrickSolver))
    }

    fn obstacle_to_solving(&self) -> Option<&'static str> {
        self.contract.is_none().then_some("the auction is not over, and only cards have values")
    }

    fn play_out(mut self, seat: Seat, _: &mut Rng) -> f64 {
        self.play_by_rules_of_thumb();
        self.tricks.won_by_side(seat).into()
    }

    fn is_reviewed(&self) -> bool {
        self.phase == Phase::Play
    }

    /// Before the opening lead, a claim is only how a file gives the result of a board without its play.
    fn claim(&self, event: &Event) -> Option<Claim> {
        let Event::Claim { tricks } = *event else { return None };
        let (_, declarer) = self.contract.filter(|_| self.tricks.played > 0)?;
        Some(Claim { seat: declarer, value: tricks.into(), spell: |tricks| format!("claim {tricks}") })
    }

    fn role(&self, seat: Seat) -> &'static str {
        if self.is_declaring(seat) { "declarer" } else { "defender" }
    }

    fn stage(&self) -> (u8, &'static str) {
        self.tricks.stage()
    }

    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        ("Declarer", if self.is_declaring(seat) { value } else { 13.0 - value })
    }

    fn goal(&self) -> Option<Goal> {
        let (contract, _) = self.contract?;
        Some(Goal { name: contract.to_string(), value: contract.target().into() })
    }

    fn double_dummy(deal: &Deal) -> Option<&dyn DoubleDummy> {
        Some(deal)
    }
}
