//! Turning a judged record into a [`Story`].

use std::sync::Arc;

use super::replayed::{Moment, Replayed};
use super::settled::Settled;
use crate::record::{Close, Ending, Step, Stop, Story};
use crate::rulebook::{Event, Heading, Playable, RuleName, Scene};
use crate::words::list;

impl<G: Playable> Replayed<G> {
    pub(super) fn tell(&self) -> Story {
        Story {
            header: Arc::clone(&self.header),
            index: self.index,
            steps: self.steps(),
            ending: self.ending(),
        }
    }

    /// The picture of the position that the first `events` lead to.
    pub(super) fn scene(&self, position: &G, events: usize) -> Scene {
        let events = &self.events[..events];
        let mut scene = position.scene(events);
        scene.chooser = position.chooser();
        // A scene may have a place for a seat that these rules leave empty.
        scene.places.truncate(self.header.seats.len());
        let movers = events.iter().rev().filter(|event| event.is_decision()).filter_map(Event::seat);
        for seat in movers.take(scene.places.len()) {
            if !scene.order_of_play.contains(&seat) {
                scene.order_of_play.insert(0, seat);
            }
        }
        scene
    }

    fn steps(&self) -> Vec<Step> {
        let Some((deal, _)) = &self.game else { return Vec::new() };
        let scene = self.scene(&G::start(&self.rules, deal, &mut |_| {}), 0);
        let mut steps =
            vec![Step { heading: None, lines: vec![G::tell_deal(deal)], choice: None, note: None, scene }];
        let mut numbered = 0;
        self.walk(|Moment { place, event, is_move, before, after }| {
            if is_move {
                let heading = before.heading(event).map(|heading| match heading {
                    Heading::Once(title) => title.to_owned(),
                    Heading::Numbered(title) => {
                        numbered += 1;
                        format!("{title} {numbered}")
                    }
                });
                let choice = event.seat().zip(G::choice(event).as_ref().map(ToString::to_string));
                let note = self.note(place).map(str::to_owned);
                let scene = self.scene(after, place + 1);
                steps.push(Step { heading, lines: Vec::new(), choice, note, scene });
            }
            if let Some(step) = steps.last_mut() {
                step.lines.push(before.tell(event));
            }
        });
        steps
    }

    fn stopped(&self, Stop { reason, seat }: &Stop) -> Ending {
        let Some((seat, Settled { scores, .. })) = seat.zip(self.settled()) else {
            let seat = seat.map(|seat| format!(" at {}", seat.word())).unwrap_or_default();
            return Ending::Stopped { text: format!("The record stops{seat}: {reason}"), scores: Vec::new() };
        };
        let deed = match reason.as_str() {
            "quit" => "leaves the game".to_owned(),
            "timeout" => "does not move in time".to_owned(),
            "crash" => "breaks down".to_owned(),
            "illegal_move" => "tries an illegal move".to_owned(),
            other => format!("stops ({other})"),
        };
        let seats = self.header.seats;
        let winners = Vec::from_iter(
            seats.iter().filter(|&&seat| G::outcome(&scores, seats, seat).is_gt()).map(|seat| seat.word()),
        );
        let result = match winners[..] {
            [] => String::new(),
            [winner] => format!(", so {winner} wins"),
            _ => format!(", so {} win", list(winners, "and")),
        };
        Ending::Stopped {
            text: format!("{} {deed} and forfeits{result}", seat.word()),
            scores: seats.iter().copied().zip(scores).collect(),
        }
    }

    fn ending(&self) -> Ending {
        let state = self.game.as_ref().map(|(_, state)| state);
        match &self.close {
            Close::End(end) => Ending::Ended {
                text: state.map(|state| state.tell_end(end)).unwrap_or_default(),
                scores: self.header.seats.iter().copied().zip(end.scores).collect(),
            },
            Close::Stop(stop) => self.stopped(stop),
            Close::Fault(fault) => {
                // With a wrong outcome, such as the kind of a play, the move itself is legal.
                let is_about_a_move = fault.rule.is_about_a_move && fault.rule != RuleName::WRONG_OUTCOME;
                let is_refused_move = fault.attempt.is_some() && is_about_a_move;
                let is_missing_move = fault.rule == RuleName::TRUNCATED;
                let mut legal = Vec::new();
                if let Some(state) = state
                    && (is_refused_move || is_missing_move)
                {
                    state.legal(&mut legal);
                }
                Ending::Fault { fault: fault.clone(), legal: legal.iter().map(ToString::to_string).collect() }
            }
        }
    }
}
