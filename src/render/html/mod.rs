//! Self-contained pages. All text from a log reaches them as JSON, which the scripts put in text nodes.

mod hand_records;
mod page;
mod report;
mod review;
mod served;
mod story;

pub(crate) use hand_records::{HAND_RECORDS_END, HAND_RECORDS_START, hand_record};
pub(crate) use report::{Notable, Problem, Report, report};
pub(crate) use review::{review, reviewed_story};
pub(crate) use served::{APP_PAGE, app_script, app_style};
pub(crate) use story::{json as story_json, replay};
