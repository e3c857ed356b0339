//! What an audit found.

use super::group::{LayoutCounts, Test};
use crate::words::counted;

/// What an audit found.
pub(crate) struct Findings {
    pub alpha: f64,
    pub groups: Vec<(LayoutCounts, Vec<Test>)>,
    pub warning: Option<String>,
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
