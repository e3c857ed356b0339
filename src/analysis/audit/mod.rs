//! Testing whether all deals are equally likely and independent. `docs/audit.md` has the method.

mod audited_deal;
mod auditor;
mod filter;
mod findings;
mod group;
mod repeats;
mod table;
mod tails;

pub(crate) use audited_deal::AuditedDeal;
pub(crate) use auditor::Audit;
pub(crate) use findings::Findings;
pub(crate) use group::{LayoutCounts, Test};
