//! Self-contained pages. All text from a log reaches them as JSON, which the scripts put in text nodes.

mod story;

use serde_json::Value;

use crate::game::Seat;
use crate::record::Story;

const PAGE: &str = include_str!("page.html");
const SHARED_STYLE: &str = concat!(include_str!("base.css"), include_str!("viewer.css"));
const SHARED_SCRIPT: &str =
    concat!(include_str!("base.js"), include_str!("art.js"), include_str!("viewer.js"));

/// The page that plays one game. It opens with the view of `viewer`, or with all hands shown.
pub(crate) fn replay(story: &Story, viewer: Option<Seat>) -> String {
    page("", include_str!("replay.js"), &story::json(story, viewer))
}

fn page(style: &str, script: &str, data: &Value) -> String {
    // With every `<` escaped, no text can close the element that holds the data. The data goes in
    // last, so that nothing in it is taken for a placeholder.
    PAGE.replacen("/*style*/", &[SHARED_STYLE, style].concat(), 1)
        .replacen("/*script*/", &[SHARED_SCRIPT, script].concat(), 1)
        .replacen("/*data*/", &data.to_string().replace('<', "\\u003c"), 1)
}
