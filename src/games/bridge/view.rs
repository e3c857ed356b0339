//! What a bot is told in simplified bridge.

use super::state::{Bridge, NOTATION};
use crate::json::Members;
use crate::rulebook::{Sizes, View, Viewed};

impl Viewed for Bridge {
    fn write_view(view: &View<Self>, _: Sizes, fields: &mut Members) {
        let tricks = &view.masked.tricks;
        fields.add("dealer", view.dealer().name());
        NOTATION.write_hand("hand", tricks.hands[view.seat.slot()], fields);
        fields.add("seat", view.seat.name());
        NOTATION.write_tricks(tricks, fields);
    }
}
