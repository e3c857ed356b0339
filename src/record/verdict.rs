//! What the referee makes of a record.

use crate::rulebook::{End, RuleName};
use crate::seat::Seat;
use crate::words::named_enum;

named_enum! {
    /// The referee's judgement of a record. It prints and parses as its name in `verify --csv`.
    #[non_exhaustive]
    pub enum Verdict as "verdict" {
        /// Every event is right, through the end.
        Legal = "legal",
        /// Every event is right, up to a `stop`.
        Partial = "partial",
        /// A rule is broken.
        Illegal = "illegal",
        /// It is not a record: not JSON, or a field is missing or has no value of its type.
        Unreadable = "unreadable",
    }
}

/// A record's deliberate early end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub reason: String,
    pub seat: Option<Seat>,
}

/// The first broken rule of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub rule: RuleName,
    /// A place in `events`, or in `moves`, where the deal is -1.
    pub event: i64,
    pub message: String,
    /// The refused move in the move notation, if it was one.
    pub attempt: Option<String>,
}

/// How a readable record closes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Close {
    End(End),
    Stop(Stop),
    Fault(Fault),
}

impl Close {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::End(_) => Verdict::Legal,
            Self::Stop(_) => Verdict::Partial,
            Self::Fault(_) => Verdict::Illegal,
        }
    }

    pub(crate) fn end(&self) -> Option<End> {
        if let Self::End(end) = self { Some(*end) } else { None }
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Self::Fault(fault) = self { Some(fault) } else { None }
    }
}
