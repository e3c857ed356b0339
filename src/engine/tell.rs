//! Turning a judged record into a [`Story`].

use std::sync::Arc;

use super::replayed::{Moment, Replayed};
use crate::record::{Close, Ending, Step, Story};
use crate::rulebook::{Event, Heading, Playable, RuleName};

impl<G: Playable> Replayed<G> {
    pub(super) fn tell(&self) -> Story {
        Story {
            header: Arc::clone(&self.header),
            index: self.index,
            steps: self.steps(),
            ending: self.ending(),
        }
    }

    fn steps(&self) -> Vec<Step> {
        let Some((deal, _)) = &self.game else { return Vec::new() };
        let scene = G::start(&self.rules, deal, &mut |_| {}).scene(&[]);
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
                let scene = after.scene(&self.events[..=place]);
                steps.push(Step { heading, lines: Vec::new(), choice, note, scene });
            }
            if let Some(step) = steps.last_mut() {
                step.lines.push(before.tell(event));
            }
        });
        // A scene may have a place for a seat that these rules leave empty.
        for step in &mut steps {
            step.scene.places.truncate(self.header.seats.len());
        }
        steps
    }

    fn ending(&self) -> Ending {
        let state = self.game.as_ref().map(|(_, state)| state);
        match &self.close {
            Close::End(end) => Ending::Ended {
                text: state.map(|state| state.tell_end(end)).unwrap_or_default(),
                scores: self.header.seats.iter().copied().zip(end.scores).collect(),
            },
            Close::Stop(stop) => {
                let seat = stop.seat.map(|seat| format!(" at {}", seat.word())).unwrap_or_default();
                Ending::Stopped { text: format!("The record stops{seat}: {}", stop.reason) }
            }
            Close::Fault(fault) => {
                let is_refused_move = fault.attempt.is_some() && fault.rule.is_about_a_move;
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
