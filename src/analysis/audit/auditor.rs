//! Gathering the deals of a log, and running the tests on them.

use std::collections::BTreeMap;

use super::audited_deal::AuditedDeal;
use super::findings::{Findings, TestedLayout, Unaudited};
use super::layout_counts::LayoutCounts;
use super::player_counts::PlayerCounts;
use super::repeats::{Repeats, has_boards};
use super::seen_deals::SeenDeals;
use super::unshuffled::Unshuffled;
use crate::rulebook::Dealt;
use crate::words::{counted, grouped, list};

const NOTE_ON_BIDDING: &str = "The hands of 20 cards are stronger than chance, and the tests allow for a bidding that chose them. \
    If there was none, the dealer favours the landlord.";

/// The test `unshuffled` is listed only if it fails, which it does at this share of alpha.
const SHARE_OF_UNSHUFFLED: f64 = 0.01;

/// An audit in progress. It takes deals in the order of the input.
pub(crate) struct Audit {
    groups: Vec<LayoutCounts>,
    /// One for each group.
    unshuffled: Vec<Unshuffled>,
    seen: SeenDeals,
    repeats: Repeats,
    players: PlayerCounts,
    /// The number of deals of each game that has no audit.
    unaudited: BTreeMap<&'static str, u64>,
    /// The records without a sound and whole deal.
    lacking: u64,
    /// The other records that name no player.
    nameless: u64,
}

impl Audit {
    /// The players are tested either way. Unless all are to be listed, the findings have only those who fail.
    pub(crate) fn new(lists_players: bool) -> Self {
        Self {
            groups: Vec::new(),
            unshuffled: Vec::new(),
            seen: SeenDeals::new(),
            repeats: Repeats::default(),
            players: PlayerCounts::new(lists_players),
            unaudited: BTreeMap::new(),
            lacking: 0,
            nameless: 0,
        }
    }

    pub(crate) fn add(&mut self, deal: AuditedDeal) {
        match deal {
            AuditedDeal::Testable { dealt, fingerprint, marks, origin, hands, names_players } => {
                let group = self.group_of(&dealt);
                let is_new = self.seen.insert(fingerprint);
                self.unshuffled[group].add(&dealt, is_new, &origin);
                if is_new {
                    self.groups[group].add(&dealt);
                }
                self.repeats.add(group as u8, fingerprint, marks, &origin);
                for hand in hands {
                    self.players.add(dealt.layout.game, hand);
                }
                self.nameless += u64::from(!names_players);
            }
            AuditedDeal::Untestable { game } => *self.unaudited.entry(game).or_default() += 1,
            AuditedDeal::Lacking => self.lacking += 1,
        }
    }

    /// The place of the group with this deal's layout. The first such deal starts it.
    fn group_of(&mut self, dealt: &Dealt) -> usize {
        if let Some(place) = self.groups.iter().position(|group| std::ptr::eq(group.layout, dealt.layout)) {
            return place;
        }
        self.groups.push(LayoutCounts::new(dealt));
        self.unshuffled.push(Unshuffled::new(dealt.layout));
        self.groups.len() - 1
    }

    /// A fair dealer fails any test at all with a chance of this share of `whole_alpha`.
    pub(crate) fn findings(&self, whole_alpha: f64, share_of_alpha: f64) -> Findings {
        let alpha = whole_alpha * share_of_alpha;
        let mut groups = Vec::new();
        for (place, counts) in self.groups.iter().enumerate() {
            let mut tests = counts.tests();
            tests.push(self.repeats.test(place as u8, counts.layout.coincidence, has_boards(counts.layout)));
            groups.push(TestedLayout { counts: counts.clone(), tests });
        }

        let of_log =
            groups.iter().flat_map(|group| &group.tests).filter(|test| test.measured.is_some()).count();
        let (threshold, player_threshold) = thresholds(alpha, of_log as u64, self.players.tests_to_run());
        for test in groups.iter_mut().flat_map(|group| &mut group.tests) {
            test.failed = test.measured.is_some_and(|measured| measured.p_value <= threshold);
        }
        for (group, unshuffled) in groups.iter_mut().zip(&self.unshuffled) {
            let threshold = alpha * SHARE_OF_UNSHUFFLED / self.groups.len() as f64;
            group.tests.extend(unshuffled.failure(group.counts.deals, threshold));
        }
        groups.sort_by_key(|group| (group.counts.layout.game, group.counts.layout.variant));
        Findings {
            alpha: whole_alpha,
            threshold,
            groups,
            players: self.players.tests(player_threshold, self.shows_bidding()),
            lists_players: self.players.lists_all,
            unaudited: self.unaudited.iter().map(|(&game, &deals)| Unaudited { game, deals }).collect(),
            notes: self.notes(),
            warning: self.repeats.warning(),
        }
    }

    fn shows_bidding(&self) -> bool {
        self.groups.iter().any(LayoutCounts::shows_bidding)
    }

    /// Sentences on what the tests left out or allowed for.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.lacking > 0 {
            notes.push(format!(
                "The audit left out {} without a sound and whole deal.",
                counted(self.lacking, "record")
            ));
        }
        let mut by_player = self.players.left_out();
        if self.nameless > 0 && !self.players.games.is_empty() {
            by_player.push(format!("{} without names", counted(self.nameless, "record")));
        }
        if !by_player.is_empty() {
            notes.push(format!("The tests by player left out {}.", list(by_player, "and")));
        }
        if let Some(sample) = self.repeats.sample() {
            notes.push(format!("The test `repeats` followed a sample of {} deals.", grouped(sample)));
        }
        if self.shows_bidding() {
            notes.push(NOTE_ON_BIDDING.to_owned());
        }
        notes
    }
}

/// The p-values at which a test of the whole log fails, and one of a player.
///
/// All tests have an equal share of alpha, but the players together get half at most. Else many names would blunt the other tests.
fn thresholds(alpha: f64, of_log: u64, of_players: u64) -> (f64, f64) {
    if of_players <= of_log {
        let share = alpha / (of_log + of_players).max(1) as f64;
        return (share, share);
    }
    (alpha / 2.0 / of_log.max(1) as f64, alpha / 2.0 / of_players as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Outcome;

    #[test]
    fn deals_of_a_game_without_an_audit_do_not_pass() {
        let mut audit = Audit::new(false);
        for game in ["snap", "rummy", "snap"] {
            audit.add(AuditedDeal::Untestable { game });
        }
        let conclusion = audit.findings(0.001, 1.0).conclusion();
        assert_eq!(conclusion.outcome, Outcome::NoAudit);
        assert_eq!(conclusion.sentence, "There is no audit for rummy or snap, so 3 deals went untested.");
    }
}
