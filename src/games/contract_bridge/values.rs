//! Where a card or a claim stands in a review of contract bridge.

use super::ending;
use super::state::{ContractBridge, Phase};
use super::types::Event;
use crate::games::tricks::{TRICK_SOLVER, tricks_of_side};
use crate::rulebook::{Claim, EndgameReader, Goal, Scene, TypedEndgame, Valued};
use crate::seat::Seat;

impl ContractBridge {
    fn is_declaring(&self, seat: Seat) -> bool {
        self.contract.is_some_and(|(_, declarer)| declarer.sits_with(seat))
    }
}

impl Valued for ContractBridge {
    const READ_ENDGAME: Option<EndgameReader<Self>> = Some(ending::read);

    fn trim_endgame(&self, _: &TypedEndgame, scene: &mut Scene) {
        for place in &mut scene.places {
            (place.role, place.played) = ("", Vec::new());
        }
        scene.facts = vec![ending::fact(self)];
    }

    fn is_reviewed(&self) -> bool {
        self.phase == Phase::Play
    }

    /// Before the opening lead, a claim is only how a file gives the result of a board without its play.
    fn claim(&self, event: &Event) -> Option<Claim<Self>> {
        let Event::Claim { tricks } = *event else { return None };
        let (_, declarer) = self.contract.filter(|_| self.tricks.played > 0)?;
        Some(Claim {
            seat: declarer,
            value: tricks.into(),
            spell: |tricks| format!("claim {tricks}"),
            best_value: |game, seat| tricks_of_side(&game.tricks, seat).into(),
            judge: TRICK_SOLVER,
        })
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
}
