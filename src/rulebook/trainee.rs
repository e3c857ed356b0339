//! What `kibitzer train` asks of whatever learns.

use std::ops::Range;

/// It learns from the games of a seed, in their order. The number of threads changes nothing.
pub(crate) trait Trainee: Send {
    /// The games that it plays between two changes of its weights. A run takes whole rounds of them.
    fn games_in_a_round(&self) -> u64;

    /// Plays one round and learns from it. `pace` scales its steps, and is from 0 to 1.
    fn learn_from(&mut self, games: Range<u64>, pace: f32);

    /// The file that the expert is built with.
    fn weights(&self) -> Vec<u8>;

    /// What its checkpoints hold. A trainee that is too large to save each minute has none.
    fn state(&mut self) -> Option<&mut dyn Saved>;
}

/// All that a run needs in order to go on.
pub(crate) trait Saved {
    fn save(&mut self, bytes: &mut Vec<u8>);

    /// Takes what [`Self::save`] wrote from the front of `bytes`, unless they are too few.
    fn restore(&mut self, bytes: &mut &[u8]) -> Option<()>;
}

/// Makes one that knows nothing yet, from a seed.
pub(crate) type NewTrainee = fn(u64) -> Box<dyn Trainee>;
