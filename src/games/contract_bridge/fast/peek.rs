//! Guessing a decision from its place in a line of our own layout, for the [scanner](crate::rulebook::Logged::peek).

use crate::games::contract_bridge::calls::{Bid, Call};
use crate::games::contract_bridge::state::{ContractBridge, Phase};
use crate::games::contract_bridge::types::{Event, NOTATION};

#[inline(always)]
pub(in crate::games::contract_bridge) fn event(game: &ContractBridge, text: &[u8]) -> Option<Event> {
    const CALL_AT: usize = r#",{"type":"call","seat":"N","call":""#.len();
    const CLAIM: &[u8] = br#",{"type":"claim","tricks":"#;
    if game.phase == Phase::Play {
        return match text.strip_prefix(CLAIM) {
            None => NOTATION.peek(&game.tricks, text).map(Event::Trick),
            Some([b'1', units @ b'0'..=b'3', ..]) => Some(Event::Claim { tricks: 10 + units % 16 }),
            Some(digits) => Some(Event::Claim { tricks: digits.first()? % 16 }),
        };
    }
    let call = match *text.get(CALL_AT..)?.first_chunk()? {
        [b'X', b'X'] => Call::Redouble,
        [b'X', _] => Call::Double,
        [level @ b'1'..=b'7', strain] => {
            let strain = b"CDHS".iter().take_while(|&&letter| letter != strain).count() as u8;
            Call::Bid(Bid((level - b'1') * 5 + strain))
        }
        _ => Call::Pass,
    };
    Some(Event::Call { seat: game.auction.turn, call })
}

#[inline]
pub(in crate::games::contract_bridge) fn length(game: &ContractBridge, text: &[u8]) -> Option<usize> {
    let is_card = game.phase == Phase::Play && text.get(r#",{"type":""#.len()) != Some(&b'c');
    is_card.then_some(r#",{"type":"play","seat":"N","card":"H5"}"#.len())
}
