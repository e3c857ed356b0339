//! A link's parameters as LIN: either its `lin`, or what `s`, `a`, `p` and the others say in its place.

use encoding_rs::Encoding;
use percent_encoding::{percent_decode, percent_decode_str};

use super::find::Opening;
use crate::formats::bridge::found::{Findings, quotable};
use crate::formats::bridge::lin::SEATS;
use crate::formats::bridge::signs::holds_board;
use crate::formats::bridge::text::{NO_LETTER, after_prefix, bare_number, decode, is_one_of, is_undecodable};
use crate::seat::Seat;

/// No real link has this many. The rest stay in the last one's value.
const MOST_PARAMETERS: usize = 100;
/// What may follow a link in a sentence or a CSV row.
const SEPARATORS: [char; 7] = [',', ';', '"', '\'', ')', ']', '>'];
/// The parameters that only steer the viewer's display.
const DISPLAY: [&str; 4] = ["bbo", "i", "k", "tbt"];

/// A link's parameters.
struct Parameters<'a> {
    /// Names, and values that are still escaped.
    pairs: Vec<(&'a str, &'a str)>,
    /// The one that the user has named.
    encoding: Option<&'static Encoding>,
}

/// The LIN that a link stands for. `may_be_cut` says that the file ends with the link, and has no line end.
pub(super) fn lin_text(
    query: &str,
    encoding: Option<&'static Encoding>,
    opening: Opening,
    may_be_cut: bool,
    line: u64,
    findings: &mut Findings,
) -> Vec<u8> {
    let query = without_entities(query);
    let mut parameters = Parameters::of(&query, encoding);
    if may_be_cut && parameters.drop_doubtful_claim() {
        findings.warn(
            line,
            "the file ends within the link's `c`, which may be cut short, so its board is not scored",
        );
    }
    let mut text = match parameters.take("lin") {
        Some(lin) => without_trailing_text(lin),
        None => parameters.as_lin(opening),
    };
    // A link without a deal gets an error of its own.
    if !text.is_empty() {
        parameters.warn_of_unread(line, findings);
    }
    if !may_be_cut {
        text.push('\n');
    }
    text.into_bytes()
}

fn without_entities(query: &str) -> String {
    const ENTITIES: [(&str, &str); 9] = [
        ("&quot;", "%22"),
        ("&#39;", "%27"),
        ("&#x27;", "%27"),
        ("&lt;", "%3C"),
        ("&gt;", "%3E"),
        ("&#124;", "|"),
        ("&#038;", "&"),
        ("&#38;", "&"),
        ("&amp;", "&"),
    ];
    let mut query = query.to_owned();
    for (entity, meaning) in ENTITIES {
        if query.contains(entity) {
            query = query.replace(entity, meaning);
        }
    }
    query
}

/// Escapes stand for UTF-8, as a browser writes them, or else for bytes in the file's encoding.
fn decoded(value: &str, encoding: Option<&'static Encoding>) -> String {
    let value = value.replace('+', " ");
    let bytes: Vec<u8> = percent_decode_str(&value).collect();
    match encoding {
        Some(encoding) if std::str::from_utf8(&bytes).is_err() && !is_undecodable(&value) => {
            let bytes: Vec<u8> = percent_decode(&encoding.encode(&value).0).collect();
            let (text, has_failed) = encoding.output_encoding().decode_without_bom_handling(&bytes);
            if has_failed { text.replace(char::REPLACEMENT_CHARACTER, NO_LETTER) } else { text.into_owned() }
        }
        _ => decode(&bytes).into_owned(),
    }
}

/// Drops what follows the last bar, if that is the next cell of a row or the rest of a sentence.
fn without_trailing_text(mut lin: String) -> String {
    if let Some(bar) = lin.rfind('|') {
        let tail = &lin[bar + 1..];
        let is_number_or_card = ["mc", "pc", "mb"].iter().any(|key| lin[..bar].ends_with(key));
        if tail.starts_with(SEPARATORS) || tail.starts_with([' ', '.']) {
            lin.truncate(bar + 1);
        } else if is_number_or_card && let Some(end) = tail.find(SEPARATORS) {
            lin.truncate(bar + 1 + end);
        }
    }
    lin
}

impl<'a> Parameters<'a> {
    /// An `&` that starts no `name=` is part of a value, as in a chat line that was not encoded.
    fn of(query: &'a str, encoding: Option<&'static Encoding>) -> Self {
        let mut parameters = Vec::new();
        let mut start = 0;
        for (place, _) in query.match_indices('&') {
            let rest = &query[place + 1..];
            let after_name =
                rest.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
            if (after_name.starts_with('=') || rest.is_empty()) && parameters.len() < MOST_PARAMETERS {
                parameters.push(split_parameter(&query[start..place]));
                start = place + 1;
            }
        }
        parameters.push(split_parameter(&query[start..]));
        Self { pairs: parameters, encoding }
    }

    /// Removes the first parameter with this name, and gives its value.
    fn take(&mut self, name: &str) -> Option<String> {
        let place = self.pairs.iter().position(|(found, _)| found.eq_ignore_ascii_case(name))?;
        Some(decoded(self.pairs.remove(place).1, self.encoding))
    }

    /// A value that can go between bars.
    fn take_text(&mut self, name: &str) -> String {
        self.take(name).unwrap_or_default().trim().replace('|', "/")
    }

    /// Removes a last `c` that could be the start of a longer number, and says whether there was one.
    fn drop_doubtful_claim(&mut self) -> bool {
        self.pairs
            .pop_if(|(name, value)| name.eq_ignore_ascii_case("c") && matches!(*value, "" | "1"))
            .is_some()
    }

    /// Names the parameters that nothing has taken, unless they say nothing about the board.
    fn warn_of_unread(&self, line: u64, findings: &mut Findings) {
        for &(name, value) in &self.pairs {
            let is_tracking = after_prefix(name, "utm_").is_some();
            let is_harmless = value.is_empty() || is_one_of(name, &DISPLAY) || is_tracking;
            if holds_board(value) {
                findings
                    .warn(line, format!("the link's `{}` looks like LIN, and is not read", quotable(name)));
            } else if !is_harmless {
                let parameter = quotable(&format!("{name}={value}"));
                findings
                    .warn(line, format!("the link's `{parameter}` is unknown or repeated, and is not read"));
            }
        }
    }

    fn as_lin(&mut self, opening: Opening) -> String {
        if opening == Opening::Bare
            && let Some((name, value)) = self.pairs.last_mut()
        {
            let is_name = name.len() == 2;
            *value = up_to_separator(value, is_name);
        }
        let hands = ["s", "w", "n", "e"].map(|name| self.take_text(name));
        if hands.iter().all(String::is_empty) {
            return String::new();
        }
        let names = ["sn", "wn", "nn", "en"].map(|name| self.take_text(name).replace(',', " "));
        let board = self.take_text("b");
        let dealer = dealer_digit(&self.take_text("d"), &board);
        let vulnerable = self.take_text("v");
        let mut lin =
            format!("pn|{}|ah|{board}|sv|{vulnerable}|md|{dealer}{}|", names.join(","), hands.join(","));
        let calls = without_remarks(&self.take_text("a"), &mut lin);
        let cards = without_remarks(&self.take_text("p"), &mut lin);
        lin.extend(["mb|", &calls, "|"]);
        for card in split_cards(&cards) {
            lin.extend(["pc|", card, "|"]);
        }
        lin.extend(["mc|", &self.take_text("c"), "|"]);
        lin
    }
}

fn split_parameter(text: &str) -> (&str, &str) {
    text.split_once('=').unwrap_or((text, ""))
}

/// The last value of a bare link, without the text after the link. A name may have spaces.
fn up_to_separator(value: &str, is_name: bool) -> &str {
    let mut depth = 0_usize;
    for (place, letter) in value.char_indices() {
        match letter {
            '(' | '{' => depth += 1,
            ')' | '}' if depth > 0 => depth -= 1,
            ' ' if depth == 0 && !is_name => return &value[..place],
            _ if depth == 0 && SEPARATORS.contains(&letter) => return &value[..place],
            _ => {}
        }
    }
    value
}

/// The digit that starts `md`. What is no seat is passed on, for the reader of `md` to refuse.
fn dealer_digit(dealer: &str, board: &str) -> String {
    let seat = match Seat::among(dealer, &SEATS) {
        Ok(seat) => seat,
        Err(_) if dealer.is_empty() => {
            Seat::compass(bare_number(board).unwrap_or(1).wrapping_sub(1) as usize)
        }
        Err(_) => return format!("d={dealer} "),
    };
    (seat.after(2).index() + 1).to_string()
}

/// Takes out `(explanations)` and `{comments}`, and notes in `lin` that there were some.
fn without_remarks(text: &str, lin: &mut String) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['(', '{']) {
        let is_explanation = rest[start..].starts_with('(');
        // One that is left open stays, and makes the board unreadable.
        let Some(length) = rest[start..].find(if is_explanation { ')' } else { '}' }) else { break };
        lin.extend([if is_explanation { "an|" } else { "nt|" }, &rest[start..=start + length], "|"]);
        plain.push_str(&rest[..start]);
        rest = &rest[start + length + 1..];
    }
    plain + rest
}

/// Cuts `hkh10d2` before each suit's letter.
fn split_cards(text: &str) -> Vec<&str> {
    let mut cards = Vec::new();
    let mut start = 0;
    for (place, _) in text.match_indices(['s', 'h', 'd', 'c', 'S', 'H', 'D', 'C']) {
        cards.push(&text[start..place]);
        start = place;
    }
    cards.push(&text[start..]);
    cards
}
