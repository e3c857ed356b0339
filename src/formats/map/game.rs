//! One open game: gathering its deal, and handing its moves to the referee.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cards::MOST_CARDS;
use super::details::{Details, Setup, Setups};
use super::facts::{Fact, Facts, Place, Said, Who};
use super::meaning::{Map, Role};
use super::queued::Queued;
use crate::engine::{AnyListing, GivenMove, Standing};
use crate::error::{Error, Result, fail};
use crate::formats::entry::{Judged, Unreadable};
use crate::record::{Header, Stop};
use crate::rulebook::{GivenDeal, RuleName, Violation};
use crate::seat::{MOST_SEATS, Seat};
use crate::words::joined;

/// What a game needs in order to take a line.
pub(super) struct Context<'a> {
    pub map: &'a Map,
    pub facts: &'a Facts,
    pub setups: &'a mut Setups,
    pub place: Place,
}

pub(super) struct Game {
    /// What has been said since the latest move. It is the next game's if a deal follows.
    pub next: Option<Box<(Place, Details)>>,
    /// Whether a move, a score or a `stop` has come, even if the game was unreadable by then.
    pub has_started: bool,
    pub has_cards: bool,
    /// From when the referee has the deal.
    listing: Option<Box<dyn AnyListing>>,
    /// The latest line that it took, or the one that spoilt it.
    pub latest: Place,
    /// For each seat of the log, the game's. They differ where a table has empty seats.
    seats: [Option<Seat>; MOST_SEATS],
    pub standing: Standing,
    has_pile: bool,
    pub is_dealt_in_parts: bool,
    /// Whether `details` may have a seat for the next move.
    has_named: bool,
    pub flaw: Option<Error>,
    pub first: Place,
    details: Details,
    deal: GivenDeal,
    setup: Option<Arc<Setup>>,
    scores: [Option<f64>; MOST_SEATS],
    has_final_score: [bool; MOST_SEATS],
    pub stop: Option<String>,
}

impl Game {
    pub(super) fn new(first: Place, details: Details) -> Box<Self> {
        Box::new(Self {
            listing: None,
            latest: first,
            next: None,
            seats: [None; MOST_SEATS],
            standing: Standing::InPlay,
            has_started: false,
            has_cards: false,
            has_pile: false,
            is_dealt_in_parts: false,
            has_named: false,
            flaw: None,
            first,
            details,
            deal: GivenDeal::default(),
            setup: None,
            scores: [None; MOST_SEATS],
            has_final_score: [false; MOST_SEATS],
            stop: None,
        })
    }

    /// Hands the referee the moves that are waiting.
    pub(super) fn catch_up(&mut self, moves: &[Queued], map: &Map, setups: &mut Setups) {
        let facts = &Facts::default();
        self.has_started |= !moves.is_empty();
        for queued in moves {
            if self.is_spoilt() {
                break;
            }
            let said = Said { seat: queued.seat.map(Who::Seat), time: queued.time(), ..Said::default() };
            let context = &mut Context { map, facts, setups, place: queued.place() };
            self.latest = queued.place();
            self.flaw = match queued.given() {
                GivenMove::Words(words) => self.say(words, &said, context).err(),
                cards => self.make(cards, &said, context).err(),
            };
        }
    }

    /// A game that has no scores to wait for closes with its last move, so the referee must see each at once.
    pub(super) fn may_queue(&self, map: &Map) -> bool {
        self.has_cards && self.next.is_none() && (map.has_scores || !map.has_id())
    }

    pub(super) fn is_spoilt(&self) -> bool {
        self.flaw.is_some() || self.standing == Standing::Illegal
    }

    pub(super) fn take(&mut self, said: &Said, context: &mut Context) {
        let role = said.role;
        if self.has_started && !role.plays && !self.awaits_pile(role) {
            return self.hold(said, context);
        }
        if !self.is_spoilt() {
            self.latest = context.place;
            self.flaw = self.try_to_take(said, context).err();
        }
        self.has_started |= role.plays;
        self.has_cards |= role.deals();
        self.is_dealt_in_parts |= role.deals_hand;
        self.has_pile |= role.deals_pile;
    }

    /// Whether a line gives the pile that the deal has lacked.
    pub(super) fn awaits_pile(&self, role: Role) -> bool {
        role.deals_pile && !self.has_pile
    }

    /// Keeps a line that may be about this game or the next.
    fn hold(&mut self, said: &Said, context: &Context) {
        let Context { map, facts, place, .. } = *context;
        let (_, next) = &mut **self.next.get_or_insert_with(|| Box::new((place, Details::default())));
        let known = |who| self.details.seat(who, facts, map).or_else(|_| next.seat(who, facts, map));
        let mut noted = said.seat.map(known).transpose().map(|seat| next.named = seat.or(next.named));
        for fact in facts.of(said) {
            noted = noted.and_then(|()| match fact {
                Fact::Detail(detail) => next.note(detail, facts, map),
                Fact::Flaw(error) => Err(error.clone()),
                _ => Ok(()),
            });
        }
        if let (Err(error), false) = (noted, self.is_spoilt()) {
            (self.flaw, self.latest) = (Some(error), place);
        }
    }

    fn try_to_take(&mut self, said: &Said, context: &mut Context) -> Result<()> {
        if let Some(next) = self.next.take() {
            self.details.amend(next.1);
            self.has_named = true;
        }
        let facts = context.facts;
        for fact in facts.of(said) {
            match *fact {
                Fact::MoveOfCards(cards) => self.make(GivenMove::Cards(facts.cards(cards)), said, context)?,
                Fact::MoveInWords(words) => self.say(facts.text(words), said, context)?,
                _ => self.note(fact, said, context)?,
            }
        }
        if let Some(who) = said.seat.filter(|_| !said.role.plays && self.listing.is_none()) {
            self.details.named = Some(self.details.seat(who, facts, context.map)?);
            self.has_named = facts.of(said).is_empty();
        }
        Ok(())
    }

    fn note(&mut self, fact: &Fact, said: &Said, context: &mut Context) -> Result<()> {
        let Context { map, facts, .. } = *context;
        match *fact {
            Fact::Flaw(ref error) => return Err(error.clone()),
            Fact::Detail(ref detail) => self.details.note(detail, facts, map)?,
            Fact::Hand(who, cards) => {
                let seat =
                    who.map(|who| self.details.seat(who, facts, map)).transpose()?.or(self.details.named);
                let Some(seat) = seat else { fail!("hand: no line has named its seat") };
                let hand = &mut self.deal.hands[seat.index()];
                hand.extend_from_slice(facts.cards(cards));
                self.has_named = false;
                if hand.len() > MOST_CARDS {
                    fail!("{} is dealt over {MOST_CARDS} cards", seat.word());
                }
            }
            Fact::Pile(_) if self.has_started && self.has_pile => {}
            Fact::Pile(cards) => {
                let deal = &mut self.deal;
                deal.pile = Some(facts.cards(cards).into());
                if let Some(listing) = &mut self.listing {
                    self.standing = listing.confirm(deal)?;
                }
            }
            Fact::TrickWinner(who) => {
                let seat = self.details.seat(who, facts, map)?;
                self.start(None, context)?;
                let seat = self.at_table(seat)?;
                self.standing = self.start(None, context)?.name_trick_winner(seat);
            }
            Fact::Score(who, score) => {
                self.note_score(self.details.seat(who, facts, map)?, score, context)?
            }
            Fact::Stop(reason) => {
                self.start(None, context)?;
                self.details.named = said.seat.map(|who| self.details.seat(who, facts, map)).transpose()?;
                self.stop = Some(facts.text(reason).to_owned());
            }
            Fact::MoveOfCards(_) | Fact::MoveInWords(_) => {}
        }
        Ok(())
    }

    /// A log may keep a running score during the play, and give 0 to an empty seat.
    fn note_score(&mut self, seat: Seat, score: f64, context: &mut Context) -> Result<()> {
        self.start(None, context)?;
        if score != 0.0 {
            self.at_table(seat)?;
        }
        let is_final = self.standing != Standing::InPlay;
        if is_final && std::mem::replace(&mut self.has_final_score[seat.index()], true) {
            fail!("the seat {seat} gets a second score");
        }
        self.scores[seat.index()] = Some(score);
        Ok(())
    }

    /// The game's seat for one of the log.
    #[inline]
    fn at_table(&self, seat: Seat) -> Result<Seat> {
        self.seats[seat.index()]
            .ok_or_else(|| Error::new(format!("the seat {seat} has no hand in this game")))
    }

    /// A seat inside a move, as in `compare 2`, is one of the log.
    #[inline]
    fn say(&mut self, words: &str, said: &Said, context: &mut Context) -> Result<()> {
        let map = context.map;
        let starts_with =
            |verb: &str| words.get(..verb.len()).is_some_and(|start| start.eq_ignore_ascii_case(verb));
        let Some(&(_, place)) = map.about.map_keys.seat_in_moves.iter().find(|(verb, _)| starts_with(verb))
        else {
            return self.make(GivenMove::Words(words), said, context);
        };
        let mover = said.seat.map(|who| self.details.seat(who, context.facts, map)).transpose()?;
        self.start(mover, context)?;
        let mut words = Vec::from_iter(words.split_whitespace());
        if let Some(name) = words.get_mut(place) {
            let seat = map.seat(name).map_or_else(|| self.details.seat_of_player(name, map), Ok)?;
            *name = self.at_table(seat)?.name();
        }
        self.make(GivenMove::Words(&words.join(" ")), said, context)
    }

    #[inline(always)]
    fn make(&mut self, given: GivenMove, said: &Said, context: &mut Context) -> Result<()> {
        let named = if std::mem::take(&mut self.has_named) { self.details.named } else { None };
        let seat = said.seat.map(|who| self.details.seat(who, context.facts, context.map));
        let seat = seat.transpose().map_err(|error| error.at("seat"))?.or(named);
        self.start(seat, context)?;
        let seat = seat.map(|seat| self.at_table(seat)).transpose()?;
        self.standing =
            self.start(None, context)?.make(&given, seat, said.time).map_err(|error| error.at("move"))?;
        Ok(())
    }

    /// The referee, who gets the deal now if the play has not yet begun. `mover` makes the first move.
    #[inline(always)]
    fn start(&mut self, mover: Option<Seat>, context: &mut Context) -> Result<&mut dyn AnyListing> {
        let listing = match self.listing.take() {
            Some(listing) => listing,
            None => self.deal(mover, context.map, context.setups)?,
        };
        Ok(&mut **self.listing.insert(listing))
    }

    fn deal(&mut self, mover: Option<Seat>, map: &Map, setups: &mut Setups) -> Result<Box<dyn AnyListing>> {
        let mut deal = std::mem::take(&mut self.deal);
        let all = map.about.seats;
        // Where tables differ in size, the seats that have cards are the table.
        let has_any_size = map.has_switch("seats");
        let is_taken = |seat: &&Seat| !has_any_size || !deal.hands[seat.index()].is_empty();
        let taken = SmallVec::<[Seat; MOST_SEATS]>::from_iter(all.iter().filter(is_taken).copied());
        for (seat, &at_table) in taken.iter().zip(all) {
            self.seats[seat.index()] = Some(at_table);
            deal.hands.swap(seat.index(), at_table.index());
        }
        let mut switches = map.rules.switches.iter().chain(&self.details.rules.switches);
        if has_any_size && !switches.any(|switch| switch.starts_with("seats=")) {
            self.details.set_switch(format!("seats={}", taken.len().max(2)));
        }
        let setup = self.setup.insert(setups.get(&self.details.rules, map)?);
        if taken.len() > setup.header.seats.len() {
            fail!("{} seats have cards, and the rules have {}", taken.len(), setup.header.seats.len());
        }
        let setup = Arc::clone(setup);
        deal.opener = self.details.opener.or(mover).map(|seat| self.at_table(seat)).transpose()?;
        deal.dealer = self.details.dealer;
        deal.vulnerable = self.details.vulnerable.take();
        let listing = setup.rules.listing(&setup.header, &deal)?;
        self.standing = listing.standing();
        if self.standing == Standing::Illegal {
            self.latest = self.first;
        }
        self.deal = deal;
        Ok(listing)
    }

    pub(super) fn has_all_scores(&self) -> bool {
        let mut seats = self.seats.iter().zip(&self.scores);
        self.scores.iter().any(Option::is_some)
            && seats.all(|(seat, score)| seat.is_none() || score.is_some())
    }

    /// Gives the deal to the referee, if no move has done so.
    pub(super) fn finish_dealing(&mut self, map: &Map, setups: &mut Setups) {
        if self.listing.is_none() && self.flaw.is_none() {
            match self.deal(None, map, setups) {
                Ok(listing) => self.listing = Some(listing),
                Err(error) => self.flaw = Some(error),
            }
        }
        // No rules can come once the referee has the deal.
        if let Some(setup) = self.setup.as_ref().filter(|_| self.flaw.is_none())
            && !setups
                .get(&self.details.rules, map)
                .is_ok_and(|last| last.header.rules_json == setup.header.rules_json)
        {
            self.flaw = Some(Error::new("its rules change after its first move"));
        }
    }

    pub(super) fn amend(&mut self, later: Details) {
        let named = self.details.named;
        self.details.amend(later);
        self.details.named = named;
    }

    /// A log that has taken a rake from each gain may be off by 1.
    fn check_scores(&self, listing: &mut dyn AnyListing, map: &Map) {
        let Some(due) = listing.due_scores() else { return };
        let rake = map.rake;
        let logged = self.seats.iter().zip(self.scores).filter_map(|(&seat, score)| seat.zip(score));
        let logged = SmallVec::<[(Seat, f64); MOST_SEATS]>::from_iter(logged);
        // Without an `id` the files may be of different programs, and not all need print scores.
        let owes_scores =
            map.has_id() && map.has_scores && self.stop.is_none() && due.iter().any(|&score| score != 0);
        if owes_scores && logged.is_empty() {
            let message = "the game is over, and its id is dealt again before any line gives its scores";
            return listing.refuse(Violation::new(RuleName::TRUNCATED, message.to_owned()));
        }
        let after_rake =
            |seat: Seat| due[seat.index()] as f64 - rake.unwrap_or(0.0) * due[seat.index()].max(0) as f64;
        let leeway = if rake.is_some() { 1.0 + 1e-6 } else { 0.0 };
        if logged.iter().any(|&(seat, score)| (score - after_rake(seat)).abs() > leeway) {
            let given = joined(logged.iter().map(|(seat, score)| format!("{seat} {score}")), ", ");
            let right = joined(logged.iter().map(|(seat, _)| format!("{seat} {}", due[seat.index()])), ", ");
            let note = rake.map(|rake| format!(", before a rake of {rake}")).unwrap_or_default();
            let message = format!("the scores are {given}, but the rules give {right}{note}");
            listing.refuse(Violation::new(RuleName::WRONG_OUTCOME, message));
        }
    }

    /// `latest` names the line that a fault or a flaw is at.
    pub(super) fn into_record(
        mut self: Box<Self>,
        id: Option<&str>,
        map: &Map,
        latest: &dyn Fn() -> String,
    ) -> Judged {
        let meta = || self.details.meta(id);
        let mut record = None;
        if let (Some(mut listing), Some(setup)) = (self.listing.take(), &self.setup) {
            self.check_scores(&mut *listing, map);
            let mut header = Header { meta: meta(), ..Header::clone(&setup.header) };
            if self.details.players.iter().any(|name| !name.is_empty()) {
                let names = self.details.players.iter().zip(self.seats).filter(|(_, seat)| seat.is_some());
                header.players = names.map(|(name, _)| name.to_string()).collect();
                header.players.resize(header.seats.len(), String::new());
            }
            let seat = self.details.named.and_then(|seat| self.seats[seat.index()]);
            record =
                Some(listing.close(header, self.stop.take().map(|reason| Stop { reason, seat }), latest));
        }
        match (self.flaw.take(), record) {
            (None, Some(record)) => Ok(record),
            (flaw, start) => {
                let error = flaw.unwrap_or_else(|| Error::new("the game has no deal"));
                let error = if self.latest == self.first { error } else { error.at(latest()) };
                Err(Unreadable { game: Some(map.about), error, meta: meta(), start })
            }
        }
    }

    /// Closes it as `partial`, through nobody's fault.
    pub(super) fn break_off(&mut self, reason: &str) {
        (self.stop, self.details.named) = (Some(reason.to_owned()), None);
    }
}
