//! What a bot is told about a game.

use serde_json::Value;

use super::rules::Rulebook;
use super::view::View;
use crate::json::Members;

/// How many cards each hand and each pile has, as JSON objects.
#[derive(Default)]
pub(crate) struct Sizes {
    pub hands: Value,
    pub piles: Value,
}

/// A seat's view as the bot protocol has it.
pub(crate) trait Viewed: Rulebook {
    /// Writes all fields but the history. They come in the order of the alphabet, as bots have always had them.
    fn write_view(view: &View<Self>, sizes: Sizes, fields: &mut Members);

    /// For a game whose masked position forgets how many cards lie face down.
    #[inline]
    fn sizes(&self) -> Sizes {
        Sizes::default()
    }
}
