//! Naming the flag that an error is about. The layers below know only the parts of a request.

use crate::error::{Error, Part};

pub(super) fn with_flag(error: Error) -> Error {
    match error.part() {
        None => error,
        Some(Part::Preset) => error.at("--rules"),
        Some(Part::Switch) => error.at("--rule"),
        Some(Part::Condition) => error.at("--where"),
        Some(Part::ConditionOnHand) => error.with_advice("--hand fixes a hand"),
        Some(Part::Hand) => error.at("--hand"),
        Some(Part::Board) => error.at("--board"),
        Some(Part::Trumps) => error.at("--trumps"),
        Some(Part::Turn) => error.at("--turn"),
        Some(Part::PlayToBeat) => error.at("--beat"),
        Some(Part::Moves) => error.with_advice("--plays and --beat do not apply"),
        Some(Part::Event) => error.at("--at"),
    }
}
