//! One test of the audit, and how it came out.

/// How a test came out, or a whole audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Pass,
    Fail,
    TooFew,
    /// The game does not say how its deals are to be tested.
    NoAudit,
}

impl Outcome {
    /// As in the `verdict` column.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::TooFew => "too_few",
            Self::NoAudit => "no_audit",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measurement {
    pub statistic: f64,
    pub p_value: f64,
}

/// What a test asks of the deals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub name: &'static str,
    pub words: &'static str,
}

/// One test of the deals of one layout.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub question: Question,
    pub deals: u64,
    /// `None` if there are too few deals.
    pub measured: Option<Measurement>,
    /// What would be off, were it to fail.
    pub complaint: String,
    pub failed: bool,
}

impl Test {
    /// `measure` also gives the complaint. It is called only if there are enough deals.
    pub(super) fn new(
        question: Question,
        deals: u64,
        least_deals: u64,
        measure: impl FnOnce() -> (Measurement, String),
    ) -> Self {
        if deals < least_deals {
            let complaint = format!("It needs {least_deals} distinct deals.");
            return Self { question, deals, measured: None, complaint, failed: false };
        }
        let (measurement, complaint) = measure();
        Self { question, deals, measured: Some(measurement), complaint, failed: false }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.measured {
            None => Outcome::TooFew,
            Some(_) if self.failed => Outcome::Fail,
            Some(_) => Outcome::Pass,
        }
    }

    /// What there is to say about it: nothing if it passed.
    pub(crate) fn detail(&self) -> &str {
        if self.outcome() == Outcome::Pass { "" } else { &self.complaint }
    }
}

/// The verdict on the dealer, or on the players.
pub(crate) struct Conclusion {
    pub outcome: Outcome,
    pub sentence: String,
    /// What it does not show.
    pub caveat: &'static str,
}
