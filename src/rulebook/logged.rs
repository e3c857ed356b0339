//! A game's own events in a record.

use super::rules::Rulebook;
use super::violation::Checked;
use crate::error::Result;
use crate::json::{Fields, Out, Value};
use crate::seat::Seat;

/// Writes any text so that it stays text in some format.
pub(crate) type Escape = fn(&str, &mut Vec<u8>);

/// How a game's deal, events and moves are spelled in a record.
pub(crate) trait Logged: Rulebook {
    /// The event types, without `deal`, `end` and `stop`.
    const TYPES: &'static [&'static str];
    /// What reading one part of a record must remember for the next.
    type Reading: Default + Send;
    /// An entry of a move list, whose meaning may depend on the phase.
    type Listed: Copy;

    /// An error makes the record unreadable, and a deal that fails its check makes it illegal.
    fn read_deal(
        rules: &Self::Rules,
        fields: &Fields,
        reading: &mut Self::Reading,
    ) -> Result<Checked<Self::Deal>>;

    /// Reads an event whose type is `name`, one of [`Self::TYPES`].
    fn read_event(
        rules: &Self::Rules,
        name: &str,
        fields: &Fields,
        reading: &mut Self::Reading,
    ) -> Result<Self::Event>;

    fn read_move(rules: &Self::Rules, text: &str, reading: &mut Self::Reading) -> Result<Self::Listed>;

    /// A quick way for [`Self::read_move`], from the bytes that [`Value::short`] gives. It may know only the usual spellings.
    #[inline]
    fn read_short_move(_bytes: u64) -> Option<Self::Listed> {
        None
    }

    /// Makes such a move for the seat that is due, if it is legal, and gives `keep` its event and its outcomes.
    /// It may refuse any move, which is then judged in the usual way.
    #[inline(always)]
    fn play_short_move(&mut self, bytes: u64, keep: impl FnMut(Self::Event)) -> bool {
        self.check_and_play_short_move(bytes, keep)
    }

    /// The usual way to do that.
    #[inline(always)]
    fn check_and_play_short_move(&mut self, bytes: u64, mut keep: impl FnMut(Self::Event)) -> bool {
        let (Some(listed), Some(seat)) = (Self::read_short_move(bytes), self.to_act()) else { return false };
        let Ok(checked) = self.check(&self.listed_event(listed, seat)) else { return false };
        keep(checked);
        self.apply_unchecked(checked, keep);
        true
    }

    /// Reads a move that a move list gives as a list of cards.
    fn read_move_of_cards(
        rules: &Self::Rules,
        cards: Value,
        reading: &mut Self::Reading,
    ) -> Result<Self::Listed> {
        let mut words = Vec::new();
        cards.each(|card| card.word().map(|word| words.push(word)))?;
        Self::read_move(rules, &words.join(" "), reading)
    }

    /// The event that `seat` asks for with a listed move, not yet checked.
    fn listed_event(&self, listed: Self::Listed, seat: Seat) -> Self::Event;

    /// Writes a move as it prints. A game whose moves have only letters, digits, spaces and inner hyphens can
    /// write them itself, without `escape`.
    fn write_move(choice: Self::Move, out: &mut Vec<u8>, escape: Escape) {
        escape(&choice.to_string(), out);
    }

    /// How a move list spells an outcome that a record states.
    fn spell_stated(_event: &Self::Event) -> Option<String> {
        None
    }

    /// How it spells a decision or such an outcome.
    fn spell(event: &Self::Event) -> Option<String> {
        Self::choice(event).map(|choice| choice.to_string()).or_else(|| Self::spell_stated(event))
    }

    /// A fuller spelling of a decision, if its move would not give this very event back in this position.
    #[inline]
    fn spell_exactly(&self, _event: &Self::Event) -> Option<String> {
        None
    }

    /// Writes the deal's fields, without braces.
    fn write_deal(deal: &Self::Deal, out: &mut impl Out);

    /// Writes a comma and the event's object.
    fn write_event(event: &Self::Event, out: &mut impl Out);

    /// Guesses the decision at the start of `text`, supposing that [`Self::write_event`] wrote it. A
    /// wrong guess does no harm: the scanner writes it back and compares. Without a guess the record is parsed.
    #[inline]
    fn peek(&self, _text: &[u8]) -> Option<Self::Event> {
        None
    }

    /// Guesses that decision's length from the text alone, if that is quick, so that the processor can
    /// start on the next one before this one is known.
    #[inline]
    fn peek_length(&self, _text: &[u8]) -> Option<usize> {
        None
    }
}
