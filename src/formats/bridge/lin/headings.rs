//! Which board an `ah`, `sv` or `pn` belongs to.
//!
//! Some programs write these before a board's `md`, and others after it. One that comes after an `md`
//! is held until the next pair shows whether the board goes on. If a new board starts instead, the
//! clues are the file's lines, whether the board has such a value already, and the file's habit.

use super::keys::Heading;

const HEADINGS: [Heading; 3] = [Heading::Board, Heading::Vulnerable, Heading::Names];

/// A value whose board is not yet known.
pub(super) struct Held {
    pub heading: Heading,
    pub value: String,
    pub line: u64,
}

/// What ends a board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Boundary {
    RoomAndBoard { line: u64 },
    Deal { line: u64 },
    End,
}

/// What is known of the board that ends.
pub(super) struct EndingBoard {
    /// The line of its latest `md`, `mb`, `pc` or `mc`.
    pub last_line: u64,
    /// Whether any of the last three came.
    pub has_play: bool,
}

/// Each array is by [`Heading`].
#[derive(Default)]
pub(super) struct Headings {
    held: [Option<Held>; HEADINGS.len()],
    /// Whether the open board has a value of its own.
    is_given: [bool; HEADINGS.len()],
    /// Whether the file has given one before a board's `md`.
    leads: [bool; HEADINGS.len()],
}

impl Headings {
    pub(super) fn given_before_deal(&mut self, heading: Heading) {
        self.is_given[heading as usize] = true;
        self.leads[heading as usize] = true;
    }

    /// Holds a value that comes after an `md`. Of two, the earlier is returned: it is the open board's.
    pub(super) fn hold(&mut self, held: Held) -> Option<Held> {
        let place = held.heading as usize;
        let earlier = self.held[place].replace(held);
        self.is_given[place] |= earlier.is_some();
        earlier
    }

    #[inline]
    pub(super) fn holds_any(&self) -> bool {
        self.held.iter().any(Option::is_some)
    }

    /// Gives up a held value, which is the open board's since that goes on.
    pub(super) fn release(&mut self) -> Option<Held> {
        let held = self.held.iter_mut().find_map(Option::take)?;
        self.is_given[held.heading as usize] = true;
        Some(held)
    }

    /// Gives up a held value that belongs to the board that ends. The others are the next board's.
    pub(super) fn release_at(&mut self, boundary: Boundary, board: &EndingBoard) -> Option<Held> {
        let held = self.held.iter().flatten().find(|held| self.stays(held, boundary, board))?;
        self.held[held.heading as usize].take()
    }

    pub(super) fn start_board(&mut self) {
        self.is_given = Default::default();
    }

    fn stays(&self, held: &Held, boundary: Boundary, board: &EndingBoard) -> bool {
        let is_given = self.is_given[held.heading as usize];
        let leads = self.leads[held.heading as usize];
        // After the play, names are for the deals to come, and so is a second value.
        if board.has_play && (is_given || held.heading == Heading::Names) {
            return false;
        }
        if let Boundary::RoomAndBoard { line } | Boundary::Deal { line } = boundary {
            let is_on_this_boards_line = held.line == board.last_line;
            let is_on_next_boards_line = held.line == line;
            if is_on_this_boards_line != is_on_next_boards_line {
                return is_on_this_boards_line;
            }
        }
        match boundary {
            Boundary::Deal { .. } => !is_given && !leads && !board.has_play,
            _ => !is_given && (!leads || !board.has_play),
        }
    }
}
