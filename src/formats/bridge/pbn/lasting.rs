//! Keeping one file's `##` values from the games of other files that are joined to it.

use std::collections::BTreeSet;

use super::export_tags::tag_name;
use super::writer::tag_line;

/// The tags, in lower case, that the output has given as `##text`. PBN has no way to end those.
#[derive(Default)]
pub(crate) struct LastingTags(pub(super) BTreeSet<String>);

impl LastingTags {
    /// Lines that give each of them as unknown, for a game that lacks it.
    pub(super) fn unknowns(&self, has_tag: impl Fn(&str) -> bool) -> String {
        self.0.iter().filter(|key| !has_tag(key)).map(|key| tag_line(&tag_name(key), "?")).collect()
    }

    /// A game in export format, with those lines.
    pub(crate) fn shield(&self, game: String) -> String {
        let in_lower_case = format!("\n{game}").to_ascii_lowercase();
        game + &self.unknowns(|key| in_lower_case.contains(&format!("\n[{key} ")))
    }
}
