//! A player by its name, such as `search:200`.

use std::fmt;

use crate::error::{Error, Result};
use crate::rulebook::{About, AboutPlayer};
use crate::words::whole_number;

const RANDOM: &str = "random";
pub(crate) const HUMAN: &str = "human";

/// Who takes a seat in some game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spec {
    Random,
    Listed(Named),
    Human,
    /// A program and its arguments.
    Exec(Vec<String>),
}

/// One of the players that a game lists, with the effort that it is to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Named {
    pub about: AboutPlayer,
    /// Its place in the game's list.
    pub place: usize,
    pub effort: Option<u32>,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AboutPlayer { name, revision, .. } = self.about;
        match self.effort {
            Some(effort) => write!(f, "{name}:{effort}@{revision}"),
            None => write!(f, "{name}@{revision}"),
        }
    }
}

impl Spec {
    /// Reads a player of `game`. A revision after `@` must be the one that this version has.
    pub(crate) fn parse(text: &str, game: &About) -> Result<Self> {
        if let Some(command) = text.strip_prefix("exec:") {
            return Self::exec(command);
        }
        let name = text.split('@').next().unwrap_or(text);
        let spec = match name {
            RANDOM => Self::Random,
            HUMAN => Self::Human,
            _ => Self::Listed(find_listed(name, game)?.ok_or_else(|| unknown(text, game))?),
        };
        if name != text && spec.name() != text {
            return Err(Error::is_not(text, format!("in this version, which has {}", spec.name())));
        }
        Ok(spec)
    }

    pub(crate) fn parse_each(texts: &[String], game: &About) -> Result<Vec<Self>> {
        texts.iter().map(|text| Self::parse(text, game)).collect()
    }

    pub(crate) fn exec(command: &str) -> Result<Self> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        words
            .map(Self::Exec)
            .ok_or_else(|| Error::is_not(command, "a command: it is empty, or a quote is not closed"))
    }

    /// The built-in players of a game, without efforts or revisions.
    pub(crate) fn built_in_names(game: &About) -> Vec<&'static str> {
        let listed = (game.players)().into_iter().map(|player| player.name);
        [RANDOM].into_iter().chain(listed).collect()
    }

    /// The same, with `NAME:EFFORT` after each one that takes an effort.
    pub(crate) fn built_in_forms(game: &About) -> Vec<String> {
        let mut forms = vec![RANDOM.to_owned()];
        for player in (game.players)() {
            forms.push(player.name.to_owned());
            forms.extend(player.efforts.map(|_| format!("{}:EFFORT", player.name)));
        }
        forms
    }

    /// The name in a log. A bot gives its own when it starts.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Random => RANDOM.to_owned(),
            Self::Listed(named) => named.to_string(),
            Self::Human => HUMAN.to_owned(),
            Self::Exec(words) => format!("exec:{}", words.join(" ")),
        }
    }

    /// The same player, with no more effort than a server allows to strangers.
    pub(crate) fn with_served_effort(mut self) -> Self {
        if let Self::Listed(Named { about, effort: Some(effort), .. }) = &mut self
            && let Some(efforts) = about.efforts
        {
            *effort = efforts.most_served.min(*effort);
        }
        self
    }

    /// Whether it is a built-in player that searches, and so keeps a core busy.
    pub(crate) fn thinks(&self) -> bool {
        matches!(self, Self::Listed(named) if named.about.efforts.is_some() && named.effort != Some(0))
    }

    /// How many games make a batch that is worth handing to a thread, and short enough to wait for.
    pub(crate) fn games_per_batch(&self) -> u64 {
        match self {
            Self::Random | Self::Listed(_) if !self.thinks() => 64,
            Self::Exec(_) => 4,
            _ => 1,
        }
    }
}

/// The listed player that `NAME` or `NAME:EFFORT` means, if there is one.
fn find_listed(text: &str, game: &About) -> Result<Option<Named>> {
    let name = text.split(':').next().unwrap_or(text);
    let players = (game.players)();
    let Some(place) = players.iter().position(|player| player.name == name) else { return Ok(None) };
    let about = players[place];
    let effort = match (text.split_once(':'), about.efforts) {
        (None, _) => None,
        (Some((_, effort)), Some(efforts)) => {
            let effort = whole_number(effort, efforts.least..=u32::MAX);
            Some(effort.map_err(|error| error.at(format!("the effort of {text}")))?)
        }
        (Some(_), None) => return Ok(None),
    };
    Ok(Some(Named { about, place, effort }))
}

fn unknown(text: &str, game: &About) -> Error {
    let choices = Spec::built_in_forms(game);
    let choices = choices.iter().map(String::as_str).chain([HUMAN, "exec:COMMAND"]);
    Error::unknown(&format!("player of {}", game.name), text, choices)
}
