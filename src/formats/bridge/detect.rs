//! Telling the formats of bridge files apart.

use super::lin::{starts_with_known_pair, starts_with_pair};
use super::links::has_link;
use super::pbn::starts_with_known_tag;
use super::text::{after_prefix, decode};

/// A format of bridge files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BridgeFormat {
    Pbn,
    Lin,
    /// Handviewer links in plain text or CSV.
    Links,
    /// Handviewer links in HTML.
    Page,
}

impl BridgeFormat {
    /// The format of a file that is not JSON, from its first bytes after any white space.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        let head = decode(head);
        let lines = || head.split(['\n', '\r']).map(str::trim_start);
        let first_line = lines().find(|line| !line.is_empty() && !line.starts_with('%')).unwrap_or_default();
        let has_links = || lines().any(has_link);
        let is_page = ["<!doctype html", "<html"].iter().any(|start| after_prefix(&head, start).is_some());
        if starts_with_pair(&head) || starts_with_known_pair(first_line) {
            Some(Self::Lin)
        } else if is_page && !lines().any(starts_with_known_tag) {
            // Its first link may lie far beyond the head.
            Some(Self::Page)
        } else if head.starts_with('<') && has_links() {
            Some(Self::Page)
        } else if !head.starts_with(['%', '[', '{', ';']) && has_link(first_line) {
            Some(Self::Links)
        } else if head.starts_with("% PBN") || head.split(['\n', '\r', '}', ']']).any(starts_with_known_tag) {
            Some(Self::Pbn)
        } else if has_links() {
            Some(Self::Links)
        } else if head.contains("md|") && lines().any(starts_with_known_pair) {
            Some(Self::Lin)
        } else {
            None
        }
    }

    /// Whether a file is PBN though it starts as JSON does, with a comment such as `{}` or `{"Sorry!"}`.
    pub(crate) fn is_pbn_after_comment(head: &[u8]) -> bool {
        // No JSON has `[Event "` at the start of a line.
        decode(head).lines().any(starts_with_known_tag)
    }

    /// Whether `head` has the start of a deal in PBN, in LIN or in a link.
    pub(crate) fn shows_deal(head: &[u8]) -> bool {
        let text = decode(head).to_ascii_lowercase().replace("%7c", "|");
        let signs = ["[deal \"", "md|1", "md|2", "md|3", "md|4", "handviewer.html?"];
        signs.iter().any(|sign| text.contains(sign))
    }
}
