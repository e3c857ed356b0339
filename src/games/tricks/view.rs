//! Trick play as a bot is told it.

use serde::Serialize;

use super::notation::Notation;
use super::state::Tricks;
use crate::cards::CardSet;
use crate::json::Members;

#[derive(Serialize)]
struct Played<'a> {
    r#move: &'a str,
    seat: &'a str,
}

#[derive(Serialize)]
struct TricksWon {
    #[serde(rename = "E")]
    east: u8,
    #[serde(rename = "N")]
    north: u8,
    #[serde(rename = "S")]
    south: u8,
    #[serde(rename = "W")]
    west: u8,
}

impl Notation {
    /// A hand in a bot's view, from high to low.
    pub(crate) fn write_hand(&self, name: &str, hand: CardSet, fields: &mut Members) {
        fields.add_list(name, hand.iter().rev().map(|card| self.name(card)));
    }

    /// The fields `trick` and `tricks_won` of a bot's view.
    pub(crate) fn write_tricks(&self, tricks: &Tricks, fields: &mut Members) {
        let trick = tricks.trick().map(|(seat, card)| Played { r#move: self.name(card), seat: seat.name() });
        let [north, east, south, west] = tricks.won;
        fields.add_list("trick", trick);
        fields.add("tricks_won", TricksWon { east, north, south, west });
    }
}
