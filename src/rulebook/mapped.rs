//! What a game needs so that a map can read it from a log of any shape.

use smallvec::SmallVec;

use super::logged::Logged;
use super::violation::Checked;
use crate::error::{Result, fail};
use crate::seat::{MOST_SEATS, Seat};

/// A card or a piece, as its game numbers it for itself.
pub(crate) type Item = u8;

/// A hand of any built-in game needs no allocation.
type Items = SmallVec<[Item; 20]>;

/// A deal as some lines of a log give it. Nothing in it is checked yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct GivenDeal {
    pub hands: [Items; MOST_SEATS],
    /// The cards that no seat gets: the kitty, or the board.
    pub pile: Option<Items>,
    /// The seat that moves first, as the log names it or as the play shows.
    pub opener: Option<Seat>,
    pub dealer: Option<Seat>,
    pub vulnerable: Option<String>,
}

/// What a map may say about a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MapKeys {
    /// The keys of the deal's fields, besides `hands` and `hand`.
    pub of_deal: &'static [&'static str],
    /// Those of them that a map must have.
    pub needed: &'static [&'static str],
    pub has_hands: bool,
    /// Whether a move is one card, so that several cards are several moves.
    pub plays_singly: bool,
    /// The moves that name a seat, by their first word, and which of their words that is.
    pub seat_in_moves: &'static [(&'static str, usize)],
}

impl MapKeys {
    pub(crate) const HANDS: Self =
        Self { of_deal: &[], needed: &[], has_hands: true, plays_singly: false, seat_in_moves: &[] };
}

pub(crate) trait Mapped: Logged {
    const MAP_KEYS: MapKeys;

    /// Appends the cards that one word names, in any spelling that a record may have.
    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()>;

    /// An error makes the record unreadable, and a deal that fails its check makes it illegal.
    fn deal_of(
        rules: &Self::Rules,
        given: &GivenDeal,
        reading: &mut Self::Reading,
    ) -> Result<Checked<Self::Deal>>;

    /// The move that lays these cards. With [`MapKeys::plays_singly`] there is one.
    fn play_of(_cards: &[Item], _reading: &mut Self::Reading) -> Result<Self::Listed> {
        fail!("a move of {} is a word, and not a list of cards", Self::NAME)
    }

    /// The outcome that a seat takes a trick, in a game that has tricks.
    fn trick_win(_seat: Seat) -> Option<Self::Event> {
        None
    }
}
