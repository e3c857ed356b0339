//! Testing whether all deals are equally likely and independent. `docs/audit.md` has the method.

mod audited_deal;
mod auditor;
mod contingency;
mod findings;
mod hashes;
mod layout_counts;
mod play;
mod player_counts;
mod player_tests;
mod repeats;
mod seen_deals;
mod test;
mod unshuffled;

pub(crate) use audited_deal::AuditedDeal;
pub(crate) use auditor::Audit;
pub(crate) use findings::{Findings, TestedLayout, Unaudited};
pub(crate) use layout_counts::LayoutCounts;
pub(crate) use play::{Example, GameConduct, PlayFindings, Suspect, TestedPlay, Watch};
pub(crate) use player_tests::{PlayerTest, TestedTrait};
pub(crate) use test::{Conclusion, Measurement, Outcome, Test};
