//! Numbering the inputs of a network.

use super::network::Input;

/// The inputs for one fact: one for each combination of its parts.
pub(crate) struct Fact<const PARTS: usize> {
    first: usize,
    sizes: [usize; PARTS],
}

impl Fact<1> {
    /// The head that is used. It comes first, since the learner takes the input with a head's number for that head's bias.
    pub(crate) const fn head(heads: usize) -> Self {
        Self { first: 0, sizes: [heads] }
    }
}

impl<const PARTS: usize> Fact<PARTS> {
    /// The number of inputs up to its last.
    pub(crate) const fn end(&self) -> usize {
        let mut inputs = 1;
        let mut part = 0;
        while part < PARTS {
            inputs *= self.sizes[part];
            part += 1;
        }
        self.first + inputs
    }

    /// The fact whose inputs follow these.
    pub(crate) const fn then<const N: usize>(&self, sizes: [usize; N]) -> Fact<N> {
        Fact { first: self.end(), sizes }
    }

    /// A part's last value also stands for all the larger ones.
    #[inline(always)]
    pub(crate) fn at(&self, parts: [usize; PARTS]) -> Input {
        let mut place = 0;
        for (part, size) in parts.into_iter().zip(self.sizes) {
            place = place * size + part.min(size - 1);
        }
        (self.first + place) as Input
    }
}
