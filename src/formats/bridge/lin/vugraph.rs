//! A vugraph match's title, `vg`, and its list of results, `rs`.

use std::sync::Arc;

use crate::formats::bridge::board::{Conclusion, StatedContract};
use crate::formats::bridge::text::{LONGEST_SHARED, bare_number, is_one_of, shortened};
use crate::games::contract_bridge::Contract;
use crate::seat::Seat;

/// What a match's title and results say about one table.
#[derive(Default)]
pub(super) struct Listing {
    pub title: Arc<str>,
    /// Whether there is a match. A title alone may be that of a lesson.
    pub is_match: bool,
    /// Such as `4HS-3`. It is empty if there is none.
    pub result: String,
    /// Whether there are results, but not two for each of the title's boards. They may then be out of step.
    pub is_in_doubt: bool,
}

#[derive(Default)]
pub(super) struct Vugraph {
    title: Arc<str>,
    first_board: Option<u64>,
    last_board: Option<u64>,
    results: String,
    /// Where each entry of `results` ends, so that no board has to search for its own.
    entry_ends: Vec<u32>,
    /// Whether a board has had them. A new title then starts another match.
    are_results_used: bool,
}

impl Vugraph {
    /// The fields are the event, the segment, the scoring, the first and last board, and the teams.
    pub(super) fn set_title(&mut self, title: &str) {
        if self.are_results_used {
            *self = Self::default();
        }
        let number = |place: usize| title.split(',').nth(place)?.trim().parse().ok();
        self.first_board = number(3);
        self.last_board = number(4);
        self.title = shortened(title, LONGEST_SHARED).into();
    }

    /// The entries are the open room's and the closed room's, board after board.
    pub(super) fn set_results(&mut self, results: &str) {
        results.clone_into(&mut self.results);
        self.entry_ends = memchr::memchr_iter(b',', results.as_bytes()).map(|comma| comma as u32).collect();
        self.entry_ends.push(results.len() as u32);
        self.are_results_used = false;
    }

    /// `room_and_board` is the table's `qx`, in lower case.
    pub(super) fn listing(&mut self, room_and_board: &str) -> Listing {
        self.are_results_used = true;
        let has_results = !self.results.is_empty();
        Listing {
            title: Arc::clone(&self.title),
            is_match: self.first_board.is_some() || has_results,
            result: self.result(room_and_board).unwrap_or_default().to_owned(),
            is_in_doubt: has_results && !self.has_two_entries_a_board(),
        }
    }

    fn result(&self, room_and_board: &str) -> Option<&str> {
        let boards_before = bare_number(room_and_board)?.checked_sub(self.first_board?)?;
        let open_room = usize::try_from(boards_before).ok()?.checked_mul(2)?;
        let place = open_room + usize::from(room_and_board.starts_with('c'));
        let end = *self.entry_ends.get(place)? as usize;
        let start = if place == 0 { 0 } else { self.entry_ends[place - 1] as usize + 1 };
        Some(shortened(&self.results[start..end], LONGEST_SHARED).trim())
    }

    fn has_two_entries_a_board(&self) -> bool {
        let (Some(first), Some(last)) = (self.first_board, self.last_board) else { return false };
        let entries = self.entry_ends.len() as u64;
        let has_spare_comma = self.results.ends_with(',');
        (entries.is_multiple_of(2) || has_spare_comma)
            && last.checked_sub(first) == (entries / 2).checked_sub(1)
    }
}

/// An entry of `rs`.
pub(super) struct ListedResult {
    pub conclusion: Conclusion,
    /// The declarer's, unless the board was passed out.
    pub tricks: Option<u8>,
}

impl ListedResult {
    /// Reads `PASS`, or a bid, the declarer, any doubles and the outcome: `3NN=`, `4SWx-4`.
    pub(super) fn read(entry: &str) -> Option<Self> {
        if is_one_of(entry, &["PASS", "P"]) {
            return Some(Self {
                conclusion: Conclusion { contract: StatedContract::Pass, declarer: None },
                tricks: None,
            });
        }
        let (played, outcome) = entry.split_at(entry.find(['=', '+', '-'])?);
        let (contract, declarer) = read_contract_and_declarer(played)?;
        let overtricks: i8 = if outcome == "=" { 0 } else { outcome.parse().ok()? };
        let tricks =
            (contract.bid().level() + 6).checked_add_signed(overtricks).filter(|&tricks| tricks <= 13)?;
        let conclusion =
            Conclusion { contract: StatedContract::Contract(contract), declarer: Some(declarer) };
        Some(Self { conclusion, tricks: Some(tricks) })
    }

    /// The score is the same whichever partner is named, so either will do.
    pub(super) fn agrees_with(&self, reached: Conclusion) -> bool {
        let is_same_side = match (self.conclusion.declarer, reached.declarer) {
            (Some(listed), Some(declarer)) => listed.sits_with(declarer),
            _ => true,
        };
        self.conclusion.contract == reached.contract && is_same_side
    }
}

/// Reads `4SW`, with any doubles before or after the seat.
pub(super) fn read_contract_and_declarer(text: &str) -> Option<(Contract, Seat)> {
    let undoubled = text.trim_end_matches(['x', 'X']);
    let doubles = &text[undoubled.len()..];
    let (contract, declarer) = undoubled.split_at_checked(undoubled.len().checked_sub(1)?)?;
    let contract =
        if doubles.is_empty() { contract.parse() } else { [contract, doubles].concat().parse() }.ok()?;
    Some((contract, Seat::among(declarer, &Seat::COMPASS).ok()?))
}
