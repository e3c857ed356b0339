//! The page of `serve`, which is the lobby or a table. It holds no data, and asks the server for all.

use super::modules::source_of;
use super::page::SHARED_STYLE;

const APP_PAGE: &str = include_str!("../../../web/src/app/app.html");
const APP_STYLE: &str = concat!(
    include_str!("../../../web/src/app/widgets.css"),
    include_str!("../../../web/src/app/lobby/lobby.css"),
    include_str!("../../../web/src/app/live/live-table.css"),
    include_str!("../../../web/src/app/live/live-felt.css"),
    include_str!("../../../web/src/app/live/result.css"),
);
/// The browser follows the imports from here, and asks for each module under `/web/`.
const APP_SCRIPT: &str = "import \"/web/app/app.js\";\n";

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";

/// The paths of the files that are no modules.
pub(crate) const SERVED_PAGES: [&str; 4] = ["/", "/table", "/app.css", "/app.js"];

/// The content type and the text of the file that a request's `path` names, if it names one.
pub(crate) fn served_file(path: &str) -> Option<(&'static str, String)> {
    Some(match path {
        "/" | "/table" => (HTML, APP_PAGE.to_owned()),
        "/app.css" => (CSS, [SHARED_STYLE, APP_STYLE].concat()),
        "/app.js" => (JAVASCRIPT, APP_SCRIPT.to_owned()),
        _ => (JAVASCRIPT, source_of(path.strip_prefix("/web/")?)?.to_owned()),
    })
}
