//! What a bridge file says about one board, and how that becomes events for the referee.

use std::sync::Arc;

use crate::cards::{Card, CardSet, Suit};
use crate::engine::{Referee, Replayed};
use crate::error::{Error, Result, fail};
use crate::game::{Narrated, NoSwitches, Rule, Rulebook, Seat, Violation};
use crate::games::contract_bridge::{
    self, Auction, Call, Contract, ContractBridge, Deal, Event, Move, NOTATION, Vulnerable,
};
use crate::record::{Header, Stop, quote};
use crate::words::{counted, joined};

/// A contract as a file states it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stated {
    Pass,
    Contract(Contract),
}

/// A number of tricks, and the side that took them if that is not simply the declarer's.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub tricks: u8,
    pub side: Option<Seat>,
}

/// One row of a PBN play section.
#[derive(Clone, Copy, Default)]
pub(super) struct Trick {
    /// By seat.
    pub cards: [Option<Card>; 4],
    /// Who leads, if the file says that it was not the seat to act.
    pub leader: Option<Seat>,
}

pub(super) enum Play {
    InOrder(Vec<Card>),
    BySeat(Vec<Trick>),
}

/// A board whose values have all parsed.
pub(super) struct Board {
    /// Keys, and values as JSON.
    pub meta: Vec<(&'static str, String)>,
    /// By seat, as are `hands`. An unknown name or hand is empty.
    pub players: [String; 4],
    pub hands: [Vec<Card>; 4],
    pub dealer: Seat,
    pub vulnerable: Vulnerable,
    pub calls: Vec<(Seat, Call)>,
    pub contract: Option<Stated>,
    pub declarer: Option<Seat>,
    pub play: Play,
    pub result: Option<Outcome>,
}

/// The entries of `meta` for a board's number and for those of `texts` that are known.
pub(super) fn meta<'a>(
    number: Option<u64>,
    texts: impl IntoIterator<Item = (&'static str, Option<&'a str>)>,
) -> Vec<(&'static str, String)> {
    let texts =
        texts.into_iter().filter_map(|(key, text)| Some((key, quote(text.filter(|text| !text.is_empty())?))));
    number.map(|number| ("board", number.to_string())).into_iter().chain(texts).collect()
}

/// Adds the cards that a run of ranks in upper case names, such as `AK1072`.
pub(super) fn read_ranks(suit: Suit, ranks: &str, hand: &mut Vec<Card>) -> Result<()> {
    for letter in ranks.replace("10", "T").chars().filter(|&letter| letter != '-') {
        let rank = NOTATION.parse_rank(letter.encode_utf8(&mut [0; 4]));
        hand.push(Card::new(
            suit,
            rank.ok_or_else(|| Error::is_not(ranks, format!("a holding in {}", suit.word())))?,
        ));
    }
    Ok(())
}

/// Reads a call, also in the short spellings of bridge files.
pub(super) fn read_call(word: &str) -> Result<Call> {
    match word {
        "P" => Ok(Call::Pass),
        "D" => Ok(Call::Double),
        "R" => Ok(Call::Redouble),
        _ => word.parse(),
    }
}

impl Board {
    pub(super) fn judge(mut self) -> Result<Replayed<ContractBridge>> {
        let deal = self.deal()?;
        let named = self.players.iter().any(|name| !name.is_empty());
        let pairs = self.meta.iter().map(|(key, json)| format!("\"{key}\":{json}"));
        let header = Header {
            players: if named { std::mem::take(&mut self.players).into() } else { Vec::new() },
            meta: (!self.meta.is_empty()).then(|| format!("{{{}}}", joined(pairs, ","))),
            ..Header::new::<ContractBridge>(&NoSwitches {})
        };
        let mut referee = Referee::new(Arc::new(header), NoSwitches {}, None);
        referee.deal(deal);
        self.auction(&mut referee);
        if let Some((_, declarer)) = referee.state().and_then(ContractBridge::contract) {
            self.play(&mut referee);
            self.result(&mut referee, declarer);
        }
        match referee.due_end() {
            Some(end) => referee.end(end),
            None => referee.stop(Stop { reason: "incomplete".to_owned(), seat: None }),
        }
        Ok(referee.finish())
    }

    fn deal(&mut self) -> Result<Result<Deal, Violation>> {
        match self.hands.iter().filter(|hand| !hand.is_empty()).count() {
            0 => fail!("there is no deal"),
            count @ ..3 => {
                fail!("the deal has only {}; it needs three or four", counted(count as u64, "hand"))
            }
            _ if self.hands.iter().all(|hand| hand.len() < 13) => {
                fail!("every hand has under 13 cards: an ending is not a whole deal")
            }
            _ => {}
        }
        let rest = CardSet::DECK - self.hands.iter().flatten().copied().collect();
        if let Some(missing) = self.hands.iter_mut().find(|hand| hand.is_empty()) {
            missing.extend(rest.iter());
        }
        Ok(NOTATION.check_hands(&self.hands).map(|hands| Deal {
            dealer: self.dealer,
            vulnerable: self.vulnerable,
            hands,
        }))
    }

    fn auction(&self, referee: &mut Referee<ContractBridge>) {
        let mut auction = Auction::new(self.dealer);
        let last = self.calls.iter().position(|&(_, call)| {
            auction.call_unchecked(call);
            auction.is_over()
        });
        let (calls, late) = self.calls.split_at(last.map_or(self.calls.len(), |last| last + 1));
        let mut make = |(seat, call)| referee.event(&Event::Call { seat, call }, None);
        match (last, self.contract, self.declarer) {
            (None, Some(Stated::Contract(contract)), Some(declarer)) => {
                return referee.event(&Event::Contract { declarer, contract }, None);
            }
            (None, Some(Stated::Pass), _) => {
                return (0..4).for_each(|step| make((self.dealer.after(step), Call::Pass)));
            }
            _ => calls.iter().copied().for_each(make),
        }
        if let Some((&(seat, call), state)) = late.first().zip(referee.state()) {
            let message = format!("{} after the auction has ended", state.tell(&Event::Call { seat, call }));
            referee.settle();
            referee.refuse(Violation::new(Rule::UnexpectedEvent, message));
        } else if last.is_some() {
            self.compare_contract(auction.result(), referee);
        }
        referee.settle();
    }

    fn compare_contract(&self, reached: Option<(Contract, Seat)>, referee: &mut Referee<ContractBridge>) {
        let tell = |contract: Stated, declarer: Option<Seat>| match (contract, declarer) {
            (Stated::Pass, _) => "a pass-out".to_owned(),
            (Stated::Contract(contract), None) => contract.to_string(),
            (Stated::Contract(contract), Some(declarer)) => format!("{contract} by {}", declarer.word()),
        };
        let (contract, declarer) = (
            reached.map_or(Stated::Pass, |reached| Stated::Contract(reached.0)),
            reached.map(|reached| reached.1),
        );
        let (stated, due) =
            (tell(self.contract.unwrap_or(contract), self.declarer.or(declarer)), tell(contract, declarer));
        if stated != due {
            referee.refuse(Violation::new(
                Rule::WrongOutcome,
                format!("the file says {stated}, but the auction gives {due}"),
            ));
        }
    }

    fn play(&self, referee: &mut Referee<ContractBridge>) {
        let to_act = |referee: &Referee<ContractBridge>| referee.state().and_then(Rulebook::to_act);
        match &self.play {
            Play::InOrder(cards) => cards.iter().for_each(|&card| lay(referee, to_act(referee), card)),
            Play::BySeat(tricks) => {
                for trick in tricks {
                    let Some(leader) = trick.leader.or(to_act(referee)) else {
                        return trick.cards.iter().flatten().for_each(|&card| lay(referee, None, card));
                    };
                    for seat in (0..4).map(|step| leader.after(step)) {
                        let Some(card) = trick.cards[seat.index()] else { return };
                        lay(referee, Some(seat), card);
                    }
                }
            }
        }
    }

    fn result(&self, referee: &mut Referee<ContractBridge>, declarer: Seat) {
        let Some((Outcome { tricks, side }, state)) = self.result.zip(referee.state()) else { return };
        let tricks = if side.is_none_or(|side| side.sits_with(declarer)) { tricks } else { 13 - tricks };
        match state.declarer_tricks() {
            None => referee.event(&Event::Claim { tricks }, None),
            Some(won) if won == tricks => {}
            Some(won) => {
                let message = format!(
                    "the result is given as {}, but the declarer won {won} in the play",
                    counted(tricks.into(), "trick")
                );
                referee.refuse(Violation::new(Rule::WrongOutcome, message));
            }
        }
    }
}

/// Plays a card for a seat. There is no seat once all 13 tricks are played.
fn lay(referee: &mut Referee<ContractBridge>, seat: Option<Seat>, card: Card) {
    match seat.zip(referee.state()) {
        Some((seat, state)) => {
            referee.event(&state.event(seat, Move::Card(contract_bridge::Card(card))), None)
        }
        None => referee.refuse(Violation::new(
            Rule::UnexpectedEvent,
            format!("{} is played after the last trick", NOTATION.tell(card)),
        )),
    }
    referee.settle();
}
