//! Where a move stands in a review of Beast chess.

use super::endgame;
use super::state::Beast;
use crate::rulebook::{EndgameReader, Scene, TypedEndgame, Valued};
use crate::seat::Seat;

impl Valued for Beast {
    const READ_ENDGAME: Option<EndgameReader<Self>> = Some(endgame::read);

    fn trim_endgame(&self, _: &TypedEndgame, scene: &mut Scene) {
        scene.places.iter_mut().for_each(|place| place.lost.clear());
    }

    fn stage(&self) -> (u8, &'static str) {
        match self.face_down.count_ones() {
            9.. => (0, "most face down"),
            1.. => (1, "some face down"),
            0 => (2, "all face up"),
        }
    }

    fn on_graph(&self, seat: Seat, value: f64) -> (&'static str, f64) {
        ("P1", if seat == Seat::P1 { value } else { 1.0 - value })
    }
}
