//! Seats and contracts, as both tags and tables spell them.

use crate::error::Result;
use crate::formats::bridge::board::StatedContract;
use crate::seat::Seat;

pub(super) fn read_seat(text: &str) -> Result<Seat> {
    match Seat::COMPASS.into_iter().find(|seat| seat.name() == text || seat.word().eq_ignore_ascii_case(text))
    {
        Some(seat) => Ok(seat),
        None => Seat::among(text, &Seat::COMPASS),
    }
}

pub(super) fn read_contract(text: &str) -> Result<StatedContract> {
    if text.starts_with(['P', 'p']) {
        return Ok(StatedContract::Pass);
    }
    if let Some(bid) = text.strip_suffix(['R', 'r'])
        && let Ok(redoubled) = format!("{bid}XX").parse()
    {
        return Ok(StatedContract::Contract(redoubled));
    }
    text.parse().map(StatedContract::Contract)
}
