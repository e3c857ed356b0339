//! The page of `serve`, which is the lobby or a table. It holds no data, and asks the server for all.

use super::page::{SHARED_SCRIPT, SHARED_STYLE};

pub(crate) const APP_PAGE: &str = include_str!("app/app.html");

pub(crate) fn app_style() -> String {
    [SHARED_STYLE, include_str!("app/app.css")].concat()
}

/// Each script uses only those before it.
pub(crate) fn app_script() -> String {
    ["\"use strict\";\n", SHARED_SCRIPT, include_str!("app/app.js")].concat()
}
