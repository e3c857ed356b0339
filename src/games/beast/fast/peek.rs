//! Guessing a decision from its place in a line of our own layout, for the [scanner](crate::rulebook::Logged::peek).

use crate::games::beast::board::Square;
use crate::games::beast::state::Beast;
use crate::games::beast::types::{Event, Move};
use crate::rulebook::Rulebook;

#[inline(always)]
pub(in crate::games::beast) fn event(game: &Beast, text: &[u8]) -> Option<Event> {
    const FROM_AT: usize = r#",{"type":"move","seat":"P1","from":""#.len();
    const TO_AT: usize = FROM_AT + r#"a1","to":""#.len();
    let text: &[u8; 56] = text.first_chunk()?;
    let square = |at: usize| Square::guess([text[at], text[at + 1]]);
    // "square" is two letters longer than "from", and "attack" two longer than "move".
    Some(game.propose(match text[r#",{"type":""#.len()] {
        b'm' => Move::Step(square(FROM_AT), square(TO_AT)),
        b'a' => Move::Attack(square(FROM_AT + 2), square(TO_AT + 2)),
        _ => Move::Flip(square(FROM_AT + 2)),
    }))
}
