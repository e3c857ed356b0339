//! Gathering the deals of a log, and running the tests on them.

use super::audited_deal::AuditedDeal;
use super::filter::Filter;
use super::findings::Findings;
use super::group::LayoutCounts;
use super::repeats::Repeats;

/// An audit in progress. It takes deals in the order of the input.
pub(crate) struct Audit {
    groups: Vec<LayoutCounts>,
    filter: Filter,
    repeats: Repeats,
}

impl Audit {
    pub(crate) fn new() -> Self {
        Self { groups: Vec::new(), filter: Filter::new(), repeats: Repeats::default() }
    }

    pub(crate) fn add(&mut self, sighting: &AuditedDeal) {
        let AuditedDeal { ref dealt, fingerprint, marks, ref origin } = *sighting;
        let place = self.groups.iter().take_while(|group| !std::ptr::eq(group.layout, dealt.layout)).count();
        if place == self.groups.len() {
            self.groups.push(LayoutCounts::new(dealt));
        }
        if self.filter.insert(fingerprint) {
            self.groups[place].add(dealt);
        }
        self.repeats.add(place as u8, fingerprint, marks, origin);
    }

    /// `alpha` is the chance that a fair dealer fails any test at all.
    pub(crate) fn findings(&self, alpha: f64) -> Findings {
        let tested = self.groups.iter().zip(0..).map(|(group, place)| {
            let mut tests = group.tests();
            tests.push(self.repeats.test(place, group.layout.coincidence));
            (group.clone(), tests)
        });
        let mut findings = Findings { alpha, groups: tested.collect(), warning: self.repeats.warning() };
        findings.groups.sort_by_key(|(group, _)| (group.layout.game, group.layout.variant));
        let threshold = findings.threshold();
        for test in findings.groups.iter_mut().flat_map(|group| &mut group.1) {
            test.failed = test.measured.is_some_and(|(_, p_value)| p_value <= threshold);
        }
        findings
    }
}
