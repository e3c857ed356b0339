//! Trick play in words and pictures.

use super::notation::Notation;
use super::state::{TrickEvent, Tricks};
use super::violations::MUST_FOLLOW_SUIT;
use crate::cards::{Card, CardSet};
use crate::rulebook::{Face, Heading, Place, RuleName};
use crate::seat::Seat;
use crate::words::{counted, list};

impl Notation {
    /// "the 5 of Hearts".
    pub(crate) fn tell(&self, card: Card) -> String {
        self.tell_suit(CardSet::of(card))
    }

    /// "the 3 and 9 of Hearts", for cards of one suit.
    fn tell_suit(&self, cards: CardSet) -> String {
        let ranks = list(cards.iter().map(|card| self.words[usize::from(card.rank_place())]), "and");
        format!("the {ranks} of {}", cards.iter().next().unwrap_or(Card::LOWEST).plain_suit().word())
    }

    pub(crate) fn tell_event(&self, event: &TrickEvent) -> String {
        match *event {
            TrickEvent::Card { seat, card, leads } => {
                format!("{} {} {}", seat.word(), if leads { "leads" } else { "plays" }, self.tell(card))
            }
            TrickEvent::Win { seat } => format!("{} takes the trick", seat.word()),
        }
    }

    pub(crate) fn explain(&self, tricks: &Tricks, event: &TrickEvent, rule: RuleName) -> String {
        let TrickEvent::Card { seat, card, leads } = *event else { return self.tell_event(event) };
        let did = format!("{} {} {}", seat.word(), if leads { "led" } else { "played" }, self.tell(card));
        if rule == MUST_FOLLOW_SUIT {
            return format!("{did} but holds {}", self.tell_suit(tricks.playable()));
        }
        format!("{did} but does not hold it")
    }

    /// A bare rank from a seat that must follow suit means its card of that suit.
    pub(crate) fn understand(&self, tricks: &Tricks, typed: &str) -> String {
        let suit = (tricks.playable() & tricks.suit_led).iter().next().map(Card::plain_suit);
        match suit.zip(self.parse_rank(&typed.to_uppercase())) {
            Some((suit, rank)) => self.spell(Card::at(suit, rank)),
            None => typed.to_owned(),
        }
    }

    fn face(&self, card: Card) -> Face {
        Face { rank: self.rank(card), suit: Some(card.plain_suit()) }
    }

    /// The four seats. A finished trick stays on the table until the next lead.
    pub(crate) fn places(&self, tricks: &Tricks) -> Vec<Place> {
        let place = |seat: Seat| {
            let on_table = match tricks.in_trick() {
                0 => tricks.played > 0,
                _ => tricks.trick().any(|(other, _)| other == seat),
            };
            Place {
                standing: counted(tricks.won[seat.slot()].into(), "trick"),
                hand: tricks.hands[seat.slot()].iter().rev().map(|card| self.face(card)).collect(),
                // A seat's last card stays on the table. With none there either, the record lacks the hand.
                hand_is_unknown: tricks.hands[seat.slot()].is_empty() && !on_table,
                played: if on_table { vec![self.face(tricks.table[seat.slot()])] } else { Vec::new() },
                ..Place::new(seat)
            }
        };
        Seat::COMPASS.map(place).into()
    }
}

impl Tricks {
    pub(crate) fn heading(&self) -> Option<Heading> {
        (self.in_trick() == 0).then_some(Heading::Numbered("Trick"))
    }

    pub(crate) fn awaited(&self) -> String {
        format!("a {} by {}", if self.in_trick() == 0 { "`lead`" } else { "`play`" }, self.turn.word())
    }
}
