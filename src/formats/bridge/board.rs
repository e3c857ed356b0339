//! What a bridge file says about one board, and how that becomes events for the referee.

use std::fmt;
use std::sync::Arc;

use super::hands::GivenHands;
use super::sheet::Sheet;
use super::text::has_byte;
use crate::cards::Card;
use crate::engine::{Referee, Replayed};
use crate::error::{Result, fail};
use crate::games::contract_bridge::{
    self, Auction, Bid, Call, Contract, ContractBridge, Deal, Event, Move, NOTATION, Outcome, Vulnerable,
};
use crate::json::quote;
use crate::record::{Header, Stop};
use crate::rulebook::{Narrated, NoSwitches, RuleName, Rulebook, Violation};
use crate::seat::Seat;
use crate::words::counted;

/// The reason of the `stop` of a board that its file does not take to the end.
pub(super) const INCOMPLETE: &str = "incomplete";

/// What there is to say about a board, beside its record.
#[derive(Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<String>,
    /// Names for what the file holds and the record does not keep, such as `ScoreTable`.
    pub dropped: Vec<String>,
    /// It is filled in, if it is there.
    pub sheet: Option<Box<Sheet>>,
}

impl Remarks {
    pub(super) fn note_dropped(&mut self, name: &str) {
        if !self.dropped.iter().any(|noted| noted == name) {
            self.dropped.push(name.to_owned());
        }
    }
}

/// A contract as a file states it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StatedContract {
    Pass,
    Contract(Contract),
}

/// How an auction ends, by the calls or by the file's word.
#[derive(Clone, Copy)]
pub(crate) struct Conclusion {
    pub contract: StatedContract,
    pub declarer: Option<Seat>,
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.contract, self.declarer) {
            (StatedContract::Pass, _) => write!(f, "a pass-out"),
            (StatedContract::Contract(contract), None) => write!(f, "{contract}"),
            (StatedContract::Contract(contract), Some(declarer)) => {
                write!(f, "{contract} by {}", declarer.word())
            }
        }
    }
}

/// A number of tricks, and the side that took them if that is not simply the declarer's.
#[derive(Clone, Copy)]
pub(crate) struct TrickCount {
    pub tricks: u8,
    pub side: Option<Seat>,
}

impl TrickCount {
    fn of_declarer(self, declarer: Seat) -> u8 {
        if self.side.is_none_or(|side| side.sits_with(declarer)) { self.tricks } else { 13 - self.tricks }
    }
}

/// One row of a PBN play section.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trick {
    /// By seat.
    pub cards: [Option<Card>; 4],
    /// Who leads, if the file says that it was not the seat to act.
    pub leader: Option<Seat>,
}

pub(crate) enum Play {
    InOrder(Vec<Card>),
    BySeat(Vec<Trick>),
}

/// A record's `meta`, as JSON without the closing brace.
pub(crate) struct Meta(String);

impl Meta {
    /// Enough for the tags of most boards.
    const USUAL_SIZE: usize = 400;

    pub(super) fn of_board(number: Option<u64>) -> Self {
        let mut meta = Self(String::with_capacity(Self::USUAL_SIZE));
        if let Some(number) = number {
            meta.start_entry("board");
            meta.0.push_str(itoa::Buffer::new().format(number));
        }
        meta
    }

    /// Adds an entry, unless `text` is empty. The key must need no escapes.
    pub(super) fn add(&mut self, key: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        self.start_entry(key);
        if has_byte(text, |byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            self.0.push_str(&quote(text));
        } else {
            self.0.push('"');
            self.0.push_str(text);
            self.0.push('"');
        }
    }

    #[inline]
    fn start_entry(&mut self, key: &str) {
        self.0.push_str(if self.0.is_empty() { "{\"" } else { ",\"" });
        self.0.push_str(key);
        self.0.push_str("\":");
    }

    fn into_json(self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.0 + "}")
    }
}

/// The header of a board. The players are by seat, and an unknown name is empty.
pub(super) fn header(meta: Meta, players: [&str; 4]) -> Arc<Header> {
    // Each thread has its own, so that threads do not share the counters of its references.
    thread_local! {
        static BLANK: Header = Header::new::<ContractBridge>(&NoSwitches {});
    }
    let mut header = BLANK.with(Header::clone);
    header.meta = meta.into_json();
    if players.iter().any(|name| !name.is_empty()) {
        header.players = players.map(str::to_owned).into();
    }
    Arc::new(header)
}

/// Room for the calls of most auctions.
pub(super) const USUAL_CALLS: usize = 32;

/// A board whose values have all parsed.
pub(crate) struct Board {
    pub header: Arc<Header>,
    pub hands: GivenHands,
    pub dealer: Seat,
    pub vulnerable: Vulnerable,
    pub calls: Vec<(Seat, Call)>,
    pub contract: Option<StatedContract>,
    pub declarer: Option<Seat>,
    pub play: Play,
    pub result: Option<TrickCount>,
    /// The declarer's tricks by a match's list of results, which gives way to the board's own account.
    pub listed_tricks: Option<u8>,
    /// Whether the file says that the board is not over, so that it must not be scored.
    pub is_unfinished: bool,
}

/// Reads a call, also in the short spellings of bridge files.
#[inline]
pub(super) fn read_call(word: &str) -> Result<Call> {
    match word {
        "P" | "p" | "Pass" => Ok(Call::Pass),
        "D" | "d" => Ok(Call::Double),
        "R" | "r" => Ok(Call::Redouble),
        _ => match Bid::split(word) {
            Some((bid, "")) => Ok(Call::Bid(bid)),
            _ => word.parse(),
        },
    }
}

impl Board {
    pub(super) fn judge(self, remarks: &mut Remarks) -> Result<Replayed<ContractBridge>> {
        match &mut remarks.sheet {
            Some(sheet) => sheet.outcome = self.stated_outcome(),
            None if self.hands.is_empty() => fail!("there is no deal"),
            None => {}
        }
        let hands = self.hands.check();
        let deal = hands.map(|hands| Deal { dealer: self.dealer, vulnerable: self.vulnerable, hands });
        let is_whole = deal.as_ref().is_ok_and(ContractBridge::is_whole);
        let mut referee = Referee::new(Arc::clone(&self.header), NoSwitches {}, None);
        referee.deal(deal);
        self.judge_auction(&mut referee, remarks);
        if !is_whole {
            return Ok(stopped(referee, "only a part of the deal is given"));
        }
        if let Some((_, declarer)) = referee.state().and_then(ContractBridge::contract) {
            self.judge_play(&mut referee, remarks);
            self.judge_result(&mut referee, declarer);
            self.weigh_listed_tricks(&mut referee, remarks);
        }
        match referee.due_end() {
            Some(end) if !self.is_unfinished => {
                referee.end(end);
                Ok(referee.finish())
            }
            _ => Ok(stopped(referee, INCOMPLETE)),
        }
    }

    fn stated_outcome(&self) -> Outcome {
        let declarer = self.declarer.or_else(|| self.complete_auction()?.1.declarer);
        let tricks = self.result.zip(declarer).map(|(result, declarer)| result.of_declarer(declarer));
        Outcome {
            is_passed_out: self.contract == Some(StatedContract::Pass),
            contract: if let Some(StatedContract::Contract(contract)) = self.contract {
                Some(contract)
            } else {
                None
            },
            declarer,
            tricks: tricks.filter(|_| !self.is_unfinished),
        }
    }

    /// How many of the calls make a complete auction, and how it ends.
    pub(super) fn complete_auction(&self) -> Option<(usize, Conclusion)> {
        let mut auction = Auction::new(self.dealer);
        for (place, &(_, call)) in self.calls.iter().enumerate() {
            auction.call_unchecked(call);
            if auction.is_over() {
                let (contract, declarer) = auction.result().unzip();
                let contract = contract.map_or(StatedContract::Pass, StatedContract::Contract);
                return Some((place + 1, Conclusion { contract, declarer }));
            }
        }
        None
    }

    fn judge_auction(&self, referee: &mut Referee<ContractBridge>, remarks: &mut Remarks) {
        let Some((length, reached)) = self.complete_auction() else {
            return self.judge_incomplete_auction(referee, remarks);
        };
        make_calls(referee, &self.calls[..length]);
        if let Some(&(seat, call)) = self.calls.get(length)
            && let Some(state) = referee.state()
        {
            let message = format!("{} after the auction has ended", state.tell(&Event::Call { seat, call }));
            referee.settle();
            referee.refuse(Violation::new(RuleName::UNEXPECTED_EVENT, message));
            return;
        }
        let stated = Conclusion {
            contract: self.contract.unwrap_or(reached.contract),
            declarer: self.declarer.or(reached.declarer),
        };
        let is_same_declarer =
            reached.contract == StatedContract::Pass || stated.declarer == reached.declarer;
        if stated.contract != reached.contract || !is_same_declarer {
            let message = format!("the file says {stated}, but the auction gives {reached}");
            referee.refuse(Violation::new(RuleName::WRONG_OUTCOME, message));
        }
        referee.settle();
    }

    /// A stated contract stands in for an auction that is missing or breaks off.
    fn judge_incomplete_auction(&self, referee: &mut Referee<ContractBridge>, remarks: &mut Remarks) {
        match (self.contract, self.declarer) {
            (Some(StatedContract::Contract(contract)), Some(declarer)) => {
                referee.event(&Event::Contract { declarer, contract }, None, None);
            }
            (Some(StatedContract::Pass), _) => {
                make_calls(referee, &[0, 1, 2, 3].map(|step| (self.dealer.after(step), Call::Pass)));
            }
            _ => return make_calls(referee, &self.calls),
        }
        if !self.calls.is_empty() {
            remarks.note_dropped("unfinished auctions");
        }
    }

    fn judge_play(&self, referee: &mut Referee<ContractBridge>, remarks: &mut Remarks) {
        match &self.play {
            Play::InOrder(cards) => {
                for &card in cards {
                    lay(referee, to_act(referee), card);
                }
            }
            Play::BySeat(tricks) => lay_tricks(referee, tricks, remarks),
        }
    }

    fn judge_result(&self, referee: &mut Referee<ContractBridge>, declarer: Seat) {
        let Some(tricks) = self.result.map(|result| result.of_declarer(declarer)) else { return };
        let Some(state) = referee.state() else { return };
        match state.declarer_tricks() {
            None => referee.event(&Event::Claim { tricks }, None, None),
            Some(won) if won == tricks => {}
            Some(won) => {
                let given = counted(tricks.into(), "trick");
                let message =
                    format!("the result is given as {given}, but the declarer won {won} in the play");
                referee.refuse(Violation::new(RuleName::WRONG_OUTCOME, message));
            }
        }
    }

    /// A director may have adjusted a listed result, so one that does not fit makes no board illegal.
    fn weigh_listed_tricks(&self, referee: &mut Referee<ContractBridge>, remarks: &mut Remarks) {
        let Some(tricks) = self.listed_tricks else { return };
        let Some(state) = referee.state() else { return };
        let claim = Event::Claim { tricks };
        let objection = match state.declarer_tricks() {
            None if state.check(&claim).is_ok() => return referee.event(&claim, None, None),
            None => "the play rules that out, so the board is not scored".to_owned(),
            Some(won) if won == tricks => return,
            Some(won) if self.result.is_some() => format!("`mc` gives {won}, which stands"),
            Some(won) => format!("the play gives {won}, which stands"),
        };
        let listed = counted(tricks.into(), "trick");
        remarks.warnings.push(format!("`rs` gives the declarer {listed}, but {objection}"));
    }
}

fn stopped(mut referee: Referee<ContractBridge>, reason: &str) -> Replayed<ContractBridge> {
    referee.stop(Stop { reason: reason.to_owned(), seat: None });
    referee.finish()
}

fn to_act(referee: &Referee<ContractBridge>) -> Option<Seat> {
    referee.state()?.to_act()
}

fn make_calls(referee: &mut Referee<ContractBridge>, calls: &[(Seat, Call)]) {
    for &(seat, call) in calls {
        referee.event(&Event::Call { seat, call }, None, None);
    }
}

/// Plays the rows of a PBN play section, up to the first seat to act that has no card.
fn lay_tricks(referee: &mut Referee<ContractBridge>, tricks: &[Trick], remarks: &mut Remarks) {
    for (place, trick) in tricks.iter().enumerate() {
        let Some(leader) = trick.leader.or(to_act(referee)) else {
            if let Some(&card) = trick.cards.iter().flatten().next() {
                lay(referee, None, card);
            }
            return;
        };
        for step in 0..4 {
            let seat = leader.after(step);
            let Some(card) = trick.cards[seat.index()] else {
                let has_later_cards = tricks[place + 1..].iter().any(|later| later.cards != [None; 4]);
                if has_later_cards && referee.state().is_some() {
                    let gap = format!("{} has no card in trick {}", seat.word(), place + 1);
                    remarks.warnings.push(format!("{gap}, so the later tricks are not judged"));
                }
                return;
            };
            lay(referee, Some(seat), card);
        }
    }
}

/// Plays a card for a seat. There is no seat once all 13 tricks are played.
#[inline(always)]
fn lay(referee: &mut Referee<ContractBridge>, seat: Option<Seat>, card: Card) {
    let Some(state) = referee.state() else { return };
    match seat {
        Some(seat) => referee.event(&state.event(seat, Move::Card(contract_bridge::Card(card))), None, None),
        None => refuse_spare_card(referee, card),
    }
    referee.settle();
}

#[cold]
fn refuse_spare_card(referee: &mut Referee<ContractBridge>, card: Card) {
    let message = format!("{} is played after the last trick", NOTATION.tell(card));
    referee.refuse(Violation::new(RuleName::UNEXPECTED_EVENT, message));
}
