//! The one error type: a sentence that names the place and the cause.

use std::fmt::{self, Display};
use std::io;

/// Something that could not be read, written or done. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(
    // In a box, a `Result` of a card or of nothing stays in registers.
    Box<Failure>,
);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Failure {
    message: String,
    kind: ErrorKind,
    /// What the system said, where it refused something.
    io_kind: Option<io::ErrorKind>,
    part: Option<Part>,
    /// A line of the text that is wrong, and the character of it that is, from 0.
    pointer: Option<(String, usize)>,
}

/// The part of a request that an error is about. The command line puts its flag in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Preset,
    Switch,
    Condition,
    /// A condition that names a whole hand, which no search would find.
    ConditionOnHand,
    Hand,
    Board,
    Trumps,
    Turn,
    PlayToBeat,
    /// The wish for a list of the moves that a hand has.
    Moves,
    Event,
}

/// What sort of thing went wrong, for code that must not depend on an error's wording.
///
/// ```
/// use kibitzer::{ErrorKind, Seat};
///
/// assert_eq!("Q".parse::<Seat>().unwrap_err().kind(), ErrorKind::UnknownName);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be opened, read or written.
    Io,
    /// The reader of standard output went away.
    ClosedOutput,
    /// Text that is in none of the formats of a record.
    StrayText,
    /// A game, switch, seat or other name that is none of the known ones.
    UnknownName,
    /// Text that is not the card, move, number or other value that was expected.
    InvalidValue,
    /// A deal or a move that the rules refuse.
    BrokenRule,
    /// Anything else. A later release may give some of these a kind of their own.
    Other,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    #[cold]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Failure {
            message: message.into(),
            kind: ErrorKind::Other,
            io_kind: None,
            part: None,
            pointer: None,
        }))
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Text that is not what was expected, for a move's `FromStr`. It reads "`x` is not a card", if "a card" is expected.
    pub fn invalid_value(text: &str, expected: &str) -> Self {
        Self::is_not(text, expected)
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    #[cfg(feature = "python")]
    pub(crate) fn io_kind(&self) -> io::ErrorKind {
        self.0.io_kind.unwrap_or(io::ErrorKind::Other)
    }

    pub(crate) fn in_part(mut self, part: Part) -> Self {
        self.0.part = Some(part);
        self
    }

    pub(crate) fn part(&self) -> Option<Part> {
        self.0.part
    }

    pub(crate) fn pointing_into(mut self, line: &str, character: usize) -> Self {
        self.0.pointer = Some((line.to_owned(), character));
        self
    }

    pub(crate) fn pointer(&self) -> Option<&(String, usize)> {
        self.0.pointer.as_ref()
    }

    /// Puts advice after the cause.
    #[cold]
    pub(crate) fn with_advice(mut self, advice: impl Display) -> Self {
        self.0.message = format!("{self}; {advice}");
        self
    }

    /// Puts a place in front of the cause.
    #[cold]
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.0.message = format!("{place}: {self}");
        self
    }

    /// A name that is none of `choices`, with the nearest one if it looks like a slip.
    #[cold]
    pub(crate) fn unknown<'a>(what: &str, name: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<&str> = choices.into_iter().collect();
        Self::unknown_with_hint(what, name, nearest(name, choices.iter().copied()), &choices)
    }

    #[cold]
    pub(crate) fn unknown_with_hint(what: &str, name: &str, hint: Option<&str>, choices: &[&str]) -> Self {
        let hint = hint.map(|choice| format!(" (did you mean `{choice}`?)")).unwrap_or_default();
        let known = match choices {
            [] => "there are none".to_owned(),
            _ => format!("expected one of {}", choices.join(", ")),
        };
        Self::new(format!("unknown {what} `{}`{hint}; {known}", excerpt(name)))
            .of_kind(ErrorKind::UnknownName)
    }

    /// Text that is not what was expected, such as "a card".
    #[cold]
    pub(crate) fn is_not(text: &str, expected: impl Display) -> Self {
        Self::new(format!("`{}` is not {expected}", excerpt(text))).of_kind(ErrorKind::InvalidValue)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or_default();
        Self(Box::new(Failure {
            message: cause.to_owned(),
            kind: ErrorKind::Io,
            io_kind: Some(error.kind()),
            part: None,
            pointer: None,
        }))
    }
}

/// The choice that a name looks like a slip for.
pub(crate) fn nearest<'a>(name: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(name).to_lowercase();
    let distance = |choice: &str| strsim::damerau_levenshtein(&typed, &choice.to_lowercase());
    choices.min_by_key(|choice| distance(choice)).filter(|choice| choice.len() > 3 && distance(choice) <= 2)
}

/// The start of a text that came from outside, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Returns an [`Error`] made from a format string.
macro_rules! fail {
    ($($format:tt)*) => { return Err($crate::error::Error::new(format!($($format)*))) };
}
pub(crate) use fail;
