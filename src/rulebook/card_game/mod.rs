//! The short way to write a game: one public trait, from which all that the engine needs is derived.

#[cfg(doctest)]
mod bad_constants;
mod deal;
mod declared;
mod events;
mod mapped;
mod metrics;
mod picture;
mod players;
mod rules;
mod scoring;
mod settings;
mod story;
mod switches;
mod view;

pub use deal::Deal;
pub use declared::{CardGame, Heuristic};
pub use picture::Picture;
pub use settings::Settings;
