//! Colours and emphasis in a terminal.

use std::fmt::{Display, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default();
pub(crate) const BLUE: Style = AnsiColor::BrightBlue.on_default();
pub(crate) const ERROR: Style = RED.bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

static IS_PLAIN: AtomicBool = AtomicBool::new(false);

/// From now on [`paint`] adds no codes. That is far quicker than adding them and stripping them again.
pub(crate) fn leave_text_plain() {
    IS_PLAIN.store(true, Ordering::Relaxed);
}

/// `text` in a style, for standard output.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    let mut painted = String::with_capacity(32);
    paint_into(&mut painted, style, |painted| write!(painted, "{text}").unwrap_or_default());
    painted
}

/// The same, for what `write` adds to a text.
pub(crate) fn paint_into(text: &mut String, style: Style, write: impl FnOnce(&mut String)) {
    if style.is_plain() || IS_PLAIN.load(Ordering::Relaxed) {
        return write(text);
    }
    let _ = write!(text, "{style}");
    write(text);
    // Spaces at the end stay outside the codes, so that a line is trimmed alike with and without colour.
    let spaces = text.split_off(text.trim_end_matches(' ').len());
    let _ = write!(text, "{style:#}{spaces}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_can_be_trimmed_from_painted_text() {
        assert_eq!(paint(BOLD, " rat  "), paint(BOLD, " rat") + "  ");
    }
}
