//! The pages, put together from the files in `web/src/`.
//! All text from a log reaches them as JSON, which the scripts put in text nodes.

mod hand_records;
mod modules;
mod page;
mod report;
mod review;
mod served;
mod session;
mod story;

pub(crate) use hand_records::{HAND_RECORDS_END, Masthead, hand_record};
pub(crate) use report::{Notable, Problem, Report, report};
pub(crate) use review::{ListedReview, reviewed_story, reviews};
pub(crate) use served::{SERVED_PAGES, served_file};
pub(crate) use session::{ReviewedResult, session};
pub(crate) use story::{json as story_json, replay};
