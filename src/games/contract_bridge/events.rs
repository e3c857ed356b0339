//! Contract bridge in a record.

use super::calls::{Call, Contract, STRAINS, Vulnerable};
use super::fast::peek;
use super::state::{ContractBridge, Phase};
use super::types::{Card, Deal, Event, Move, NOTATION};
use crate::error::Result;
use crate::json::{Fields, Fragment, Out, fragments};
use crate::rulebook::{Checked, Escape, Logged, NoSwitches};
use crate::seat::Seat;
use crate::words::whole_number;

/// An entry of a move list.
#[derive(Clone, Copy)]
pub(crate) enum Listed {
    Move(Move),
    /// Such as `2C`: the phase decides.
    CallOrCard(Call, Card),
    Stated(Event),
}

const LEVELS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];
static BIDS: [Fragment<8>; 35] = fragments!(35, |bid| [LEVELS[bid / 5], STRAINS[bid % 5]]);
static DOUBLES: [Fragment<8>; 3] = fragments!(3, |doubles| [["pass", "X", "XX"][doubles]]);

impl Logged for ContractBridge {
    const TYPES: &'static [&'static str] = &["lead", "play", "trick_win", "call", "contract", "claim"];
    type Reading = ();
    type Listed = Listed;

    fn read_deal(_: &NoSwitches, fields: &Fields, (): &mut ()) -> Result<Checked<Deal>> {
        let dealer = fields.seat("dealer", &Seat::COMPASS)?;
        let vulnerable = fields.parse("vulnerable")?;
        Ok(NOTATION.read_hands(fields)?.map(|hands| Deal { dealer, vulnerable, hands }))
    }

    #[inline(always)]
    fn read_event(_: &Self::Rules, name: &str, fields: &Fields, (): &mut ()) -> Result<Event> {
        Ok(match name {
            "call" => Event::Call { seat: fields.seat("seat", &Seat::COMPASS)?, call: fields.parse("call")? },
            "contract" => Event::Contract {
                declarer: fields.seat("declarer", &Seat::COMPASS)?,
                contract: fields.parse("contract")?,
            },
            "claim" => Event::Claim { tricks: fields.need("tricks", |tricks| tricks.whole(0..=13))? },
            _ => Event::Trick(NOTATION.read_event(name, fields)?),
        })
    }

    /// A card as we name it is no call.
    #[inline]
    fn read_short_move(bytes: u64) -> Option<Listed> {
        NOTATION.look_up(bytes).map(|card| Listed::Move(Move::Card(Card(card))))
    }

    fn read_move(_: &Self::Rules, text: &str, (): &mut ()) -> Result<Listed> {
        if let Ok(call) = text.parse() {
            let is_also_a_card = matches!(call, Call::Bid(_));
            return Ok(match is_also_a_card.then(|| text.parse()) {
                Some(Ok(card)) => Listed::CallOrCard(call, card),
                _ => Listed::Move(Move::Call(call)),
            });
        }
        Ok(match text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [word, tricks] if word.eq_ignore_ascii_case("claim") => {
                Listed::Stated(Event::Claim { tricks: whole_number(tricks, 0..=13)? })
            }
            [word, contract, declarer] if word.eq_ignore_ascii_case("contract") => {
                Listed::Stated(Event::Contract {
                    declarer: Seat::among(declarer, &Seat::COMPASS)?,
                    contract: contract.parse()?,
                })
            }
            _ => Listed::Move(text.parse()?),
        })
    }

    fn listed_event(&self, listed: Listed, seat: Seat) -> Event {
        match listed {
            Listed::Move(choice) => self.event(seat, choice),
            Listed::CallOrCard(call, _) if self.phase == Phase::Auction => self.event(seat, Move::Call(call)),
            Listed::CallOrCard(_, card) => self.event(seat, Move::Card(card)),
            Listed::Stated(event) => event,
        }
    }

    fn spell_stated(event: &Event) -> Option<String> {
        match *event {
            Event::Contract { declarer, contract } => Some(format!("contract {contract} {declarer}")),
            Event::Claim { tricks } => Some(format!("claim {tricks}")),
            _ => None,
        }
    }

    #[inline]
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, _: Escape) {
        choice.write(out);
    }

    #[inline(always)]
    fn write_deal(deal: &Deal, out: &mut impl Out) {
        static VULNERABLE: [Fragment<8>; 4] = fragments!(4, |place| [Vulnerable::NAMES[place], "\","]);
        out.text(r#""dealer":""#);
        out.seat(deal.dealer);
        out.text(r#"","vulnerable":""#);
        out.fragment(&VULNERABLE[deal.vulnerable as usize]);
        NOTATION.write_hands(&deal.hands, out);
    }

    #[inline(always)]
    fn write_event(event: &Event, out: &mut impl Out) {
        match *event {
            Event::Trick(event) => NOTATION.write_event(&event, out),
            Event::Call { seat, call } => {
                out.open("call", seat);
                out.text(r#"","call":""#);
                out.fragment(match call {
                    Call::Pass => &DOUBLES[0],
                    Call::Double => &DOUBLES[1],
                    Call::Redouble => &DOUBLES[2],
                    Call::Bid(bid) => &BIDS[usize::from(bid.0)],
                });
                out.text("\"}");
            }
            Event::Contract { declarer, contract: Contract { bid, doubles } } => {
                out.text(r#",{"type":"contract","declarer":""#);
                out.seat(declarer);
                out.text(r#"","contract":""#);
                out.fragment(&BIDS[usize::from(bid.0)]);
                if doubles > 0 {
                    out.fragment(&DOUBLES[usize::from(doubles)]);
                }
                out.text("\"}");
            }
            Event::Claim { tricks } => {
                out.text(r#",{"type":"claim","tricks":"#);
                out.number(tricks.into());
                out.text("}");
            }
        }
    }

    #[inline]
    fn peek_length(&self, text: &[u8]) -> Option<usize> {
        peek::length(self, text)
    }

    #[inline(always)]
    fn peek(&self, text: &[u8]) -> Option<Event> {
        peek::event(self, text)
    }
}
