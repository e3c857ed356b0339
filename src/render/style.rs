//! Colours and emphasis in a terminal.

use std::fmt::{Display, Write as _};

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const BLUE: Style = AnsiColor::BrightBlue.on_default();
pub(crate) const ERROR: Style = RED.bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// `text` in a style. The stream that prints it drops the codes where colour is not wanted.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    let mut painted = String::with_capacity(32);
    paint_into(&mut painted, style, |painted| write!(painted, "{text}").unwrap_or_default());
    painted
}

/// The same, for what `write` adds to a text.
pub(crate) fn paint_into(text: &mut String, style: Style, write: impl FnOnce(&mut String)) {
    if style.is_plain() {
        return write(text);
    }
    let _ = write!(text, "{style}");
    write(text);
    let _ = write!(text, "{style:#}");
}
