//! Finding the end of a string or a number, eight bytes at a time.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = EACH_BYTE * 0x80;

/// The most bytes that are looked at in one go. The end of a value is read more quickly if so many follow it.
pub(crate) const READ_AHEAD: usize = 64 + 8;

/// JSON text. Past its end it reads as zeros, which JSON allows nowhere.
#[derive(Clone, Copy)]
pub(super) struct Text<'a>(pub &'a [u8]);

/// How many of a word's bytes come before the first quote, backslash or control character.
#[inline(always)]
pub(super) fn plain_bytes(word: u64) -> usize {
    // Flipping one bit moves the quote to 0x20, next to the control characters.
    let quotes_and_controls = (word ^ (EACH_BYTE * 0x02)).wrapping_sub(EACH_BYTE * 0x21);
    let backslashes = (word ^ (EACH_BYTE * b'\\' as u64)).wrapping_sub(EACH_BYTE);
    let borrows = (quotes_and_controls | backslashes) & !word & TOP_BITS;
    borrows.trailing_zeros() as usize / 8
}

/// 64 bytes of a text, and enough after them to read a word from any of those.
#[derive(Clone, Copy)]
pub(super) struct Window<'a>(&'a [u8; READ_AHEAD]);

impl Window<'_> {
    /// A bit for each quote, backslash or control character.
    #[inline(always)]
    pub(super) fn marks(self) -> u64 {
        let is_mark = |byte: u8| (byte ^ 0x02 < 0x21) | (byte == b'\\');
        // In this form the compiler tests many bytes at once.
        let flags: [u8; 64] = std::array::from_fn(|at| is_mark(self.0[at]).into());
        let mut marks = 0;
        for (place, &eight) in flags.as_chunks().0.iter().enumerate() {
            // The product has the lowest bit of each byte in its top byte.
            let bits = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            marks |= bits << (8 * place);
        }
        marks
    }

    /// The eight bytes after the one at `place`, as one number with the first lowest.
    #[inline(always)]
    pub(super) fn word_after(self, place: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|at| self.0[place % 64 + 1 + at]))
    }

    #[inline(always)]
    pub(super) fn has_at(self, place: usize, bytes: &[u8]) -> bool {
        self.0[place % 64..].starts_with(bytes)
    }
}

/// The first `len` bytes of a word, or all eight.
#[inline(always)]
pub(super) fn first_bytes(word: u64, len: usize) -> u64 {
    // A table takes fewer instructions than a shift that must not reach 64.
    const MASKS: [u64; 9] =
        [0, 0xFF, 0xFFFF, 0xFF_FFFF, 0xFFFF_FFFF, u64::MAX >> 24, u64::MAX >> 16, u64::MAX >> 8, u64::MAX];
    word & MASKS[len.min(8)]
}

// Each method takes the offset at which its part starts. The small ones are inlined by force: as calls they double the time.
impl Text<'_> {
    #[inline(always)]
    pub(super) fn byte(self, at: usize) -> u8 {
        self.0.get(at).copied().unwrap_or(0)
    }

    /// The `COUNT` bytes from an offset, unless the text ends before.
    #[inline(always)]
    pub(super) fn chunk<const COUNT: usize>(self, at: usize) -> Option<[u8; COUNT]> {
        // Offsets fit 32 bits, and saying so spares a check for overflow.
        let at = at as u32 as usize;
        self.0.get(at..at + COUNT)?.try_into().ok()
    }

    #[inline(always)]
    pub(super) fn window(&self, at: usize) -> Option<Window<'_>> {
        self.0.get(at..)?.first_chunk().map(Window)
    }

    /// Eight bytes as one number, the first lowest.
    #[inline(always)]
    pub(super) fn word(self, at: usize) -> u64 {
        self.chunk(at).map_or_else(|| self.last_word(at), u64::from_le_bytes)
    }

    #[cold]
    fn last_word(self, at: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|place| self.byte(at + place)))
    }

    /// The offset of the next byte that is not white space.
    #[inline(always)]
    pub(super) fn skip_space(self, mut at: usize) -> usize {
        while matches!(self.byte(at), b' ' | b'\n' | b'\r' | b'\t') {
            at += 1;
        }
        at
    }

    /// The offset of the next quote, backslash or control character.
    #[inline(always)]
    pub(super) fn skip_plain(self, mut at: usize) -> usize {
        loop {
            let plain = plain_bytes(self.word(at));
            at += plain;
            if plain < 8 {
                return at;
            }
        }
    }

    /// The offset of the quote that closes a string, if all its escapes are sound.
    #[inline(never)]
    pub(super) fn closing_quote(self, mut at: usize) -> Option<usize> {
        loop {
            at = self.skip_plain(at);
            at += match self.0.get(at..)? {
                [b'"', ..] => return Some(at),
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
                [b'\\', b'u', digits @ ..] if digits.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
                _ => return None,
            };
        }
    }

    /// The offset just past a number without its sign.
    #[inline(always)]
    pub(super) fn skip_number(self, start: usize) -> Option<usize> {
        let (mut at, mut next) = self.skip_whole_number(start)?;
        if next == b'.' {
            (at, next) = self.skip_digits(at + 1)?;
        }
        if next | 0x20 == b'e' {
            let has_sign = matches!(self.byte(at + 1), b'+' | b'-');
            (at, _) = self.skip_digits(at + 1 + usize::from(has_sign))?;
        }
        Some(at)
    }

    /// The offset just past digits that have no 0 before them, and the byte there.
    #[inline(always)]
    pub(super) fn skip_whole_number(self, start: usize) -> Option<(usize, u8)> {
        let (end, next) = self.skip_digits(start)?;
        if end > start + 1 && self.byte(start) == b'0' {
            return None;
        }
        Some((end, next))
    }

    /// The offset just past one digit or more, and the byte there.
    #[inline(always)]
    fn skip_digits(self, start: usize) -> Option<(usize, u8)> {
        let mut at = start;
        loop {
            let word = self.word(at);
            // A digit becomes 0 to 9, and only those stay under 0x80 when 0x76 is added.
            let values = word ^ (EACH_BYTE * b'0' as u64);
            let others = (values.wrapping_add(EACH_BYTE * 0x76) | values) & TOP_BITS;
            if others != 0 {
                let digits = others.trailing_zeros() as usize / 8;
                return (at + digits > start).then_some((at + digits, (word >> (8 * digits)) as u8));
            }
            at += 8;
        }
    }
}
