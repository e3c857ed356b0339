//! A record as sentences and scenes, ready for any renderer.

use std::sync::Arc;

use super::header::Header;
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
    Stopped {
        text: String,
    },
    /// `legal` is empty if no decision was due.
    Fault {
        fault: Fault,
        legal: Vec<String>,
    },
}
