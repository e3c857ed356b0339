//! What a move is worth in Beast chess: 1 for a win, a half for a draw and 0 for a loss.

use super::solver::EndgameSolver;
use super::state::Beast;
use crate::chance::Rng;
use crate::rulebook::{Rulebook, Solver, Solving, Valued};
use crate::seat::Seat;

impl Valued for Beast {
    const SOLVING: Solving = Solving::Endgames;
    const REVIEW_EFFORT: Option<u32> = Some(1000);

    fn solver(nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(EndgameSolver { nodes }))
    }

    fn obstacle_to_solving(&self) -> Option<&'static str> {
        (self.face_down != 0).then_some("some pieces are still face down, and the solver needs all face up")
    }

    fn play_out(mut self, seat: Seat, rng: &mut Rng) -> f64 {
        loop {
            match self.end() {
                Some(end) => return (end.scores[seat.index()] + 1) as f64 / 2.0,
                None => self.move_by_rule_of_thumb(rng),
            }
        }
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
