//! Contract bridge in words and pictures.

use super::calls::{Call, Vulnerable};
use super::state::{ContractBridge, Phase};
use super::types::{Deal, Event, NOTATION};
use crate::error::{Result, fail};
use crate::games::tricks::MUST_FOLLOW_SUIT;
use crate::rulebook::{Emblem, End, HandAnswer, HandQuestion, Heading, Narrated, RuleName, Rulebook, Scene};
use crate::seat::Seat;
use crate::words::counted;

impl Vulnerable {
    fn words(self) -> &'static str {
        ["neither side", "North-South", "East-West", "both sides"][self as usize]
    }
}

fn tell_call(seat: Seat, call: Call) -> String {
    match call {
        Call::Pass => format!("{} passes", seat.word()),
        Call::Double => format!("{} doubles", seat.word()),
        Call::Redouble => format!("{} redoubles", seat.word()),
        Call::Bid(bid) => format!("{} bids {bid}", seat.word()),
    }
}

impl ContractBridge {
    fn explain_call(&self, seat: Seat, call: Call) -> String {
        let why = match (call, self.auction.last) {
            (_, None) => "nobody has bid".to_owned(),
            (Call::Bid(_), Some((last, bidder))) => {
                format!("that is insufficient over {}'s {}", bidder.word(), last.bid)
            }
            (Call::Double, Some((last, bidder))) if bidder.sits_with(seat) => {
                format!("{last} is that side's own bid")
            }
            (Call::Redouble, Some((last, _))) if last.doubles == 0 => format!("{last} is not doubled"),
            (Call::Redouble, Some((last, _))) if last.doubles == 1 => {
                format!("the double of {} is that side's own", last.bid)
            }
            (_, Some((last, _))) => {
                format!("{} is already {}doubled", last.bid, if last.doubles == 2 { "re" } else { "" })
            }
        };
        format!("{}, but {why}", tell_call(seat, call))
    }
}

impl Narrated for ContractBridge {
    const TITLE: &'static str = "Contract bridge";
    const SUMMARY: &'static str = "Duplicate contract bridge: auction, trumps and scoring";
    const RULES: &'static str = include_str!("../../../docs/games/contract-bridge.md");
    const EMBLEM: Emblem = Emblem::Cards(&["SA", "HK", "CQ", "DJ"]);

    fn understand(&self, typed: &str) -> Result<String> {
        let typed = if typed.eq_ignore_ascii_case("p") { "pass" } else { typed };
        let is_call = typed.parse::<Call>().is_ok();
        let is_card = NOTATION.parse(typed).is_ok();
        match self.phase {
            Phase::Auction if is_card && !is_call => {
                fail!("`{typed}` is a card, and the bidding is not over; pass, or make a bid such as 1NT")
            }
            Phase::Play if is_call && !is_card => fail!("the bidding is over, so it is time to play a card"),
            _ => Ok(NOTATION.understand(&self.tricks, typed)),
        }
    }

    fn tell_deal(deal: &Deal) -> String {
        let part = if Self::is_whole(deal) { "" } else { "; only some of the cards are given" };
        format!("{} deals, with {} vulnerable{part}", deal.dealer.word(), deal.vulnerable.words())
    }

    fn tell(&self, event: &Event) -> String {
        match *event {
            Event::Call { seat, call } => tell_call(seat, call),
            Event::Contract { declarer, contract } => {
                format!("The contract is {contract} by {}", declarer.word())
            }
            Event::Trick(event) => NOTATION.tell_event(&event),
            Event::Claim { tricks } => {
                format!("The declarer claims {} in all", counted(tricks.into(), "trick"))
            }
        }
    }

    fn heading(&self, event: &Event) -> Option<Heading> {
        match event {
            Event::Call { .. } | Event::Contract { .. } => {
                self.auction.is_untouched().then_some(Heading::Once("Auction"))
            }
            Event::Trick(_) => self.tricks.heading(),
            Event::Claim { .. } => Some(Heading::Once("Claim")),
        }
    }

    fn tell_end(&self, _: &End) -> String {
        let Some(((contract, declarer), tricks)) = self.contract.zip(self.declarer_tricks()) else {
            return "The board is passed out".to_owned();
        };
        let result = match tricks.checked_sub(contract.target()) {
            Some(0) => "makes exactly".to_owned(),
            Some(over) => format!("makes with {}", counted(over.into(), "overtrick")),
            None => format!("is down {}", contract.target() - tricks),
        };
        format!("{contract} by {} {result}", declarer.word())
    }

    fn awaited(&self) -> String {
        if self.phase == Phase::Auction {
            format!("a `call` by {}", self.auction.turn.word())
        } else {
            self.tricks.awaited()
        }
    }

    fn explain(&self, event: &Event, rule: RuleName) -> String {
        match *event {
            Event::Call { seat, call } => self.explain_call(seat, call),
            Event::Trick(event) if rule == MUST_FOLLOW_SUIT => {
                NOTATION.explain(&self.tricks, &event, rule) + ": a revoke"
            }
            Event::Trick(event) => NOTATION.explain(&self.tricks, &event, rule),
            Event::Contract { .. } | Event::Claim { .. } => {
                let (least, most) = self.possible_totals().into_inner();
                format!("{}, but has won {least} and can reach at most {most}", self.tell(event))
            }
        }
    }

    fn inspect_hand(_: &Self::Rules, question: &HandQuestion) -> Result<HandAnswer> {
        super::holding::inspect(question)
    }

    fn scene(&self, events: &[Event]) -> Scene {
        let mut places = NOTATION.places(&self.tricks);
        let mut facts = vec![format!("Vulnerable: {}", self.vulnerable.words())];
        places.iter_mut().for_each(|place| place.standing.clear());
        match self.contract {
            None => places[self.dealer.slot()].role = "dealer",
            Some((contract, declarer)) => {
                places[declarer.slot()].role = "declarer";
                places[declarer.after(2).slot()].role = "dummy";
                places[declarer.after(2).slot()].open = self.open_dummy().is_some();
                facts.push(format!("{contract} by {}", declarer.word()));
                facts.push(format!(
                    "Tricks: NS {}, EW {}",
                    self.tricks.won_by_side(Seat::N),
                    self.tricks.won_by_side(Seat::E)
                ));
            }
        }
        let call = |event: &Event| {
            if let Event::Call { seat, call } = *event { Some((seat, call.to_string())) } else { None }
        };
        Scene {
            places,
            by_suit: true,
            nearest: Seat::S.index(),
            is_clockwise: true,
            trick_is_over: self.tricks.in_trick() == 0,
            calls: events.iter().map_while(call).collect(),
            facts,
            to_act: self.to_act(),
            ..Scene::default()
        }
    }
}
