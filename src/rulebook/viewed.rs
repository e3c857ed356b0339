//! What a bot is told about a game.

use super::rules::Rulebook;
use super::view::View;
use crate::json::Members;

/// A seat's view as the bot protocol has it.
pub(crate) trait Viewed: Rulebook {
    /// Writes the game's own fields of the view.
    fn write_view(view: &View<Self>, fields: &mut Members);

    /// More fields of that view, for a game whose masked position forgets how many cards lie face down.
    fn write_sizes(&self, _fields: &mut Members) {}
}
