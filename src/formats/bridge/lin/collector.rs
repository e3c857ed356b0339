//! Grouping pairs into boards.

use std::sync::Arc;

use super::headings::{Boundary, EndingBoard, Headings, Held};
use super::keys::{Heading, Key};
use super::table::{LinTable, read_vulnerable};
use super::vugraph::Vugraph;
use crate::formats::bridge::found::{Findings, quotable};
use crate::formats::bridge::raw_board::RawBoard;
use crate::formats::bridge::text::{LONGEST_SHARED, bare_number, shortened};
use crate::json::{LARGEST, too_large};

#[derive(Default)]
pub(super) struct Collector {
    pub findings: Findings,
    table: LinTable,
    /// The line of the table's `qx`, or else of its first `md`, `mb`, `pc` or `mc`.
    first_line: Option<u64>,
    /// The line of its latest `md`, `mb`, `pc` or `mc`.
    last_line: u64,
    latest_key: Option<Key>,
    headings: Headings,
    /// The latest `pn`, which holds for all the boards that follow.
    names: Arc<str>,
    vugraph: Vugraph,
}

impl Collector {
    #[inline]
    pub(super) fn pair(&mut self, key: Key, value: &str, line: u64) {
        self.latest_key = Some(key);
        match key {
            Key::RoomAndBoard => {
                self.end_board(Boundary::RoomAndBoard { line });
                self.first_line = Some(line);
                self.table.room_and_board = value.to_ascii_lowercase();
            }
            Key::Deal => self.deal(value, line),
            Key::Calls | Key::Card | Key::Claim => self.play(key, value, line),
            Key::Heading(heading) => self.heading(heading, value, line),
            Key::Title | Key::Results if value.is_empty() => {}
            Key::Title => {
                self.warn_if_too_long_to_share("vg", value, line);
                self.vugraph.set_title(value);
            }
            Key::Results => self.vugraph.set_results(value),
            Key::Explanation => self.table.has_explanations |= !value.is_empty(),
            Key::Comment => self.table.has_comments |= !value.is_empty(),
            Key::Pause | Key::Extra | Key::Display => self.pass_over(key, value, line),
        }
        self.table.size += value.len() + 4;
    }

    /// A pair with which the file breaks off.
    pub(super) fn last_pair(&mut self, key: Key, value: &str, line: u64) {
        if !value.is_empty() {
            self.pair(key, value, line);
        }
        // The claim that `rs` would stand in for may be in the part that is lost.
        self.table.is_cut |= matches!(key, Key::Calls | Key::Card);
    }

    fn deal(&mut self, value: &str, line: u64) {
        if self.table.deal.is_some() {
            self.end_board(Boundary::Deal { line });
        }
        self.first_line.get_or_insert(line);
        self.last_line = line;
        self.table.deal = Some(value.to_owned());
        self.table.names = Arc::clone(&self.names);
        self.table.listing = self.vugraph.listing(&self.table.room_and_board);
    }

    #[inline]
    fn play(&mut self, key: Key, value: &str, line: u64) {
        if self.headings.holds_any() {
            self.apply_all_held();
        }
        self.first_line.get_or_insert(line);
        self.last_line = line;
        match key {
            _ if self.table.size > LARGEST => {}
            Key::Calls => self.table.add_calls(value),
            Key::Card => self.table.cards.add(value),
            _ => self.claim(value, line),
        }
    }

    /// A later claim replaces an earlier one. One that was no number may have been an `md` with a wrong letter.
    fn claim(&mut self, value: &str, line: u64) {
        let earlier = &self.table.claim;
        if !earlier.is_empty() && earlier.parse::<i8>().is_err() {
            self.findings
                .warn(line, format!("an earlier `mc`, `{}`, is no number of tricks", quotable(earlier)));
        }
        value.clone_into(&mut self.table.claim);
    }

    fn heading(&mut self, heading: Heading, value: &str, line: u64) {
        if heading == Heading::Names {
            self.warn_if_too_long_to_share("pn", value, line);
        }
        let held = Held { heading, value: shortened(value, LONGEST_SHARED).to_owned(), line };
        if self.table.deal.is_none() {
            self.headings.given_before_deal(heading);
            self.apply(held);
        } else if let Some(earlier) = self.headings.hold(held) {
            self.apply(earlier);
        }
    }

    fn apply_all_held(&mut self) {
        while let Some(held) = self.headings.release() {
            self.apply(held);
        }
    }

    fn apply(&mut self, held: Held) {
        self.warn_of_disagreement(&held);
        match held.heading {
            Heading::Board => self.table.heading = held.value,
            Heading::Vulnerable => self.table.vulnerable = Some(held.value),
            Heading::Names => {
                self.names = held.value.into();
                self.table.names = Arc::clone(&self.names);
            }
        }
    }

    /// The score may depend on which of a board's two `sv` or `ah` is right.
    fn warn_of_disagreement(&mut self, later: &Held) {
        let (name, earlier) = match (later.heading, &self.table.vulnerable) {
            (Heading::Vulnerable, Some(earlier))
                if read_vulnerable(earlier) != read_vulnerable(&later.value) =>
            {
                ("sv", earlier)
            }
            (Heading::Board, _) if name_different_boards(&self.table.heading, &later.value) => {
                ("ah", &self.table.heading)
            }
            _ => return,
        };
        let both = format!("`{name}|{}|` and `{name}|{}|`", quotable(earlier), quotable(&later.value));
        self.findings.warn(later.line, format!("the board has both {both}; the second stands"));
    }

    fn warn_if_too_long_to_share(&mut self, name: &str, value: &str, line: u64) {
        if value.len() > LONGEST_SHARED {
            self.findings.warn(line, format!("only the first {LONGEST_SHARED} bytes of `{name}` are kept"));
        }
    }

    /// One wrong letter turns `md`, `vg` or `rs` into a key that we pass over, but its value gives it away.
    #[inline]
    fn pass_over(&mut self, key: Key, value: &str, line: u64) {
        let is_deal = matches!(value.as_bytes(), [b'1'..=b'4', b'S' | b's', ..]);
        let is_list = value.bytes().filter(|&byte| byte == b',').nth(1).is_some();
        if is_list && (key != Key::Extra || is_deal) {
            self.findings.warn(line, format!("`{}` does not suit its key, and is not read", quotable(value)));
        }
    }

    /// The value of the latest pair has bytes that the encoding lacks. One that boards share spoils those that get it.
    pub(super) fn notice_undecodable(&mut self, key: Key) {
        self.table.is_undecodable |= !matches!(key, Key::Heading(_) | Key::Title | Key::Results);
    }

    pub(super) fn doubt_claim(&mut self) {
        self.table.claim.clear();
        self.table.is_cut = true;
    }

    /// `mc|1|1|` is more likely a claim of 11 with a stray bar than a claim of 1.
    pub(super) fn notice_stray_text(&mut self, text: &str) {
        if self.latest_key.take() == Some(Key::Claim)
            && text.starts_with(|letter: char| letter.is_ascii_digit())
        {
            self.doubt_claim();
        }
    }

    pub(super) fn other_format(&mut self, line: u64, text: &str) {
        self.end_board(Boundary::End);
        self.findings.other_format(line, text, "LIN");
    }

    pub(super) fn key_is_too_long(&mut self, line: u64) {
        self.end_board(Boundary::End);
        self.findings.unreadable(line, too_large());
    }

    pub(super) fn value_is_too_long(&mut self, line: u64) {
        self.first_line.get_or_insert(line);
        self.table.size += LARGEST + 1;
        // So that the next `md` starts a board of its own.
        self.table.deal.get_or_insert_default();
    }

    pub(super) fn end_file(&mut self) {
        self.end_board(Boundary::End);
        if !self.table.heading.is_empty() || self.table.vulnerable.is_some() {
            self.findings.warn(self.last_line, "an `ah` or `sv` after the last board belongs to no deal");
        }
    }

    fn end_board(&mut self, boundary: Boundary) {
        // Before the first board there are only headings, and they are that board's.
        if let Some(line) = self.first_line.take() {
            let board = EndingBoard { last_line: self.last_line, has_play: self.table.has_play() };
            while let Some(held) = self.headings.release_at(boundary, &board) {
                self.apply(held);
            }
            let table = std::mem::take(&mut self.table);
            self.hand_over(table, line);
        }
        self.headings.start_board();
        self.apply_all_held();
        // What comes before a `qx` only stands in until the board gives its own.
        if matches!(boundary, Boundary::RoomAndBoard { .. }) {
            self.headings.start_board();
        }
    }

    fn hand_over(&mut self, table: LinTable, line: u64) {
        if table.size > LARGEST {
            self.findings.unreadable(line, too_large());
        } else if table.deal.is_some() || table.has_play() {
            self.findings.board(line, RawBoard::Lin(Box::new(table)));
        } else {
            let name = quotable(&table.room_and_board);
            self.findings.warn(line, format!("the board `{name}` has no deal, and gives no record"));
        }
    }
}

fn name_different_boards(heading: &str, other: &str) -> bool {
    bare_number(heading).zip(bare_number(other)).is_some_and(|(one, other)| one != other)
}
