//! The rules that a record can break.

use crate::error::{Error, ErrorKind};
use crate::words::counted;

/// A rule that can be broken. The referee has those here, and each game declares its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleName {
    /// As in `verify --csv`.
    pub name: &'static str,
    /// Whether a list of the legal moves helps to explain it.
    pub is_about_a_move: bool,
}

impl RuleName {
    pub(crate) const UNEXPECTED_EVENT: Self = Self::new("unexpected_event");
    pub(crate) const WRONG_HAND_SIZE: Self = Self::new("wrong_hand_size");
    pub(crate) const DUPLICATE_CARD: Self = Self::new("duplicate_card");
    pub(crate) const SEED_MISMATCH: Self = Self::new("seed_mismatch");
    pub(crate) const OUT_OF_TURN: Self = Self::new("out_of_turn");
    pub(crate) const WRONG_OUTCOME: Self = Self::new("wrong_outcome");
    /// A move that is entered and cannot be read. No record has this fault.
    pub(crate) const UNREADABLE: Self = Self::new("unreadable");
    pub(crate) const TRUNCATED: Self = Self::new("truncated");

    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, is_about_a_move: true }
    }
}

impl std::fmt::Display for RuleName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name)
    }
}

/// Something that could be read, and that the rules have then accepted or refused.
pub(crate) type Checked<T> = Result<T, Violation>;

/// A broken rule, and a sentence on how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Violation {
    pub rule: RuleName,
    pub message: String,
}

impl Violation {
    #[cold]
    pub(crate) fn new(rule: RuleName, message: impl Into<String>) -> Self {
        Self { rule, message: message.into() }
    }

    pub(crate) fn into_error(self) -> Error {
        Error::new(self.message).of_kind(ErrorKind::BrokenRule)
    }

    /// Refuses a place of a deal that has `found` cards where `due` belong.
    pub(crate) fn unless_sized(place: &str, found: usize, due: usize) -> Result<(), Self> {
        if found == due {
            return Ok(());
        }
        let cards = counted(found as u64, "card");
        Err(Self::new(RuleName::WRONG_HAND_SIZE, format!("{place} is dealt {cards}, not {due}")))
    }
}

/// A move that the rules refuse. It prints as a sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove(pub(crate) Violation);

impl IllegalMove {
    /// A game's own refusal. `rule` is a name for `verify --csv`, such as `must_follow_suit`.
    pub fn new(rule: &'static str, message: impl Into<String>) -> Self {
        Self(Violation::new(RuleName::new(rule), message))
    }

    /// The broken rule's name in `verify --csv`, also if it is [`Rule::Other`](crate::Rule::Other).
    pub fn rule_name(&self) -> &'static str {
        self.0.rule.name
    }
}

impl std::fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for IllegalMove {}
