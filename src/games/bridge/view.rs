//! What a bot is told in simplified bridge.

use super::state::{Bridge, NOTATION};
use crate::rulebook::{View, Viewed};

impl Viewed for Bridge {
    fn view_json(view: &View<Self>) -> serde_json::Value {
        NOTATION.view_json(&view.masked.tricks, view.seat, view.dealer())
    }
}
