//! Where a move stands in a review of Dou Dizhu.

use super::endgame;
use super::state::{Doudizhu, Phase};
use crate::rulebook::{EndgameReader, Scene, TypedEndgame, Valued};
use crate::seat::Seat;

impl Valued for Doudizhu {
    const READ_ENDGAME: Option<EndgameReader<Self>> = Some(endgame::read);

    fn trim_endgame(&self, typed: &TypedEndgame, scene: &mut Scene) {
        scene.places.truncate(typed.hands.len());
        scene.piles.clear();
        scene.facts =
            Vec::from_iter(typed.beat.map(|cards| format!("To beat: {cards}, from {}", self.last_seat)));
    }

    fn role(&self, seat: Seat) -> &'static str {
        match self.has_landlord() {
            false => "",
            true if seat == self.landlord => "landlord",
            true => "peasant",
        }
    }

    fn stage(&self) -> (u8, &'static str) {
        match self.left.iter().sum::<u8>() {
            _ if self.phase != Phase::Play => (0, "bidding"),
            41.. => (1, "over 40 cards left"),
            21.. => (2, "21 to 40 cards left"),
            _ => (3, "last 20 cards"),
        }
    }

    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        ("Landlord", if seat == self.landlord { value } else { 1.0 - value })
    }
}
