//! What a bot is told in simplified bridge.

use super::state::{Bridge, NOTATION};
use crate::json::Members;
use crate::rulebook::{View, Viewed};

impl Viewed for Bridge {
    fn write_view(view: &View<Self>, fields: &mut Members) {
        NOTATION.write_view(&view.masked.tricks, view.seat, view.dealer(), fields);
    }
}
