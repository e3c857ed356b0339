//! Reading a line that is like an earlier one in all but its numbers, strings and flat lists. That needs no tokens.

use super::bytes::Text;
use super::token::Kind;
use super::value::Value;

const STEP: usize = size_of::<u128>();

/// A part of a line that may differ from the model.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hole {
    /// The fixed text goes on.
    None,
    WholeNumber,
    /// Its last digit is not 0, so it is never a whole number in disguise.
    Fraction,
    /// It has no escapes, and its quotes are fixed text.
    String,
    /// It has only whole numbers, or only such strings.
    List,
}

/// Some fixed text, and the hole after it.
struct Step {
    bytes: u128,
    /// Ones for those of `bytes` that are not padding.
    mask: u128,
    len: usize,
    hole: Hole,
    /// Where the hole starts in the model.
    in_model: usize,
}

/// A line of JSON with holes. Whatever fits it is JSON with the same keys.
pub(crate) struct Shape(Vec<Step>);

/// Where a line has the content of one hole.
#[derive(Clone, Copy, Default)]
pub(crate) struct Filling {
    start: u32,
    end: u32,
}

impl Filling {
    #[inline(always)]
    pub(crate) fn of(self, line: &str) -> &str {
        &line[self.start as usize..self.end as usize]
    }
}

impl Hole {
    #[inline(always)]
    fn skip(self, text: Text, start: usize) -> Option<usize> {
        match self {
            Self::None => Some(start),
            Self::WholeNumber => Some(text.skip_whole_number(start)?.0),
            Self::String => Some(text.skip_plain(start)),
            Self::List => skip_flat_list(text, start),
            Self::Fraction => text.skip_number(start).filter(|&end| text.byte(end - 1) != b'0'),
        }
    }
}

fn hole_for(value: Value) -> Hole {
    let is_whole = |value: Value| value.json().bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = |value: Value| value.token().is(Kind::Plain);
    match value {
        _ if is_plain(value) => Hole::String,
        _ if is_whole(value) => Hole::WholeNumber,
        _ if value.json().starts_with(|first: char| first.is_ascii_digit()) => Hole::Fraction,
        _ if value.is_list() && (value.children().all(is_whole) || value.children().all(is_plain)) => {
            Hole::List
        }
        _ => Hole::None,
    }
}

impl Shape {
    /// `line` starts with `object`, and goes on to the end of its line.
    pub(crate) fn of(object: Value, line: &str) -> Self {
        let (mut shape, mut done) = (Self(Vec::new()), 0);
        shape.add_holes(object, line.as_bytes(), &mut done);
        shape.add_steps(&line.as_bytes()[done..], Hole::None, line.len());
        shape
    }

    fn add_holes(&mut self, value: Value, line: &[u8], done: &mut usize) {
        let (hole, content) = (hole_for(value), value.token().content());
        if hole != Hole::None {
            self.add_steps(&line[*done..content.start], hole, content.start);
            *done = content.end;
        } else if value.is_object() {
            value.children().skip(1).step_by(2).for_each(|field| self.add_holes(field, line, done));
        }
    }

    fn add_steps(&mut self, fixed: &[u8], hole: Hole, in_model: usize) {
        let mut pieces = fixed.chunks(STEP).peekable();
        while let Some(piece) = pieces.next() {
            let mut bytes = [0; STEP];
            bytes[..piece.len()].copy_from_slice(piece);
            self.0.push(Step {
                bytes: u128::from_le_bytes(bytes),
                mask: u128::MAX >> (8 * (STEP - piece.len())),
                len: piece.len(),
                hole: if pieces.peek().is_none() { hole } else { Hole::None },
                in_model,
            });
        }
    }

    /// How many fillings [`Self::read`] needs room for.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The place among the fillings of a value of the model, if it is a hole.
    pub(crate) fn place_of(&self, value: Value) -> Option<usize> {
        self.0
            .iter()
            .position(|step| step.hole != Hole::None && step.in_model == value.token().start as usize)
    }

    /// Returns the length of the line at the start of `text`, if it has this shape.
    #[inline(always)]
    pub(crate) fn read(&self, text: &str, fillings: &mut [Filling]) -> Option<usize> {
        let (text, mut at) = (Text(text.as_bytes()), 0);
        for (step, filling) in self.0.iter().zip(fillings) {
            if u128::from_le_bytes(text.chunk(at)?) & step.mask != step.bytes {
                return None;
            }
            let start = at + step.len;
            at = step.hole.skip(text, start)?;
            *filling = Filling { start: start as u32, end: at as u32 };
        }
        Some(at)
    }
}

#[inline(always)]
fn skip_flat_list(text: Text, bracket: usize) -> Option<usize> {
    let has_strings = match text.chunk(bracket)? {
        [b'[', b']'] => return Some(bracket + 2),
        [b'[', first] => first == b'"',
        _ => return None,
    };
    let mut at = bracket + 1;
    loop {
        at = if has_strings {
            let closing = text.skip_plain(at + 1);
            (text.byte(at) == b'"' && text.byte(closing) == b'"').then_some(closing + 1)?
        } else {
            text.skip_whole_number(at)?.0
        };
        match text.chunk(at)? {
            [b']', _] => return Some(at + 1),
            [b',', b' '] => at += 2,
            [b',', _] => at += 1,
            _ => return None,
        }
    }
}
