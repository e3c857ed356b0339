//! Zha Jin Hua in words and pictures. No sentence names a card, since nobody ever shows one.

use super::hands::{Kind, from_high_to_low};
use super::state::Zhajinhua;
use super::switches::Rules;
use super::types::{Deal, Event, Move};
use super::violations::TOO_EARLY;
use crate::error::Result;
use crate::rulebook::{
    Emblem, End, Face, HandAnswer, HandQuestion, Heading, MoveLabel, Narrated, Place, RuleName, Rulebook,
    Scene, legal_moves,
};
use crate::seat::Seat;
use crate::words::counted;

impl Zhajinhua {
    fn tell_move(&self, seat: Seat, choice: Move) -> String {
        let manner = if self.has_looked(seat) { "" } else { " blind" };
        let cost = self.worth(self.cost(seat, choice));
        match choice {
            Move::Look => format!("{seat} takes a look"),
            Move::Fold => format!("{seat} folds{manner}"),
            Move::Call => format!("{seat} calls{manner} and pays {cost}"),
            Move::Raise(stake) => format!("{seat} raises{manner} to {stake} and pays {cost}"),
            Move::Compare(against) => format!("{seat} compares{manner} with {against} and pays {cost}"),
        }
    }

    fn explain_move(&self, seat: Seat, choice: Move, rule: RuleName) -> String {
        match choice {
            Move::Look => format!("{seat} looked, but has already seen its cards"),
            Move::Raise(stake) if stake <= self.stake => {
                format!("{seat} raised to {stake}, but the stake is already {}", self.stake)
            }
            Move::Raise(stake) => {
                format!("{seat} raised to {stake}, but `max_stake` is {}", self.rules.max_stake)
            }
            Move::Compare(_) if rule == TOO_EARLY => {
                let earliest = self.rules.compare_from;
                format!("{seat} compared in round {}, but nobody may before round {earliest}", self.round())
            }
            Move::Compare(against) if against == seat => format!("{seat} compared with itself"),
            Move::Compare(against) => format!("{seat} compared with {against}, which is not in the game"),
            Move::Fold | Move::Call => self.tell_move(seat, choice),
        }
    }

    fn label(&self, choice: Move) -> MoveLabel {
        let words = match choice {
            Move::Look => "Look".to_owned(),
            Move::Fold => "Fold".to_owned(),
            Move::Call => "Call".to_owned(),
            Move::Raise(stake) => format!("Raise to {stake}"),
            Move::Compare(against) => format!("Compare with {against}"),
        };
        MoveLabel { notation: choice.to_string(), words, price: self.worth(self.cost(self.turn, choice)) }
    }

    fn place(&self, seat: Seat) -> Place {
        let is_blind = !self.has_looked(seat);
        let role = match self.winner() {
            Some(winner) if winner == seat => "winner",
            _ if !self.is_in(seat) => "out",
            _ if is_blind => "blind",
            _ => "looked",
        };
        let paid = self.worth(self.paid[seat.index()]);
        Place {
            role,
            standing: format!("paid {paid}"),
            hand: from_high_to_low(self.hands[seat.index()]).map(Face::of).into(),
            hand_kind: Kind::of(self.hands[seat.index()]).words(),
            paid,
            is_blind,
            ..Place::new(seat)
        }
    }
}

impl Narrated for Zhajinhua {
    const TITLE: &'static str = "Zha Jin Hua";
    const SUMMARY: &'static str = "Zha Jin Hua: betting on three cards, seen or unseen, for two to six";
    const RULES: &'static str = include_str!("../../../docs/games/zhajinhua.md");
    const EMBLEM: Emblem = Emblem::Cards(&["DA", "CA", "HA"]);

    fn tell_deal(deal: &Deal) -> String {
        format!("Each seat pays the ante and gets three cards face down, and {} is first", deal.first)
    }

    fn tell(&self, event: &Event) -> String {
        match *event {
            Event::Decision { seat, choice } => self.tell_move(seat, choice),
            Event::Out { seat } => format!("{seat} loses a comparison and is out"),
        }
    }

    fn heading(&self, _: &Event) -> Option<Heading> {
        self.round_is_new.then_some(Heading::Numbered("Round"))
    }

    fn tell_end(&self, _: &End) -> String {
        let winner = self.winner().map_or("Nobody", Seat::word);
        let how = if self.had_showdown() { "wins the showdown" } else { "is the last one in" };
        format!(
            "{winner} {how}, and takes the pot of {}",
            counted(self.worth(self.pot()).unsigned_abs(), "chip")
        )
    }

    fn explain(&self, event: &Event, rule: RuleName) -> String {
        match *event {
            Event::Decision { seat, choice } => self.explain_move(seat, choice, rule),
            Event::Out { .. } => self.tell(event),
        }
    }

    fn scene(&self, _: &[Event]) -> Scene {
        Scene {
            places: self.rules.seats().iter().map(|&seat| self.place(seat)).collect(),
            facts: vec![
                format!("Round {} of {}", self.round(), self.rules.rounds),
                format!("Stake {}", self.stake),
                format!("Pot {}", self.worth(self.pot())),
            ],
            pot: Some(self.worth(self.pot())),
            labels: legal_moves(self).into_iter().map(|choice| self.label(choice)).collect(),
            to_act: self.to_act(),
            ..Scene::default()
        }
    }

    fn inspect_hand(rules: &Rules, question: &HandQuestion) -> Result<HandAnswer> {
        super::holding::inspect(*rules, question)
    }
}
