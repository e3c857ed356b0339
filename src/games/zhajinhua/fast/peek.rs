//! Guessing a decision from its place in a line of our own layout, for the [scanner](crate::rulebook::Logged::peek).

use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::{Event, Move};
use crate::rulebook::Rulebook;
use crate::seat::Seat;

#[inline(always)]
pub(in crate::games::zhajinhua) fn event(game: &Zhajinhua, text: &[u8]) -> Option<Event> {
    const TYPE_AT: usize = r#",{"type":""#.len();
    const STAKE_AT: usize = r#",{"type":"raise","seat":"P1","stake":"#.len();
    const AGAINST_AT: usize = r#",{"type":"compare","seat":"P1","against":"P"#.len();
    let text: &[u8; 48] = text.first_chunk()?;
    Some(game.propose(match [text[TYPE_AT], text[TYPE_AT + 1]] {
        [b'l', _] => Move::Look,
        [b'f', _] => Move::Fold,
        [b'r', _] => Move::Raise(leading_number(&text[STAKE_AT..])),
        [_, b'a'] => Move::Call,
        _ => Move::Compare(*Seat::NUMBERED.get(usize::from(text[AGAINST_AT].wrapping_sub(b'1')))?),
    }))
}

/// The number of up to three digits that `text` starts with.
#[inline]
fn leading_number(text: &[u8]) -> u16 {
    let digits = text.iter().take(3).take_while(|byte| byte.is_ascii_digit());
    digits.fold(0, |number, digit| 10 * number + u16::from(digit - b'0'))
}
