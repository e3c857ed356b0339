//! Self-contained pages. All text from a log reaches them as JSON, which the scripts put in text nodes.

mod report;
mod story;

pub(crate) use report::{Notable, Problem, Report};

use serde_json::Value;

use crate::record::Story;
use crate::seat::Seat;

const PAGE: &str = include_str!("page.html");
const SHARED_STYLE: &str = concat!(include_str!("base.css"), include_str!("viewer.css"));
const SHARED_SCRIPT: &str =
    concat!(include_str!("base.js"), include_str!("art.js"), include_str!("viewer.js"));

/// The page that plays one game. It opens with the view of `viewer`, or with all hands shown.
pub(crate) fn replay(story: &Story, viewer: Option<Seat>) -> String {
    page("", include_str!("replay.js"), &story::json(story, viewer))
}

/// The page about a whole log.
pub(crate) fn report(report: &Report) -> String {
    page(
        include_str!("report.css"),
        concat!(include_str!("charts.js"), include_str!("heatmap.js"), include_str!("report.js")),
        &report::json(report),
    )
}

/// With every `<` escaped, no text can close the element that holds the data.
fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

fn page(style: &str, script: &str, data: &Value) -> String {
    // The data goes in last, so that nothing in it is taken for a placeholder.
    PAGE.replacen("/*style*/", &[SHARED_STYLE, style].concat(), 1)
        .replacen("/*script*/", &[SHARED_SCRIPT, script].concat(), 1)
        .replacen("/*data*/", &embedded(data), 1)
}
