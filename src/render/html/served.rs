//! The page of `serve`, which is the lobby or a table. It holds no data, and asks the server for all.

use super::page::{SHARED_SCRIPT, SHARED_STYLE};

pub(crate) const APP_PAGE: &str = include_str!("app/app.html");

pub(crate) fn app_style() -> String {
    [
        SHARED_STYLE,
        include_str!("app/widgets.css"),
        include_str!("app/lobby.css"),
        include_str!("app/live-table.css"),
        include_str!("app/live-felt.css"),
    ]
    .concat()
}

/// Each script uses only those before it.
pub(crate) fn app_script() -> String {
    [
        "\"use strict\";\n",
        SHARED_SCRIPT,
        include_str!("app/server.js"),
        include_str!("app/widgets.js"),
        include_str!("app/rules.js"),
        include_str!("app/lobby-fields.js"),
        include_str!("app/lobby.js"),
        include_str!("app/pick-cards.js"),
        include_str!("app/pick-squares.js"),
        include_str!("app/pick-buttons.js"),
        include_str!("app/tray.js"),
        include_str!("app/turn.js"),
        include_str!("app/game-over.js"),
        include_str!("app/live-table.js"),
        include_str!("app/app.js"),
    ]
    .concat()
}
