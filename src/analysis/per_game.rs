//! The row that sums up one record: its columns and its cells.

use std::collections::BTreeSet;

use crate::engine::{AnyRecord, registry};
use crate::error::Result;
use crate::record::Location;
use crate::rulebook::{About, Column, Holds};
use crate::words::position_of;

const COMMON_COLUMNS: [Column; 7] = [
    Column("file", Holds::Text),
    Column("record", Holds::Number),
    Column("game", Holds::Spelled(|name| Ok(registry::find(name)?.about().name.to_owned()))),
    Column("seed", Holds::Number),
    Column("index", Holds::Number),
    Column("reason", Holds::Spelled(spell_reason)),
    Column("turns", Holds::Number),
];

fn spell_reason(text: &str) -> Result<String> {
    let reasons: BTreeSet<&str> = registry::games()
        .into_iter()
        .flat_map(|game| game.about().reasons)
        .copied()
        .chain(["stop"])
        .collect();
    position_of("value", text, &Vec::from_iter(reasons)).map(|_| text.to_owned())
}

/// The columns of `--per-game`. With no game they are those that all games have.
pub(crate) fn game_columns(game: Option<&About>) -> Vec<String> {
    typed_columns(game).map(|(name, _)| name).collect()
}

pub(super) fn typed_columns(game: Option<&About>) -> impl Iterator<Item = (String, Holds)> {
    let owned = |&Column(name, holds): &Column| (name.to_owned(), holds);
    let seats = game.map_or(&[][..], |game| game.seats);
    let by_seat = |name, holds| seats.iter().map(move |seat| (format!("{name}_{seat}"), holds));
    COMMON_COLUMNS
        .iter()
        .map(owned)
        .chain(by_seat("player", Holds::Text))
        .chain(by_seat("score", Holds::Number))
        .chain(game.into_iter().flat_map(|game| game.game_columns).map(owned))
}

/// The cells under [`game_columns`].
pub(crate) fn game_row(location: &Location, record: &dyn AnyRecord) -> Vec<String> {
    let header = record.header();
    let end = record.close().end();
    let optional = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut row = vec![
        location.file.to_string(),
        location.record.to_string(),
        header.game.name.to_owned(),
        optional(header.seed),
        optional(record.index()),
        end.map_or("stop", |end| header.game.reasons[end.reason]).to_owned(),
        record.turns().to_string(),
    ];
    let seats = 0..header.game.seats.len();
    let score =
        |seat: usize| end.filter(|_| seat < header.seats.len()).map(|end| end.scores[seat].to_string());
    row.extend(seats.clone().map(|seat| header.player(seat).to_owned()));
    row.extend(seats.map(|seat| score(seat).unwrap_or_default()));
    row.extend(record.figures().game_cells());
    row
}
