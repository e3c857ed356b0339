//! Running the tests on every player and pair, and sharing alpha among them.

use std::collections::BTreeMap;

use super::accounts::{Account, Pair};
use super::cases::{self, CLOCKWORK, Case, GIVES_AWAY, LEAST_GAMES, LEAST_TIMED_GAMES, SEES_CARDS};
use super::findings::{PlayFindings, Suspect, TestedPlay};
use super::players::Players;
use super::watch::{LeftOut, Watch};
use crate::analysis::audit::test::{Measurement, Outcome, Question, Test};
use crate::error::Result;
use crate::words::{counted, list};

/// A case, and whom it is about.
type Accusation<'a> = (&'a Account, Option<&'a Account>, Case<'a>);

/// One test of one game, before it is known how much of alpha it has.
struct Family<'a> {
    game: &'a str,
    question: Question,
    is_of_pairs: bool,
    least_games: u64,
    cases: Vec<Accusation<'a>>,
}

impl<'a> Family<'a> {
    fn of_players(game: &'a str, question: Question, least_games: u64, cases: Vec<Accusation<'a>>) -> Self {
        Self { game, question, is_of_pairs: false, least_games, cases }
    }

    fn of_pairs(
        game: &'a str,
        question: Question,
        players: &'a Players,
        case: impl Fn(&'a Account, &'a Account, &'a Pair) -> Case<'a>,
    ) -> Self {
        let mut cases = Vec::new();
        for (numbers, pair) in &players.pairs {
            let [player, other] = numbers.map(|number| &players.accounts[number as usize]);
            cases.push((player, Some(other), case(player, other, pair)));
        }
        Self { game, question, is_of_pairs: true, least_games: LEAST_GAMES, cases }
    }

    fn testable(&self) -> u64 {
        self.cases.iter().filter(|(.., case)| case.games >= self.least_games).count() as u64
    }

    /// Pairs are too many to list.
    fn tested(self, alpha: f64, lists_players: bool) -> TestedPlay {
        let tested = self.testable();
        let Self { game, question, is_of_pairs, least_games, cases } = self;
        let mut least_p_value = None;
        let mut listed = Vec::new();
        for (player, other, Case { games, statistic, evidence, complaint, examples }) in cases {
            let p_value = (-evidence).exp();
            let is_tested = games >= least_games;
            let failed = is_tested && p_value <= alpha / tested as f64;
            least_p_value = least_p_value.into_iter().chain(is_tested.then_some(p_value)).reduce(f64::min);
            if failed || (lists_players && !is_of_pairs) {
                let test = Test::new(question, games, least_games, || {
                    (Measurement { statistic, p_value }, complaint())
                });
                listed.push(Suspect {
                    player: player.name.to_string(),
                    other: other.map(|other| other.name.to_string()),
                    test: Test { failed, ..test },
                    examples: if failed { examples.0.clone() } else { Vec::new() },
                });
            }
        }
        let rank = |suspect: &Suspect| {
            suspect.test.measured.filter(|_| suspect.test.failed).map_or(1.0, |measured| measured.p_value)
        };
        listed.sort_by(|one, other| {
            rank(one)
                .total_cmp(&rank(other))
                .then_with(|| (&one.player, &one.other).cmp(&(&other.player, &other.other)))
        });
        TestedPlay {
            game: game.to_owned(),
            question,
            is_of_pairs,
            tested,
            least_games,
            least_p_value,
            listed,
        }
    }
}

fn families<'a>(game: &'a str, players: &'a Players) -> Vec<Family<'a>> {
    let mut families = Vec::new();
    if let Some(unit) = &players.unit_of_luck {
        let cases = players.accounts.iter().map(|player| (player, None, cases::sees_alone(player, unit)));
        families.push(Family::of_players(game, SEES_CARDS, LEAST_GAMES, cases.collect()));
        let case = |player, other, pair| cases::sees_together(player, other, pair, unit);
        families.push(Family::of_pairs(game, SEES_CARDS, players, case));
    }
    if let Some(unit) = &players.unit_of_cost {
        let case = |player, other, pair| cases::gives_away(player, other, pair, unit);
        families.push(Family::of_pairs(game, GIVES_AWAY, players, case));
    }
    let shows_hardness = cases::shows_hardness(&players.accounts);
    let cases =
        players.accounts.iter().map(|player| (player, None, cases::clockwork(player, shows_hardness)));
    families.push(Family::of_players(game, CLOCKWORK, LEAST_TIMED_GAMES, cases.collect()));
    families
}

impl Watch {
    /// The tests that can run get equal parts of `share_of_alpha`, and each divides its part among its players or pairs.
    pub(crate) fn findings(
        self,
        alpha: f64,
        share_of_alpha: f64,
        lists_players: bool,
    ) -> Result<PlayFindings> {
        let mut games = BTreeMap::new();
        for (game, gathering) in self.games {
            games.insert(game, gathering.finish()?);
        }
        let all = Vec::from_iter(games.iter().flat_map(|(game, players)| families(game, players)));
        let running = all.iter().filter(|family| family.testable() > 0).count();
        let for_each = alpha * share_of_alpha / running.max(1) as f64;
        let tests = Vec::from_iter(all.into_iter().map(|family| family.tested(for_each, lists_players)));
        let mut notes = self.left_out.notes(&games);
        let passes_under_alpha = |test: &TestedPlay| {
            test.outcome() == Outcome::Pass && test.least_p_value.is_some_and(|p_value| p_value <= alpha)
        };
        if tests.iter().any(passes_under_alpha) {
            notes.insert(
                0,
                "Alpha is divided among all the tests, so a p-value under it can pass.".to_owned(),
            );
        }
        let mut nameless = self.left_out.nameless;
        nameless.retain(|game, _| !games.contains_key(game));
        Ok(PlayFindings { alpha, tests, nameless, notes })
    }
}

impl LeftOut {
    fn notes(&self, games: &BTreeMap<String, Players>) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.nameless.is_empty() {
            notes.push(format!(
                "The tests of the play left out {} without names.",
                counted(self.nameless.values().sum(), "record")
            ));
        }
        if self.replays > 0 {
            notes.push(format!(
                "The tests of the play left out {} in which a player met a deal again.",
                counted(self.replays, "hand")
            ));
        }
        if self.of_bots > 0 {
            notes.push(format!(
                "`gives_away` and `clockwork` left out {} that `meta.bots` gives to a bot.",
                counted(self.of_bots, "hand")
            ));
        } else if self.has_declared_bots {
            notes.push(
                "`meta.bots` matched nobody. It takes a list of names, or of seats such as `P1`.".to_owned(),
            );
        }
        if self.coarse > 0 {
            notes.push(format!(
                "In {} the clock goes in steps of a quarter of a second or more, so `clockwork` could not test for even times there.",
                counted(self.coarse, "record")
            ));
        }
        let has_times = |player: &Account| player.times.evenness.games() + player.times.agreement.games() > 0;
        let timeless = games.iter().filter(|(_, players)| !players.accounts.iter().any(has_times));
        let timeless = list(timeless.map(|(game, _)| game), "or");
        if !timeless.is_empty() {
            notes.push(format!(
                "No game of {timeless} has times that tell how long a person thought, so `clockwork` could not run. \
                A time is milliseconds or seconds since 1970, or a date with its zone."
            ));
        }
        notes
    }
}
