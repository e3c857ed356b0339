//! Guessing a decision from its place in a line of our own layout, for the [scanner](crate::rulebook::Logged::peek).

use crate::games::doudizhu::bidding::TOP_BID;
use crate::games::doudizhu::cards::{Cards, RANK_NAMES, card_at};
use crate::games::doudizhu::state::Doudizhu;
use crate::games::doudizhu::types::{Event, Laid};

#[inline(always)]
pub(in crate::games::doudizhu) fn event(game: &Doudizhu, text: &[u8]) -> Option<Event> {
    const BID_AT: usize = r#",{"type":"bid","seat":"P1","bid":"#.len();
    const TIMES_AT: usize = r#",{"type":"double","seat":"P1","times":"#.len();
    const CARDS_AT: usize = r#",{"type":"play","seat":"P1","cards":["#.len();
    let seat = game.turn;
    match text.get(r#",{"type":""#.len()..)?.first_chunk()? {
        b"pa" => Some(Event::Pass { seat }),
        b"bi" => Some(Event::Bid { seat, bid: text.get(BID_AT)? & TOP_BID }),
        b"do" => Some(Event::Double { seat, times: text.get(TIMES_AT)?.wrapping_sub(b'0').into() }),
        _ => {
            let cards = peek_cards(text.get(CARDS_AT..)?, game.suited)?;
            let laid = if game.suited { Laid::Suited(cards) } else { Laid::Suitless(cards.ranks()) };
            Some(game.proposal(seat, laid))
        }
    }
}

/// Guesses the cards of a list, from just inside its bracket.
#[inline(always)]
fn peek_cards(mut text: &[u8], suited: bool) -> Option<Cards> {
    /// The part of a card's bit that each of its letters gives: four times the rank, or the suit.
    static BIT_BY_LETTER: [u8; 256] = {
        let mut table = [0; 256];
        let mut bit = 0;
        while bit < 60 {
            let (rank, suit) = card_at(bit);
            table[RANK_NAMES[rank as usize].as_bytes()[0] as usize] = 4 * rank;
            if let Some(suit) = suit {
                table[suit.name().as_bytes()[0] as usize] = bit as u8 % 4;
            }
            bit += 1;
        }
        table
    };
    let mut cards = 0_u64;
    loop {
        let &[_, first, second, third, fourth] = text.first_chunk()?;
        let card = 1 << ((BIT_BY_LETTER[usize::from(first)] | BIT_BY_LETTER[usize::from(second)]) & 63);
        // Without suits, adding carries into the rank's next free bit.
        cards |= if suited { card } else { cards.wrapping_add(card) & !cards };
        let (after, length) = if second == b'"' { (third, 4) } else { (fourth, 5) };
        if after != b',' {
            return Some(Cards(cards & Cards::DECK.0));
        }
        text = &text[length..];
    }
}
