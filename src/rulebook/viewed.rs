//! What a bot is told about a game.

use serde_json::{Map, Value};

use super::rules::Rulebook;
use super::view::View;

/// A seat's view as the bot protocol has it.
pub(crate) trait Viewed: Rulebook {
    /// The game's own fields of the view.
    fn view_json(view: &View<Self>) -> Value;

    /// More fields of that view, for a game whose masked position forgets how many cards lie face down.
    fn sizes_json(&self) -> Map<String, Value> {
        Map::new()
    }
}
