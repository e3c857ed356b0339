//! A player by its name, such as `search:200`.

use super::built_in::Search;
use crate::error::{Error, Result};
use crate::words::whole_number;

/// Raise a revision whenever a change makes that player choose differently.
const GREEDY_REVISION: u32 = 1;
const SEARCH_REVISION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spec {
    Random,
    Greedy,
    Search(Search),
    Human,
    /// A program and its arguments.
    Exec(Vec<String>),
}

impl Spec {
    /// The name in a log. A bot gives its own when it starts.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Random => "random".to_owned(),
            Self::Greedy => format!("greedy@{GREEDY_REVISION}"),
            Self::Search(Search { effort: None }) => format!("search@{SEARCH_REVISION}"),
            Self::Search(Search { effort: Some(effort) }) => format!("search:{effort}@{SEARCH_REVISION}"),
            Self::Human => "human".to_owned(),
            Self::Exec(words) => format!("exec:{}", words.join(" ")),
        }
    }

    /// The same player, but a `search` of at most this effort.
    pub(crate) fn with_effort_up_to(self, most: u32) -> Self {
        match self {
            Self::Search(Search { effort: Some(effort) }) => {
                Self::Search(Search::with_effort(effort.min(most)))
            }
            other => other,
        }
    }

    /// How many games make a batch that is worth handing to a thread, and short enough to wait for.
    pub(crate) fn games_per_batch(&self) -> u64 {
        match self {
            Self::Random | Self::Greedy => 64,
            Self::Exec(_) => 4,
            Self::Search(_) | Self::Human => 1,
        }
    }
}

impl std::str::FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(command) = text.strip_prefix("exec:") {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            return words
                .map(Self::Exec)
                .ok_or_else(|| Error::is_not(command, "a command: it is empty, or a quote is not closed"));
        }
        let name = text.split('@').next().unwrap_or(text);
        let spec = match (name, name.strip_prefix("search:")) {
            ("random", _) => Self::Random,
            ("greedy", _) => Self::Greedy,
            ("search", _) => Self::Search(Search::default()),
            ("human", _) => Self::Human,
            (_, Some(effort)) => Self::Search(Search::with_effort(whole_number(effort, 1..=u32::MAX)?)),
            _ => {
                return Err(Error::unknown(
                    "player",
                    text,
                    ["random", "greedy", "search", "search:EFFORT", "human", "exec:COMMAND"],
                ));
            }
        };
        if name != text && spec.name() != text {
            return Err(Error::is_not(text, format!("in this version, which has {}", spec.name())));
        }
        Ok(spec)
    }
}
