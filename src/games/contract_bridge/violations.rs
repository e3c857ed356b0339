//! The rules that can be broken, beside those that every game has.

use crate::rulebook::RuleName;

pub(super) const ILLEGAL_BID: RuleName = RuleName::new("illegal_bid");
pub(super) const IMPOSSIBLE_CLAIM: RuleName = RuleName { name: "impossible_claim", is_about_a_move: false };
