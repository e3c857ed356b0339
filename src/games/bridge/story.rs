//! Simplified bridge in words and pictures.

use super::state::{Bridge, Deal, NOTATION};
use crate::error::Result;
use crate::games::tricks::TrickEvent;
use crate::rulebook::{Emblem, End, Heading, Narrated, RuleName, Rulebook, Scene};
use crate::seat::Seat;

impl Narrated for Bridge {
    const TITLE: &'static str = "Bridge";
    const SUMMARY: &'static str = "Simplified bridge: 13 tricks with no auction, trumps or partners";
    const RULES: &'static str = include_str!("../../../docs/games/bridge.md");
    const EMBLEM: Emblem = Emblem::Cards(&["C7", "D10", "S13"]);

    fn understand(&self, typed: &str) -> Result<String> {
        Ok(NOTATION.understand(&self.tricks, typed))
    }

    fn tell_deal(deal: &Deal) -> String {
        format!("{} deals, and {} is to lead", deal.dealer.word(), deal.leader.word())
    }

    fn tell(&self, event: &TrickEvent) -> String {
        NOTATION.tell_event(event)
    }

    fn heading(&self, _: &TrickEvent) -> Option<Heading> {
        self.tricks.heading()
    }

    fn tell_end(&self, _: &End) -> String {
        "All 13 tricks are played".to_owned()
    }

    fn awaited(&self) -> String {
        self.tricks.awaited()
    }

    fn explain(&self, event: &TrickEvent, rule: RuleName) -> String {
        NOTATION.explain(&self.tricks, event, rule)
    }

    fn scene(&self, _: &[TrickEvent]) -> Scene {
        let mut places = NOTATION.places(&self.tricks);
        places[self.dealer.slot()].role = "dealer";
        Scene {
            places,
            by_suit: true,
            nearest: Seat::S.index(),
            is_clockwise: true,
            trick_is_over: self.tricks.in_trick() == 0,
            to_act: self.to_act(),
            ..Scene::default()
        }
    }
}
