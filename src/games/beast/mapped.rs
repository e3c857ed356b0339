//! Beast chess as a map gives it.

use super::board::Piece;
use super::events::check_board;
use super::state::Beast;
use super::switches::Rules;
use super::types::Deal;
use crate::error::Result;
use crate::rulebook::{Checked, GivenDeal, Item, MapKeys, Mapped};

impl Mapped for Beast {
    const MAP_KEYS: MapKeys =
        MapKeys { of_deal: &["board"], needed: &["board"], has_hands: false, ..MapKeys::HANDS };

    fn read_items(word: &str, items: &mut Vec<Item>) -> Result<()> {
        word.parse().map(|piece: Piece| items.push(piece.index() as Item))
    }

    fn deal_of(_: &Rules, given: &GivenDeal, (): &mut ()) -> Result<Checked<Deal>> {
        Ok(check_board(given.pile.iter().flatten().map(|&piece| Piece::at(piece.into())).collect()))
    }
}
