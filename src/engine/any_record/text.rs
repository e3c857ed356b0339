//! Writing a record of any game, for a log, for training or for a person.

use crate::engine::decisions::{DecisionLines, LineSink};
use crate::engine::log::Form;
use crate::engine::replayed::Replayed;
use crate::error::Result;
use crate::record::Story;
use crate::rulebook::Playable;

/// The forms in which a record is written.
pub(crate) trait RecordText {
    #[cfg(test)]
    fn write(&self, form: Form, out: &mut Vec<u8>);
    /// Leaves out the last notes if the record would be too large to read, and returns how many.
    fn write_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64>;
    fn write_decisions(&self, lines: DecisionLines, out: &mut dyn LineSink) -> Result<()>;
    fn story(&self) -> Story;
}

impl<G: Playable> RecordText for Replayed<G> {
    #[cfg(test)]
    fn write(&self, form: Form, out: &mut Vec<u8>) {
        self.write_line(form, out);
    }

    fn write_within_limit(&self, form: Form, out: &mut Vec<u8>) -> Result<u64> {
        self.write_line_within_limit(form, out)
    }

    fn write_decisions(&self, lines: DecisionLines, out: &mut dyn LineSink) -> Result<()> {
        Replayed::write_decisions(self, lines, out)
    }

    fn story(&self) -> Story {
        self.tell()
    }
}
