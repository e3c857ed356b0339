//! Zha Jin Hua in a record.

use super::fast::peek;
use super::hands::{HAND_SIZE, from_high_to_low};
use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::{Deal, Event, Hands, Move, READABLE_STAKES};
use crate::cards::{Card, Rank, Suit};
use crate::error::{Error, Result};
use crate::json::{Fields, Fragment, Out, Value, fragments};
use crate::rulebook::{Checked, Escape, Logged, RuleName, Violation};
use crate::seat::Seat;

/// Each card's name in quotes, by its bit.
static CARDS: [Fragment<8>; 64] =
    fragments!(64, |bit| ["\"", Suit::at(bit / 16).name(), Rank::NAMES[bit % 16 % 13], "\""]);

pub(super) fn read_card(word: &str) -> Result<Card> {
    let card: Card = word.parse()?;
    card.suit().map(|_| card).ok_or_else(|| Error::is_not(word, "a card of this game, which has no jokers"))
}

fn read_hand(hand: Value) -> Result<Vec<Card>> {
    hand.items()?.map(|card| read_card(card.word()?)).collect()
}

pub(super) fn check_hands(seats: &[Seat], lists: &[Vec<Card>]) -> Checked<Hands> {
    for (seat, cards) in seats.iter().zip(lists) {
        Violation::unless_sized(seat.word(), cards.len(), HAND_SIZE)?;
    }
    let mut hands = Hands::default();
    for (seat, cards) in seats.iter().zip(lists) {
        for &card in cards {
            if let Some(holder) = seats.iter().find(|holder| hands[holder.index()].contains(card)) {
                let again = if holder == seat { "twice".to_owned() } else { format!("and to {seat}") };
                let message = format!("{card} is dealt to {holder} {again}");
                return Err(Violation::new(RuleName::DUPLICATE_CARD, message));
            }
            hands[seat.index()].insert(card);
        }
    }
    Ok(hands)
}

impl Logged for Zhajinhua {
    const TYPES: &'static [&'static str] = &["look", "fold", "call", "raise", "compare", "out"];
    type Reading = ();
    type Listed = Move;

    fn read_deal(rules: &Rules, fields: &Fields, (): &mut ()) -> Result<Checked<Deal>> {
        let seats = rules.seats();
        let first = fields.seat("first", seats)?;
        let lists = fields.need("hands", |hands| hands.by_seat(seats, read_hand))?;
        Ok(check_hands(seats, &lists).map(|hands| Deal { seats, first, hands }))
    }

    fn read_event(rules: &Rules, name: &str, fields: &Fields, (): &mut ()) -> Result<Event> {
        let seat = fields.seat("seat", rules.seats())?;
        let choice = match name {
            "look" => Move::Look,
            "fold" => Move::Fold,
            "call" => Move::Call,
            "raise" => Move::Raise(fields.need("stake", |stake| stake.whole(READABLE_STAKES))?),
            "compare" => Move::Compare(fields.seat("against", rules.seats())?),
            _ => return Ok(Event::Out { seat }),
        };
        Ok(Event::Decision { seat, choice })
    }

    #[inline]
    fn read_short_move(bytes: u64) -> Option<Move> {
        match &bytes.to_le_bytes() {
            b"look\0\0\0\0" => Some(Move::Look),
            b"fold\0\0\0\0" => Some(Move::Fold),
            b"call\0\0\0\0" => Some(Move::Call),
            &[b'r', b'a', b'i', b's', b'e', b' ', stake @ b'1'..=b'9', 0] => {
                Some(Move::Raise((stake - b'0').into()))
            }
            _ => None,
        }
    }

    fn read_move(rules: &Rules, text: &str, (): &mut ()) -> Result<Move> {
        Move::parse(text, rules.seats())
    }

    fn listed_event(&self, choice: Move, seat: Seat) -> Event {
        Event::Decision { seat, choice }
    }

    #[inline]
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, _: Escape) {
        choice.write(out);
    }

    #[inline(always)]
    fn write_deal(deal: &Deal, out: &mut impl Out) {
        out.text(r#""first":""#);
        out.seat(deal.first);
        out.text(r#"","hands":"#);
        out.by_seat(
            deal.seats,
            #[inline(always)]
            |out, place| {
                for (card, before) in from_high_to_low(deal.hands[place]).into_iter().zip(*b"[,,") {
                    out.letter(before);
                    out.fragment(&CARDS[card.bit()]);
                }
                out.text("]");
            },
        );
    }

    #[inline(always)]
    fn write_event(event: &Event, out: &mut impl Out) {
        match *event {
            Event::Decision { seat, choice: Move::Look } => out.open("look", seat),
            Event::Decision { seat, choice: Move::Fold } => out.open("fold", seat),
            Event::Decision { seat, choice: Move::Call } => out.open("call", seat),
            Event::Decision { seat, choice: Move::Raise(stake) } => {
                out.open("raise", seat);
                out.text(r#"","stake":"#);
                out.number(stake.into());
                return out.text("}");
            }
            Event::Decision { seat, choice: Move::Compare(against) } => {
                out.open("compare", seat);
                out.text(r#"","against":""#);
                out.seat(against);
            }
            Event::Out { seat } => out.open("out", seat),
        }
        out.text("\"}");
    }

    #[inline(always)]
    fn peek(&self, text: &[u8]) -> Option<Event> {
        peek::event(self, text)
    }
}
