//! Testing whether all deals are equally likely and independent. `docs/audit.md` has the method.

mod filter;
mod group;
mod repeats;
mod sighting;
mod table;
mod tails;

pub(crate) use group::{Group, Test};
pub(crate) use sighting::Sighting;

use self::filter::Filter;
use self::repeats::Repeats;
use crate::words::counted;

/// An audit in progress. It takes deals in the order of the input.
pub(crate) struct Audit {
    groups: Vec<Group>,
    filter: Filter,
    repeats: Repeats,
}

/// What an audit found.
pub(crate) struct Findings {
    pub alpha: f64,
    pub groups: Vec<(Group, Vec<Test>)>,
    pub warning: Option<String>,
}

impl Audit {
    pub(crate) fn new() -> Self {
        Self { groups: Vec::new(), filter: Filter::new(), repeats: Repeats::default() }
    }

    pub(crate) fn add(&mut self, sighting: &Sighting) {
        let Sighting { ref dealt, fingerprint, marks, ref origin } = *sighting;
        let place = self.groups.iter().take_while(|group| !std::ptr::eq(group.layout, dealt.layout)).count();
        if place == self.groups.len() {
            self.groups.push(Group::new(dealt));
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

impl Findings {
    pub(crate) fn count(&self, verdict: &str) -> u64 {
        self.groups.iter().flat_map(|group| &group.1).filter(|test| test.verdict() == verdict).count() as u64
    }

    /// The p-value at or below which a test fails.
    pub(crate) fn threshold(&self) -> f64 {
        self.alpha / (self.count("pass") + self.count("fail")).max(1) as f64
    }

    /// The verdict on the whole, a sentence that gives it, and what it cannot show.
    pub(crate) fn conclusion(&self) -> (&'static str, String, &'static str) {
        let (failed, run) = (self.count("fail"), counted(self.count("pass") + self.count("fail"), "test"));
        if failed > 0 {
            let caveat = "This is a failure of the log, and maybe not of the dealer. A fair one can fail if deals were selected or sorted \
                (passed-out deals dropped, wins only), or if bidding chose who has 20 cards or is called P1.";
            return (
                "fail",
                format!("These deals do not look fair: {failed} of {run} failed at alpha {}.", self.alpha),
                caveat,
            );
        }
        if self.count("too_few") > 0 || self.groups.is_empty() {
            let sentence = match self.count("too_few") {
                0 => "There is no sound deal to judge.".to_owned(),
                idle => format!(
                    "There are too few deals to judge: {} could not run, and no other failed.",
                    counted(idle, "test")
                ),
            };
            return ("too_few", sentence, "That is no evidence for the dealer. Audit a longer log.");
        }
        let caveat = "That does not show that the deals were unpredictable, that no player (as opposed to a seat) was favoured, \
            or that a few were not rigged.";
        ("pass", format!("No sign of an unfair dealer: all {run} passed at alpha {}.", self.alpha), caveat)
    }
}
