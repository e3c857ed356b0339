//! Self-contained pages. All text from a log reaches them as JSON, which the scripts put in text nodes.

mod page;
mod report;
mod review;
mod story;

pub(crate) use report::{Notable, Problem, Report, report};
pub(crate) use review::review;
pub(crate) use story::replay;
