//! Colours and emphasis in a terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const BLUE: Style = AnsiColor::BrightBlue.on_default();
pub(crate) const ERROR: Style = RED.bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// `text` in a style. The stream that prints it drops the codes where colour is not wanted.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
