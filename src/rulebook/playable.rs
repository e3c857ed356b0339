//! All the parts of a game together.

use super::dealing::Dealing;
use super::game::Game;
use super::mapped::Mapped;
use super::measured::Measured;
use super::narrated::Narrated;
use super::roster::Roster;
use super::scoring::Scored;
use super::valued::Valued;
use super::viewed::Viewed;
use super::watched::Watched;

/// The bound for generic code that runs games. Every [`Game`] meets it.
#[allow(private_bounds)]
pub trait Playable:
    Game + Mapped + Measured + Narrated + Viewed + Roster + Scored + Valued + Watched + Dealing
{
}

impl<G: Mapped + Measured + Narrated + Viewed + Roster + Scored + Valued + Watched + Dealing> Playable for G {}
