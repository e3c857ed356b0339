//! The rules that can be broken, beside those that every game has.

use crate::rulebook::RuleName;

pub(super) const ALREADY_LOOKED: RuleName = RuleName::new("already_looked");
pub(super) const ILLEGAL_BID: RuleName = RuleName::new("illegal_bid");
pub(super) const TOO_EARLY: RuleName = RuleName::new("too_early");
pub(super) const BAD_TARGET: RuleName = RuleName::new("bad_target");
