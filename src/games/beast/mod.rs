//! Beast chess: face-down animal chess on a 4×4 board.
//!
#![doc = include_str!("../../../docs/games/beast.md")]

mod board;
mod dealing;
mod dealt;
mod events;
mod metrics;
#[cfg(any(test, feature = "python"))]
mod observed;
mod scoring;
mod solver;
mod state;
mod story;
mod strategy;
mod switches;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod view;
mod violations;

pub use board::{Animal, Colour, Piece, Square};
pub use state::Beast;
pub use switches::Rules;
pub use types::Move;
