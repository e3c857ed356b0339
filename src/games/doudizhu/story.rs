//! Dou Dizhu in words and pictures.

use super::bidding::CALL;
use super::cards::{Cards, RANK_NAMES, Ranks, card_at};
use super::notation::Named;
use super::plays::{Kind, Readings};
use super::state::{Doudizhu, Phase, SEATS, next};
use super::switches::Bidding;
use super::types::{Deal, Event, Laid, Move};
use super::violations::{CARD_NOT_HELD, DOES_NOT_BEAT, NOT_A_PLAY};
use crate::error::{Result, fail};
use crate::rulebook::{
    Emblem, End, Face, HandAnswer, HandQuestion, Heading, MoveLabel, Narrated, Pile, Place, RuleName,
    Rulebook, Scene, legal_moves,
};
use crate::seat::Seat;
use crate::words::{counted, list};

impl Kind {
    fn words(self) -> &'static str {
        match self {
            Self::Solo => "a solo",
            Self::Pair => "a pair",
            Self::Trio => "a trio",
            Self::TrioSolo => "a trio with a solo",
            Self::TrioPair => "a trio with a pair",
            Self::Straight => "a straight",
            Self::PairChain => "a chain of pairs",
            Self::Plane => "a plane",
            Self::PlaneSolos => "a plane with solos",
            Self::PlanePairs => "a plane with pairs",
            Self::FourSolos => "a four with solos",
            Self::FourPairs => "a four with pairs",
            Self::Bomb => "a bomb",
            Self::Rocket => "the rocket",
            Self::Shuttle => "a shuttle",
            Self::ShuttleSolos => "a shuttle with solos",
            Self::ShuttlePairs => "a shuttle with pairs",
        }
    }
}

fn sensation(event: &Event) -> &'static str {
    let Event::Play { kept, .. } = event else { return "" };
    match kept.iter().next().map(|reading| reading.kind) {
        Some(Kind::Bomb) => "Bomb",
        Some(Kind::Rocket) => "Rocket",
        _ => "",
    }
}

impl Doudizhu {
    /// "33355 (a trio with a pair)", or the bare ranks if they are no play.
    fn tell_cards(&self, cards: Ranks, kept: Readings) -> String {
        let readings = if kept.is_empty() { self.rules.plays.kept(cards, Readings::NONE) } else { kept };
        match readings.iter().next() {
            Some(reading) => format!("{cards} ({})", reading.kind.words()),
            None if cards.is_empty() => "no cards".to_owned(),
            None => cards.to_string(),
        }
    }

    fn tell_missing(&self, cards: Laid) -> String {
        let hand = self.hand(self.turn);
        match cards {
            Laid::Suited(cards) => {
                let missing = cards.without(hand).descending().map(|bit| Named::at(bit).tell());
                format!("does not hold the {}", list(missing, "or the"))
            }
            _ => format!("holds {}", hand.ranks()),
        }
    }

    /// What each seat called, in order.
    fn calls(&self, events: &[Event]) -> Vec<(Seat, String)> {
        let mut calls = Vec::new();
        for event in events {
            let Event::Bid { seat, bid } = *event else { break };
            let is_first_call = seat == self.caller && calls.len() < SEATS.len();
            let word = match bid {
                0 => "pass".to_owned(),
                _ if self.rules.bidding != Bidding::Grab => bid.to_string(),
                _ if is_first_call => "call".to_owned(),
                _ => "grab".to_owned(),
            };
            calls.push((seat, word));
        }
        calls
    }

    /// Such as "P2 ×4", for each seat that has doubled.
    fn doubles(&self) -> Vec<String> {
        let double = |seat: Seat| {
            let times = self.times[seat.slot()].filter(|&times| times > 1)?;
            Some(format!("{seat} ×{times}"))
        };
        SEATS.into_iter().filter_map(double).collect()
    }

    /// All that the score is made of so far.
    fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if self.has_landlord() {
            facts.push(format!("Stake {}", self.stake));
        }
        if self.rules.base > 1 {
            facts.push(format!("Base {}", self.rules.base));
        }
        facts.extend(self.doubles());
        if self.bombs > 0 {
            facts.push(counted(self.bombs.into(), "bomb"));
        }
        facts
    }

    /// Those of the bids and the multipliers.
    fn labels(&self) -> Vec<MoveLabel> {
        let label = |choice: Move| {
            let words = match choice {
                Move::Bid(_) if self.rules.bidding == Bidding::Grab => {
                    if self.stake == 0 { "Call" } else { "Grab" }.to_owned()
                }
                Move::Bid(bid) => counted(bid.into(), "point"),
                Move::Times(1) => "No double".to_owned(),
                Move::Times(2) => "Double".to_owned(),
                Move::Times(_) => "Super double".to_owned(),
                Move::Pass | Move::Play(_) => return None,
            };
            Some(MoveLabel { notation: choice.to_string(), words, price: 0 })
        };
        if self.phase == Phase::Play {
            Vec::new()
        } else {
            legal_moves(self).into_iter().filter_map(label).collect()
        }
    }

    fn faces(&self, cards: Cards) -> Vec<Face> {
        let face = |(rank, suit): (u8, Option<_>)| Face {
            rank: RANK_NAMES[usize::from(rank)],
            suit: suit.filter(|_| self.suited),
        };
        cards.descending().map(card_at).map(face).collect()
    }

    fn place(&self, seat: Seat) -> Place {
        let role = match self.has_landlord() {
            true if seat == self.landlord => "landlord",
            true => "peasant",
            false => "",
        };
        let standing = counted(self.left[seat.slot()].into(), "card");
        Place { role, standing, hand: self.faces(self.hand(seat)), ..Place::new(seat) }
    }
}

impl Narrated for Doudizhu {
    const TITLE: &'static str = "Dou Dizhu";
    const SUMMARY: &'static str = "Dou Dizhu: a landlord against two peasants, racing to be out of cards";
    const RULES: &'static str = include_str!("../../../docs/games/doudizhu.md");
    const EMBLEM: Emblem = Emblem::Cards(&["S2", "B", "R"]);

    fn understand(&self, typed: &str) -> Result<String> {
        let is_cards = typed.parse::<Ranks>().is_ok();
        match (self.phase, typed) {
            (_, "p" | "P") => Ok("pass".to_owned()),
            (Phase::Bidding, "1" | "2" | "3") => Ok(format!("bid {typed}")),
            (Phase::Doubling, "1" | "2" | "4") => Ok(format!("times {typed}")),
            (Phase::Doubling | Phase::Play, "call" | "grab") => fail!("the bidding is over"),
            (Phase::Bidding, _) if is_cards => {
                fail!("the bidding is not over, so no cards can be played yet")
            }
            (Phase::Doubling, _) if is_cards => {
                fail!("the doubling is not over, so no cards can be played yet")
            }
            _ => Ok(typed.to_owned()),
        }
    }

    fn tell_deal(deal: &Deal) -> String {
        format!("The cards are dealt, and {} is first", deal.first)
    }

    fn tell(&self, event: &Event) -> String {
        match *event {
            Event::Bid { seat, bid: 0 } | Event::Pass { seat } => format!("{seat} passes"),
            Event::Bid { seat, bid: CALL } if self.rules.bidding == Bidding::Grab => {
                format!("{seat} {}", if self.stake == 0 { "calls" } else { "grabs" })
            }
            Event::Bid { seat, bid } => format!("{seat} bids {bid}"),
            Event::Double { seat, times: 1 } => format!("{seat} does not double"),
            Event::Double { seat, times: 2 } => format!("{seat} doubles"),
            Event::Double { seat, times } => format!("{seat} multiplies by {times}"),
            Event::Landlord { seat, stake } if self.kitty == Cards::NONE => {
                format!("{seat} is the landlord at stake {stake}")
            }
            Event::Landlord { seat, stake } => {
                format!("{seat} is the landlord at stake {stake} and takes the kitty, {}", self.kitty.ranks())
            }
            Event::Play { seat, leads, cards, kept, .. } => {
                let cards = match cards {
                    Laid::Surplus(_) => "cards that no hand holds".to_owned(),
                    _ => self.tell_cards(cards.ranks(), kept),
                };
                format!("{seat} {} {cards}", if leads { "leads" } else { "plays" })
            }
            Event::TrickWin { seat } => format!("{seat} takes the trick"),
        }
    }

    fn heading(&self, event: &Event) -> Option<Heading> {
        match event {
            Event::Bid { .. } if self.bids == 0 => Some(Heading::Once("Bidding")),
            Event::Double { .. } if self.turn == next(self.landlord) => Some(Heading::Once("Doubling")),
            Event::Play { leads: true, .. } => Some(Heading::Numbered("Trick")),
            _ => None,
        }
    }

    fn tell_end(&self, _: &End) -> String {
        if self.phase == Phase::PassedOut {
            return "All three pass, and nobody scores".to_owned();
        }
        let winner = if self.last_seat == self.landlord { "the landlord wins" } else { "the peasants win" };
        let mut text = format!("{} is out of cards: {winner} at stake {}", self.last_seat, self.stake);
        let mut causes = Vec::new();
        if self.bombs > 0 {
            causes.push(counted(self.bombs.into(), "bomb"));
        }
        if self.spring() {
            causes.push("a spring".to_owned());
        }
        if !causes.is_empty() {
            text += &format!(", doubled for {}", list(causes, "and"));
        }
        let mut multipliers = self.doubles();
        if self.rules.base > 1 {
            multipliers.push(format!("a base of {}", self.rules.base));
        }
        if self.rules.cap > 0 {
            multipliers.push(format!("a cap of {}", self.rules.cap));
        }
        if !multipliers.is_empty() {
            text += &format!(", with {}", list(multipliers, "and"));
        }
        text
    }

    fn awaited(&self) -> String {
        let what = match self.phase {
            Phase::Bidding => "a `bid`",
            Phase::Doubling => "a `double`",
            _ if self.must_lead() => "a `lead`",
            _ => "a `play` or a `pass`",
        };
        format!("{what} by {}", self.turn)
    }

    fn explain(&self, event: &Event, rule: RuleName) -> String {
        match *event {
            Event::Bid { seat, bid } if self.rules.bidding == Bidding::Grab => {
                format!("{seat} bid {bid}, but with bidding=grab the only bid is 1, which calls or grabs")
            }
            Event::Double { seat, times } => {
                let choices = list(self.rules.doubling.choices(), "or");
                format!("{seat} multiplied by {times}, but doubling={} allows {choices}", self.rules.doubling)
            }
            Event::Bid { seat, bid } if bid > 3 => format!("{seat} bid {bid}, but the highest bid is 3"),
            Event::Bid { seat, bid } => {
                format!("{seat} bid {bid}, but {} has already bid {}", self.landlord, self.stake)
            }
            Event::Pass { seat } => format!("{seat} passed but must lead"),
            Event::Play { seat, cards: Laid::Surplus(card), .. } => {
                format!("{seat} played {}", card.tell_excess())
            }
            Event::Play { seat, leads, cards, kind, .. } => {
                let kept = self.rules.plays.kept(cards.ranks(), self.to_beat);
                let verb = if leads { "led" } else { "played" };
                let did = format!("{seat} {verb} {}", self.tell_cards(cards.ranks(), kept));
                match rule {
                    CARD_NOT_HELD => format!("{did} but {}", self.tell_missing(cards)),
                    NOT_A_PLAY => format!("{did}, which is no play in the {} list", self.rules.plays),
                    DOES_NOT_BEAT => {
                        let last = self.tell_cards(self.last_cards, self.to_beat);
                        format!("{did}, which does not beat {}'s {last}", self.last_seat)
                    }
                    _ => format!("{did}, but the record calls it `{}`", kind.map_or("", Kind::name)),
                }
            }
            Event::Landlord { .. } | Event::TrickWin { .. } => self.tell(event),
        }
    }

    fn inspect_hand(rules: &Self::Rules, question: &HandQuestion) -> Result<HandAnswer> {
        super::holding::inspect(rules, question)
    }

    fn scene(&self, events: &[Event]) -> Scene {
        let mut places: Vec<Place> = SEATS.map(|seat| self.place(seat)).into();
        let trick = events.iter().rposition(|event| matches!(event, Event::Play { leads: true, .. }));
        for event in &events[trick.unwrap_or(events.len())..] {
            let (seat, played) = match *event {
                Event::Play { seat, cards: Laid::Suited(cards), .. } => (seat, self.faces(cards)),
                Event::Play { seat, cards, .. } => (seat, self.faces(Cards::DECK.take(cards.ranks()))),
                Event::Pass { seat } => (seat, Vec::new()),
                _ => continue,
            };
            places[seat.slot()].passed = played.is_empty();
            places[seat.slot()].played = played;
        }
        let mut piles = Vec::new();
        if self.kitty != Cards::NONE {
            piles.push(Pile { name: "Kitty", cards: self.faces(self.kitty), open: self.has_landlord() });
        }
        Scene {
            places,
            moves_name_ranks: true,
            trick_is_over: self.must_lead(),
            piles,
            calls: self.calls(events),
            facts: self.facts(),
            sensation: events.last().map_or("", sensation),
            labels: self.labels(),
            to_act: self.to_act(),
            ..Scene::default()
        }
    }
}
