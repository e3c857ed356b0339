//! What a move is worth in Dou Dizhu: whether its side wins. The stake does not count.

use super::solver::EndgameSolver;
use super::state::{Doudizhu, Phase};
use super::switches::Rules;
use crate::chance::Rng;
use crate::error::Result;
use crate::rulebook::{Solver, Solving, Strategy, TypedEndgame, Valued};
use crate::seat::Seat;

impl Valued for Doudizhu {
    const SOLVING: Solving = Solving::Endgames;
    const REVIEW_EFFORT: Option<u32> = Some(2000);

    fn solver(nodes: u64) -> Option<Box<dyn Solver<Self>>> {
        Some(Box::new(EndgameSolver::new(nodes)))
    }

    fn obstacle_to_solving(&self) -> Option<&'static str> {
        (self.phase != Phase::Play).then_some("the play has not begun, and the solver knows only that")
    }

    /// A deal that is passed out counts as a draw.
    fn play_out(self, seat: Seat, rng: &mut Rng) -> f64 {
        (self.playout(seat, rng).signum() + 1) as f64 / 2.0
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

    fn endgame(rules: &Rules, typed: &TypedEndgame) -> Result<Self> {
        super::endgame::read(rules, typed)
    }
}
