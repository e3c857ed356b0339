//! The rules that can be broken, beside those that every game has.

use crate::rulebook::RuleName;

pub(super) const ILLEGAL_BID: RuleName = RuleName::new("illegal_bid");
pub(super) const LEADER_CANNOT_PASS: RuleName = RuleName::new("leader_cannot_pass");
pub(super) const CARD_NOT_HELD: RuleName = RuleName::new("card_not_held");
pub(super) const NOT_A_PLAY: RuleName = RuleName::new("not_a_play");
pub(super) const DOES_NOT_BEAT: RuleName = RuleName::new("does_not_beat");
