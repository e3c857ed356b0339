//! Putting styles, modules and data together in one file.

use serde::Serialize;

use super::modules::import_map;

const TEMPLATE: &str = include_str!("../../../web/src/shared/page.html");

/// What every page has. Of two rules that are equally specific, the later wins.
pub(super) const SHARED_STYLE: &str = concat!(
    include_str!("../../../web/src/shared/base.css"),
    include_str!("../../../web/src/table/table.css"),
    include_str!("../../../web/src/viewer/viewer.css"),
    include_str!("../../../web/src/review/review.css"),
    include_str!("../../../web/src/viewer/low-screens.css"),
);

/// A kind of written page.
pub(super) struct Page {
    /// The folders of `web/src/` whose modules it holds.
    folders: &'static [&'static str],
    /// The module that draws it.
    start: &'static str,
    own_style: &'static str,
}

/// One game, with or without its review.
pub(super) const VIEWER_PAGE: Page =
    Page { folders: &["shared", "table", "review", "viewer"], start: "viewer/replay.js", own_style: "" };

pub(super) const REPORT_PAGE: Page = Page {
    folders: &["shared", "table", "review", "viewer", "report"],
    start: "report/report.js",
    own_style: include_str!("../../../web/src/report/report.css"),
};

/// Both list games, and open them in the viewer.
const LIST_STYLE: &str = concat!(
    include_str!("../../../web/src/report/report.css"),
    include_str!("../../../web/src/lists/lists.css")
);
const LIST_FOLDERS: &[&str] = &["shared", "table", "review", "viewer", "lists"];

pub(super) const SESSION_PAGE: Page =
    Page { folders: LIST_FOLDERS, start: "lists/session.js", own_style: LIST_STYLE };

pub(super) const REVIEWS_PAGE: Page =
    Page { folders: LIST_FOLDERS, start: "lists/reviews.js", own_style: LIST_STYLE };

impl Page {
    /// The whole file, about `data`.
    pub(super) fn with(&self, data: &impl Serialize) -> String {
        // The data goes in last, so that nothing in it is taken for a placeholder.
        TEMPLATE
            .replacen("/*style*/", &[SHARED_STYLE, self.own_style].concat(), 1)
            .replacen("/*start*/", self.start, 1)
            .replacen("/*modules*/", &embedded(&import_map(self.folders)), 1)
            .replacen("/*data*/", &embedded(data), 1)
    }
}

/// With every `<` escaped, no text can close the element that holds the JSON.
pub(super) fn embedded(json: &impl Serialize) -> String {
    serde_json::to_string(json).unwrap_or_default().replace('<', "\\u003c")
}
