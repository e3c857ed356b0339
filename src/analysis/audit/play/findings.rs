//! What the audit of the play found.

use std::collections::BTreeMap;

use super::accounts::Example;
use crate::analysis::audit::test::{Conclusion, Outcome, Question, Test};
use crate::words::counted;

const CAVEAT_OF_A_FAILURE: &str = "That is a reason to look at those games, and no proof.";
const CAVEAT_OF_A_PASS: &str = "That does not clear anyone who cheats seldom, or has played few games.";
const CAVEAT_OF_TOO_FEW: &str = "That is no evidence for the players.";

/// One test of a player, or of a player's games with another.
pub(crate) struct Suspect {
    pub player: String,
    pub other: Option<String>,
    pub test: Test,
    /// There are some only if it failed.
    pub examples: Vec<Example>,
}

/// One test, for all the players or all the pairs of a game.
pub(crate) struct TestedPlay {
    pub game: String,
    pub question: Question,
    pub is_of_pairs: bool,
    /// How many had enough games, and how many that takes.
    pub tested: u64,
    pub least_games: u64,
    pub least_p_value: Option<f64>,
    /// Those that failed, from the least likely on. If all players are to be listed, the others follow by name.
    pub listed: Vec<Suspect>,
}

impl TestedPlay {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &Suspect> {
        self.listed.iter().filter(|suspect| suspect.test.failed)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.failures().next() {
            Some(_) => Outcome::Fail,
            None if self.tested == 0 => Outcome::TooFew,
            None => Outcome::Pass,
        }
    }

    /// Such as "12 pairs".
    pub(crate) fn whom(&self) -> String {
        counted(self.tested, if self.is_of_pairs { "pair" } else { "player" })
    }

    /// Why nobody was tested.
    pub(crate) fn lack(&self) -> String {
        let games = match (self.is_of_pairs, self.question.name) {
            (true, _) => "games together, and as many apart",
            (false, "clockwork") => "games with times, of a player who is no bot",
            (false, _) => "games of one player",
        };
        format!("It needs {} {games}.", self.least_games)
    }
}

pub(crate) struct PlayFindings {
    /// That of the whole audit.
    pub alpha: f64,
    pub tests: Vec<TestedPlay>,
    /// The games of which no record has names, and how many records each has.
    pub nameless: BTreeMap<String, u64>,
    /// Sentences on what could not be tested.
    pub notes: Vec<String>,
}

impl PlayFindings {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &Suspect> {
        self.tests.iter().flat_map(TestedPlay::failures)
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        let alpha = self.alpha;
        let run = self.tests.iter().map(|tested| tested.tested).sum();
        let tests = counted(run, "test");
        match self.failures().count() {
            0 if run == 0 => Conclusion {
                outcome: Outcome::TooFew,
                sentence: "The play could not be tested: that takes names, and enough games of one player."
                    .to_owned(),
                caveat: CAVEAT_OF_TOO_FEW,
            },
            0 => Conclusion {
                outcome: Outcome::Pass,
                sentence: format!("No sign of cheating: all {tests} of the play passed at alpha {alpha}."),
                caveat: CAVEAT_OF_A_PASS,
            },
            failed => Conclusion {
                outcome: Outcome::Fail,
                sentence: format!(
                    "Some play does not look honest: {failed} of {tests} failed at alpha {alpha}."
                ),
                caveat: CAVEAT_OF_A_FAILURE,
            },
        }
    }
}
