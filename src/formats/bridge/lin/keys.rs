//! The keys of LIN. They have no published list, so these are the ones met in Bridge Base's files.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    /// `qx`
    RoomAndBoard,
    /// `md`
    Deal,
    /// `mb`
    Calls,
    /// `pc`
    Card,
    /// `mc`
    Claim,
    /// `ah`, `sv` or `pn`
    Heading(Heading),
    /// `vg`
    Title,
    /// `rs`
    Results,
    /// `an`
    Explanation,
    /// `nt` or `at`
    Comment,
    /// `pg`
    Pause,
    /// Lists and labels that we have no use for, such as matchpoints.
    Extra,
    /// Steers the viewer's display.
    Display,
}

/// A detail of a board, which may come before its `md` or after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    /// `ah`
    Board,
    /// `sv`
    Vulnerable,
    /// `pn`
    Names,
}

impl Key {
    /// The key with this name, in any letter case.
    #[inline]
    pub(super) fn named(name: &str) -> Option<Self> {
        static BY_LETTERS: [[Option<Key>; 128]; 128] = {
            let mut keys = [[None; 128]; 128];
            let mut place = 0;
            while place < 128 * 128 {
                let (first, second) = (place / 128, place % 128);
                keys[first][second] = Key::of_letters(first as u8, second as u8);
                place += 1;
            }
            keys
        };
        let &[first @ ..128, second @ ..128] = name.as_bytes() else { return None };
        BY_LETTERS[usize::from(first)][usize::from(second)]
    }

    const fn of_letters(first: u8, second: u8) -> Option<Self> {
        Some(match &[first.to_ascii_lowercase(), second.to_ascii_lowercase()] {
            b"qx" => Self::RoomAndBoard,
            b"md" => Self::Deal,
            b"mb" => Self::Calls,
            b"pc" => Self::Card,
            b"mc" => Self::Claim,
            b"ah" => Self::Heading(Heading::Board),
            b"sv" => Self::Heading(Heading::Vulnerable),
            b"pn" => Self::Heading(Heading::Names),
            b"vg" => Self::Title,
            b"rs" => Self::Results,
            b"an" => Self::Explanation,
            b"nt" | b"at" => Self::Comment,
            b"pg" => Self::Pause,
            b"bn" | b"mn" | b"mp" | b"pw" | b"zz" | b"lb" => Self::Extra,
            b"st" | b"rh" | b"sk" | b"sa" | b"pf" | b"pa" | b"bt" | b"tu" | b"ha" | b"hc" | b"hs" | b"hf"
            | b"ht" | b"lc" | b"ls" | b"lf" | b"bg" | b"cb" | b"cg" | b"cr" | b"cp" | b"cq" | b"cs"
            | b"ct" | b"fb" | b"fh" | b"fi" | b"fu" | b"ia" | b"va" | b"wt" | b"3d" | b"d3" => Self::Display,
            _ => return None,
        })
    }

    /// Whether a reader that has lost its place can trust it. `sa` and `st` are also cards.
    pub(super) fn is_landmark(self) -> bool {
        !matches!(self, Self::Extra | Self::Display)
    }
}

/// The two letters or digits that `text` starts with, if a bar follows them.
#[inline]
fn first_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at_checked(2)?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_name && rest.trim_ascii_start().starts_with('|')).then_some(name)
}

pub(crate) fn starts_with_pair(text: &str) -> bool {
    first_name(text).is_some()
}

#[inline]
pub(crate) fn starts_with_known_pair(text: &str) -> bool {
    first_name(text).and_then(Key::named).is_some()
}
