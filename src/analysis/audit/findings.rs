//! What an audit found.

use super::layout_counts::LayoutCounts;
use super::player_tests::TestedTrait;
use super::repeats::{REPEATS, has_boards};
use super::test::{Conclusion, Outcome, Test};
use crate::words::{counted, list};

const CAVEAT_OF_A_FAILURE: &str = "This is a failure of the log, and maybe not of the dealer. \
    A fair one can fail if deals were selected or sorted (unplayed deals dropped, wins only), \
    or if the play decided how a hand is logged, such as under which seat.";
const CAVEAT_OF_A_PASS: &str = "That does not show that the deals were unpredictable, \
    that no player (as opposed to a seat) was favoured, or that a few were not rigged.";
const CAVEAT_OF_A_PASS_BY_PLAYER: &str =
    "That does not show that the deals were unpredictable, or that a few were not rigged.";
const CAVEAT_OF_REPEATS: &str = "That says nothing against the shuffle if they were played again on purpose, or logged twice. \
    If not, the dealer repeats itself.";
const CAVEAT_OF_TOO_FEW: &str = "That is no evidence for the dealer. Audit a longer log.";
const CAVEAT_OF_NO_AUDIT: &str = "That is no evidence for the dealer.";

/// What an audit found.
pub(crate) struct Findings {
    pub alpha: f64,
    /// The p-value at or below which a test of the whole log fails.
    pub threshold: f64,
    pub groups: Vec<TestedLayout>,
    pub players: Vec<TestedTrait>,
    /// Whether `players` lists everyone, and not only those who fail.
    pub lists_players: bool,
    pub unaudited: Vec<Unaudited>,
    /// Sentences on what the tests left out or allowed for, to stand beside the conclusion.
    pub notes: Vec<String>,
    pub warning: Option<String>,
}

/// The deals of one layout, and their tests.
pub(crate) struct TestedLayout {
    pub counts: LayoutCounts,
    pub tests: Vec<Test>,
}

/// The sound deals of a game that has no audit.
pub(crate) struct Unaudited {
    pub game: &'static str,
    pub deals: u64,
}

impl Findings {
    fn tests_of_log(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    fn failures(&self) -> impl Iterator<Item = &Test> {
        let of_players =
            self.players.iter().flat_map(|tested| &tested.listed).map(|of_player| &of_player.test);
        self.tests_of_log().chain(of_players).filter(|test| test.failed)
    }

    fn conclusion_of_repeats(&self) -> Conclusion {
        let mut failing = self.groups.iter().filter(|group| group.tests.iter().any(|test| test.failed));
        let deals = if failing.all(|group| has_boards(group.counts.layout)) { "boards" } else { "deals" };
        let sentence = format!(
            "Some {deals} came twice, and are not marked as replays. No other test failed at alpha {}.",
            self.alpha
        );
        Conclusion { outcome: Outcome::Fail, sentence, caveat: CAVEAT_OF_REPEATS }
    }

    pub(crate) fn has_failure(&self) -> bool {
        self.failures().next().is_some()
    }

    /// A log with deals that could not be tested never passes.
    pub(crate) fn conclusion(&self) -> Conclusion {
        if self.unaudited.is_empty() {
            return self.conclusion_of_the_tests();
        }
        let games = list(self.unaudited.iter().map(|unaudited| unaudited.game), "or");
        let deals = counted(self.unaudited.iter().map(|unaudited| unaudited.deals).sum(), "deal");
        let mut sentence = format!("There is no audit for {games}, so {deals} went untested.");
        if self.has_failure() {
            let failure = self.conclusion_of_the_tests();
            return Conclusion { sentence: format!("{} {sentence}", failure.sentence), ..failure };
        }
        if !self.groups.is_empty() {
            sentence += " No test of the other deals failed.";
        }
        Conclusion { outcome: Outcome::NoAudit, sentence, caveat: CAVEAT_OF_NO_AUDIT }
    }

    fn conclusion_of_the_tests(&self) -> Conclusion {
        let alpha = self.alpha;
        let of_players: u64 = self.players.iter().map(|tested| tested.tested).sum();
        let of_log = self.tests_of_log().filter(|test| test.measured.is_some()).count() as u64;
        let run = counted(of_log + of_players, "test");
        let failed = self.failures().count();
        // A player with too few deals withholds no verdict, since every log has some.
        let not_run = self.tests_of_log().count() as u64 - of_log;
        let has_tested_players = of_players > 0;
        if failed > 0 && self.failures().all(|test| test.question.name == REPEATS.name) {
            self.conclusion_of_repeats()
        } else if failed > 0 {
            let sentence =
                format!("These deals do not look fair: {failed} of {run} failed at alpha {alpha}.");
            Conclusion { outcome: Outcome::Fail, sentence, caveat: CAVEAT_OF_A_FAILURE }
        } else if self.groups.is_empty() {
            let sentence = "There is no deal to judge: none is sound, or none was selected.".to_owned();
            Conclusion { outcome: Outcome::TooFew, sentence, caveat: CAVEAT_OF_TOO_FEW }
        } else if not_run > 0 {
            let tests = counted(not_run, "test");
            let sentence =
                format!("There are too few deals to judge: {tests} could not run, and no other failed.");
            Conclusion { outcome: Outcome::TooFew, sentence, caveat: CAVEAT_OF_TOO_FEW }
        } else if self.lists_players && !has_tested_players {
            let sentence = "No player could be tested: that takes names, hands, and ten deals for one player. No other test failed.".to_owned();
            Conclusion { outcome: Outcome::TooFew, sentence, caveat: CAVEAT_OF_NO_AUDIT }
        } else {
            let sentence = format!("No sign of an unfair dealer: all {run} passed at alpha {alpha}.");
            let caveat = if has_tested_players { CAVEAT_OF_A_PASS_BY_PLAYER } else { CAVEAT_OF_A_PASS };
            Conclusion { outcome: Outcome::Pass, sentence, caveat }
        }
    }
}
