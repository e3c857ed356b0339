//! Which seeded run some games belong to.

use serde::{Deserialize, Serialize};

use crate::error::{Result, fail};
use crate::record::Header;

/// All that decides the game at an index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    pub game: String,
    pub rules: String,
    /// As text, since many readers of JSON round large numbers.
    pub seed: String,
    pub players: Vec<String>,
    /// The SHA-256 of `--deals`, or [`Run::PIPED`].
    pub deals: Option<String>,
}

impl Run {
    /// Stands for deals that can be read only once.
    pub(crate) const PIPED: &str = "piped";

    pub(crate) fn new(header: &Header, deals: Option<String>) -> Self {
        Self {
            game: header.game.name.to_owned(),
            rules: header.rules_label.to_string(),
            seed: header.seed.map(|seed| seed.to_string()).unwrap_or_default(),
            players: header.players.clone(),
            deals,
        }
    }

    /// Refuses a run that was found in a file, unless it is this one.
    pub(crate) fn admit(&self, found: &Self) -> Result<()> {
        let comparisons = [
            ("its game is", &*found.game, &*self.game),
            ("its rules are", &found.rules, &self.rules),
            ("its seed is", &found.seed, &self.seed),
            ("its players are", &found.players.join(", "), &self.players.join(", ")),
            ("its deals are from", found.source_of_deals(), self.source_of_deals()),
        ];
        for (subject, found, wanted) in comparisons {
            if found != wanted {
                fail!("it is of another run: {subject} `{found}`, not `{wanted}`");
            }
        }
        if found.deals != self.deals {
            fail!("it is of another run: its deals are from another file");
        }
        Ok(())
    }

    fn source_of_deals(&self) -> &'static str {
        if self.deals.is_some() { "a file" } else { "the seed" }
    }
}
