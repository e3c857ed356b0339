//! Putting styles, scripts and data together in one file.

use serde_json::Value;

const PAGE: &str = include_str!("page.html");
pub(super) const SHARED_STYLE: &str = concat!(
    include_str!("base.css"),
    include_str!("table.css"),
    include_str!("viewer.css"),
    include_str!("review.css"),
);
/// Each script uses only those before it.
pub(super) const SHARED_SCRIPT: &str = concat!(
    include_str!("base.js"),
    include_str!("art.js"),
    include_str!("pieces.js"),
    include_str!("table.js"),
    include_str!("card-table.js"),
    include_str!("board-table.js"),
    include_str!("panels.js"),
    include_str!("controls.js"),
    include_str!("review-words.js"),
    include_str!("review-graph.js"),
    include_str!("review-decision.js"),
    include_str!("review.js"),
    include_str!("viewer.js"),
);

/// With every `<` escaped, no text can close the element that holds the data.
pub(super) fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// A page that has the viewer, and then its own style and script.
pub(super) fn page(style: &str, script: &str, data: &Value) -> String {
    // The data goes in last, so that nothing in it is taken for a placeholder.
    PAGE.replacen("/*style*/", &[SHARED_STYLE, style].concat(), 1)
        .replacen("/*script*/", &[SHARED_SCRIPT, script].concat(), 1)
        .replacen("/*data*/", &embedded(data), 1)
}
