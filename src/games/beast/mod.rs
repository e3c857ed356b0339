//! Beast chess: face-down animal chess on a 4×4 board.
//!
#![doc = include_str!("../../../docs/games/beast.md")]

mod audited;
mod board;
mod dealing;
mod endgame;
mod events;
mod fast;
mod mapped;
mod metrics;
mod observed;
mod players;
mod scoring;
mod state;
mod story;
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
