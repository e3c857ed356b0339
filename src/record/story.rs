//! A record as sentences and scenes, ready for any renderer.

use std::sync::Arc;

use super::header::Header;
use super::rule::Rule;
use super::verdict::Fault;
use crate::rulebook::Scene;
use crate::seat::Seat;

/// A game from its deal to its end, its stop or its fault.
#[derive(Clone, Debug)]
pub(crate) struct Story {
    pub header: Arc<Header>,
    pub index: Option<u64>,
    /// The deal, then each decision. There are none if the deal is unsound.
    pub steps: Vec<Step>,
    pub ending: Ending,
}

impl Story {
    /// The story without anything that `seat` may not know while the game goes on.
    pub(crate) fn seen_by(mut self, seat: Seat) -> Self {
        self.header =
            Arc::new(Header { seed: None, dealing: false, meta: None, ..Header::clone(&self.header) });
        self.index = None;
        for step in &mut self.steps {
            step.scene.hide_from(seat);
            // A bot's note can give its cards away.
            step.note.take_if(|_| step.choice.as_ref().is_none_or(|&(mover, _)| mover != seat));
        }
        self
    }

    /// Whether `viewer` may read what a fault says about the hand of the seat that was to act, or about the deal.
    pub(crate) fn shows_fault_to(&self, viewer: Option<Seat>) -> bool {
        let Some(scene) = self.steps.last().map(|step| &step.scene) else { return viewer.is_none() };
        let mut movers = scene.places.iter().filter(|place| Some(place.seat) == scene.to_act);
        movers.all(|place| place.shown_to(viewer) || place.hand.is_empty() || Some(place.seat) == viewer)
    }

    /// A fault's message for those to whom [it is not shown](Self::shows_fault_to).
    pub(crate) fn discreet_message(&self, fault: &Fault) -> String {
        let mover = self.steps.last().and_then(|step| step.scene.to_act);
        // A game of another crate may say anything about a hand.
        let tells_of_hand =
            matches!(Rule::named(fault.rule), Rule::CardNotHeld | Rule::MustFollowSuit | Rule::Other);
        match (mover, fault.attempt.as_ref().filter(|_| tells_of_hand)) {
            (Some(_), None) => fault.message.clone(),
            (Some(_), Some(attempt)) => {
                format!("the move {attempt} breaks a rule; saying how would show a hidden hand")
            }
            (None, _) => "the deal breaks a rule; saying how would show hidden cards".to_owned(),
        }
    }
}

/// The deal or a decision, with the outcomes that follow from it.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The part of the game that it opens, such as "Trick 3".
    pub heading: Option<String>,
    /// A sentence for each event, without full stops.
    pub lines: Vec<String>,
    /// Whose decision it is, and its notation.
    pub choice: Option<(Seat, String)>,
    pub note: Option<String>,
    /// The position afterwards.
    pub scene: Scene,
}

/// How a story closes.
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Ended {
        text: String,
        scores: Vec<(Seat, i64)>,
    },
    /// There are `scores` only after a forfeit.
    Stopped {
        text: String,
        scores: Vec<(Seat, i64)>,
    },
    /// `legal` is empty if no decision was due.
    Fault {
        fault: Fault,
        legal: Vec<String>,
    },
}
