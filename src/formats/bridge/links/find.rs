//! Finding the links in a line of text, CSV or HTML.

use crate::formats::bridge::text::{ByteSet, after_prefix};

/// What stands before a link, and so tells where it ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opening {
    /// `"` or `'`, as in an HTML attribute or a CSV cell.
    Quote(char),
    /// The `>` of an HTML tag.
    Element,
    Bare,
}

/// A link, and the text around it.
pub(super) struct Link<'a> {
    pub before: &'a str,
    pub opening: Opening,
    /// Its parameters, still encoded.
    pub query: &'a str,
    pub after: &'a str,
}

pub(crate) fn has_link(line: &str) -> bool {
    find_query(line).is_some()
}

/// The first link in `text`. No more of the text is searched than up to the second link.
pub(super) fn next_link(text: &str) -> Option<Link<'_>> {
    let start = find_query(text)?;
    let (before, rest) = text.split_at(start);
    let opening = opening_of(before);
    let room = &rest[..start_of_second_link(rest)];
    let end = match opening {
        // A CSV cell doubles the quotes inside it, so an HTML attribute there is between two pairs.
        Opening::Quote('"') if !before.contains("=\"\"") => closing_quote(room),
        Opening::Quote(quote) => room.find(quote),
        Opening::Element => room.find('<'),
        Opening::Bare => ["\t", "</", "<br"].iter().filter_map(|mark| room.find(mark)).min(),
    };
    let (query, after) = rest.split_at(end.unwrap_or(room.len()));
    Some(Link { before, opening, query, after })
}

/// The quote that is still open where `text` ends, in a link or in an address that may become one.
pub(super) fn open_quote(text: &str) -> Option<char> {
    match next_link(text) {
        Some(Link { opening: Opening::Quote(quote), after: "", .. }) => Some(quote),
        Some(_) => None,
        None => {
            let (before, address) = text.rsplit_once(['"', '\''])?;
            let is_target = ends_with_any(before, &["href=", "src="]) && !address.is_empty();
            text[before.len()..].chars().next().filter(|_| is_target)
        }
    }
}

/// Where a link's parameters start: at a `lin=` on any site, or after the `?` of a handviewer's address.
fn find_query(text: &str) -> Option<usize> {
    static MARKS: ByteSet = ByteSet::of(b"?&;#");
    if is_lin_parameter(text) {
        return Some(0);
    }
    for (place, mark) in text.bytes().enumerate().filter(|&(_, byte)| MARKS.has(byte)) {
        let is_handviewer = mark == b'?' && ends_with_any(&text[..place], &["handviewer.html", "handviewer"]);
        if is_handviewer || is_lin_parameter(&text[place + 1..]) {
            return Some(place + 1);
        }
    }
    None
}

fn is_lin_parameter(text: &str) -> bool {
    after_prefix(text, "lin=").is_some()
}

/// In any letter case.
fn ends_with_any(text: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| {
        let Some(start) = text.len().checked_sub(ending.len()) else { return false };
        text.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

/// `before` ends with the link's address.
fn opening_of(before: &str) -> Opening {
    let ends_address =
        |letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'' | '>' | ',' | '(');
    match before.chars().rfind(|&letter| ends_address(letter)) {
        Some(quote @ ('"' | '\'')) => Opening::Quote(quote),
        Some('>') => Opening::Element,
        _ => Opening::Bare,
    }
}

/// `text` starts with the first link's parameters. Without a second link, this is its length.
fn start_of_second_link(text: &str) -> usize {
    // A mere `&lin=` is a parameter of the first link. A second has an address, a `?` or a cell of its own.
    let mut searched = usize::from(is_lin_parameter(text));
    loop {
        let Some(found) = find_query(&text[searched..]) else { return text.len() };
        let between = &text[searched..searched + found];
        if let Some(scheme) = between.rfind("http://").max(between.rfind("https://")) {
            return searched + scheme;
        }
        if between.ends_with('?') || between.contains(['\t', '"', '\'', '<']) {
            let address = between.rfind([' ', '\t', ',', '"', '\'', '>']).map_or(0, |gap| gap + 1);
            return searched + address;
        }
        searched += found + 1;
    }
}

/// The first `"` that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut searched = 0;
    loop {
        let place = searched + text[searched..].find('"')?;
        if !text[place + 1..].starts_with('"') {
            return Some(place);
        }
        searched = place + 2;
    }
}
