//! The public face of a game.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::error::Error;
use crate::seat::Seat;

/// Keeps other crates from implementing [`Game`], so that it may gain items.
pub(crate) trait Sealed {}

/// One of the games, such as [`Bridge`](crate::Bridge). The trait is sealed; a game of your own gets it through
/// [`CardGame`](crate::CardGame).
#[allow(private_bounds)]
pub trait Game: Sealed + Clone + Debug + PartialEq + Send + Sync + 'static {
    /// The name in logs and on the command line.
    const NAME: &'static str;
    /// The seats, in order of play. A switch may leave the last ones empty.
    const SEATS: &'static [Seat];
    /// The game's switches. The default is the `standard` preset, and a preset's name parses.
    type Rules: Copy + Debug + Default + PartialEq + FromStr<Err = Error> + Send + Sync;
    /// A seat's choice. It prints and parses in the move notation.
    type Move: Copy + Debug + Eq + Display + FromStr<Err = Error> + Send + Sync;
}
