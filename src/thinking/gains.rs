//! What one move gained over another, on guesses that both met. It is all in integers, so that choices repeat exactly.

#[derive(Clone, Copy, Default)]
pub(crate) struct Gains {
    pub trials: i128,
    pub sum: i128,
    squares: i128,
}

impl FromIterator<i64> for Gains {
    fn from_iter<I: IntoIterator<Item = i64>>(gains: I) -> Self {
        gains.into_iter().map(i128::from).fold(Self::default(), |all, gain| Self {
            trials: all.trials + 1,
            sum: all.sum + gain,
            squares: all.squares + gain * gain,
        })
    }
}

impl Gains {
    /// The sum of their squared distances from their mean.
    pub(crate) fn scatter(&self) -> i128 {
        self.squares - self.sum * self.sum / self.trials.max(1)
    }

    pub(crate) fn standard_error(&self) -> i64 {
        (self.scatter() / (self.trials * (self.trials - 1)).max(1)).isqrt() as i64
    }

    /// Whether their mean is above 0 by two standard errors. One made-up `swing` keeps a few trials that happen to
    /// agree from settling the matter.
    pub(crate) fn are_clear(&self, swing: i64) -> bool {
        self.sum > 0 && self.sum.pow(2) > 4 * (self.scatter() + i128::from(swing).pow(2))
    }
}
