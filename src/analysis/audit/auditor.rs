//! Gathering the deals of a log, and running the tests on them.

use std::collections::BTreeMap;

use super::audited_deal::AuditedDeal;
use super::findings::{Findings, TestedLayout, Unaudited};
use super::layout_counts::LayoutCounts;
use super::players::{DealtHand, PlayerCounts};
use super::repeats::{Repeats, has_boards};
use super::seen_deals::SeenDeals;
use crate::rulebook::Dealt;

/// An audit in progress. It takes deals in the order of the input.
pub(crate) struct Audit {
    groups: Vec<LayoutCounts>,
    seen: SeenDeals,
    repeats: Repeats,
    /// There are none unless the audit is by player.
    players: Option<PlayerCounts>,
    /// The number of deals of each game that has no audit.
    unaudited: BTreeMap<&'static str, u64>,
}

impl Audit {
    pub(crate) fn new() -> Self {
        Self {
            groups: Vec::new(),
            seen: SeenDeals::new(),
            repeats: Repeats::default(),
            players: None,
            unaudited: BTreeMap::new(),
        }
    }

    pub(crate) fn by_player() -> Self {
        Self { players: Some(PlayerCounts::new()), ..Self::new() }
    }

    pub(crate) fn add_hand(&mut self, hand: DealtHand) {
        if let Some(players) = &mut self.players {
            players.add(hand);
        }
    }

    pub(crate) fn add(&mut self, deal: &AuditedDeal) {
        match deal {
            AuditedDeal::Testable { dealt, fingerprint, marks, origin } => {
                let group = self.group_of(dealt);
                if self.seen.insert(*fingerprint) {
                    self.groups[group].add(dealt);
                }
                self.repeats.add(group as u8, *fingerprint, *marks, origin);
            }
            AuditedDeal::Untestable { game } => *self.unaudited.entry(game).or_default() += 1,
        }
    }

    /// The place of the group with this deal's layout. The first such deal starts it.
    fn group_of(&mut self, dealt: &Dealt) -> usize {
        if let Some(place) = self.groups.iter().position(|group| std::ptr::eq(group.layout, dealt.layout)) {
            return place;
        }
        self.groups.push(LayoutCounts::new(dealt));
        self.groups.len() - 1
    }

    /// `alpha` is the chance that a fair dealer fails any test at all.
    pub(crate) fn findings(&self, alpha: f64) -> Findings {
        let mut groups = Vec::new();
        for (place, counts) in self.groups.iter().enumerate() {
            let mut tests = counts.tests();
            tests.push(self.repeats.test(place as u8, counts.layout.coincidence, has_boards(counts.layout)));
            groups.push(TestedLayout { counts: counts.clone(), tests });
        }
        groups.sort_by_key(|group| (group.counts.layout.game, group.counts.layout.variant));
        let unaudited = self.unaudited.iter().map(|(&game, &deals)| Unaudited { game, deals }).collect();
        let mut findings = Findings {
            alpha,
            groups,
            players: self.players.as_ref().map(PlayerCounts::tests),
            unaudited,
            warning: self.repeats.warning(),
        };

        let threshold = findings.threshold();
        let of_players = findings.players.iter_mut().flatten().map(|of_player| &mut of_player.test);
        for test in findings.groups.iter_mut().flat_map(|group| &mut group.tests).chain(of_players) {
            test.failed = test.measured.is_some_and(|measured| measured.p_value <= threshold);
        }
        findings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Outcome;

    #[test]
    fn deals_of_a_game_without_an_audit_do_not_pass() {
        let mut audit = Audit::new();
        for game in ["snap", "rummy", "snap"] {
            audit.add(&AuditedDeal::Untestable { game });
        }
        let conclusion = audit.findings(0.001).conclusion();
        assert_eq!(conclusion.outcome, Outcome::NoAudit);
        assert_eq!(conclusion.sentence, "There is no audit for rummy or snap, so 3 deals went untested.");
    }
}
