//! The rules that can be broken, beside those that every game has.

use crate::rulebook::RuleName;

pub(super) const CARD_NOT_HELD: RuleName = RuleName::new("card_not_held");
pub(crate) const MUST_FOLLOW_SUIT: RuleName = RuleName::new("must_follow_suit");
