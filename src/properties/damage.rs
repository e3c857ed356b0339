//! Small accidents that can happen to a file.

use crate::chance::Rng;

/// One accident. Its places wrap around, so it fits any text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Damage {
    Overwrite { place: usize, byte: u8 },
    CopyByte { place: usize, from: usize },
    Increment { place: usize },
    Drop { place: usize, length: usize },
    Double { place: usize, length: usize },
    Cut { place: usize },
    Swap { place: usize, other: usize },
}

impl Damage {
    /// The longest span that is dropped or doubled.
    pub(super) const LONGEST: usize = 60;

    /// Any accident for a text of this length.
    fn draw(text_length: usize, rng: &mut Rng) -> Self {
        let place = rng.below(text_length);
        match rng.below(7) {
            0 => Self::Overwrite { place, byte: rng.below(256) as u8 },
            1 => Self::CopyByte { place, from: rng.below(text_length) },
            2 => Self::Increment { place },
            3 => Self::Drop { place, length: 1 + rng.below(Self::LONGEST) },
            4 => Self::Double { place, length: 1 + rng.below(Self::LONGEST) },
            5 => Self::Cut { place },
            _ => Self::Swap { place, other: rng.below(text_length) },
        }
    }

    pub(crate) fn done_to(self, text: &[u8]) -> Vec<u8> {
        let mut damaged = text.to_vec();
        if text.is_empty() {
            return damaged;
        }
        let at = |place: usize| place % text.len();
        let span = |place: usize, length: usize| at(place)..text.len().min(at(place) + length);
        match self {
            Self::Overwrite { place, byte } => damaged[at(place)] = byte,
            Self::CopyByte { place, from } => damaged[at(place)] = text[at(from)],
            Self::Increment { place } => damaged[at(place)] = text[at(place)].wrapping_add(1),
            Self::Drop { place, length } => drop(damaged.drain(span(place, length))),
            Self::Double { place, length } => {
                damaged.splice(at(place)..at(place), text[span(place, length)].iter().copied());
            }
            Self::Cut { place } => damaged.truncate(at(place)),
            Self::Swap { place, other } => damaged.swap(at(place), at(other)),
        }
        damaged
    }
}

/// The text after one accident.
pub(super) fn mutated(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    Damage::draw(text.len(), rng).done_to(text)
}
