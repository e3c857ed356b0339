//! The rules that can be broken, beside those that every game has.

use crate::rulebook::RuleName;

pub(super) const NOT_FACE_DOWN: RuleName = RuleName::new("not_face_down");
pub(super) const NOT_OWN_PIECE: RuleName = RuleName::new("not_own_piece");
pub(super) const UNREACHABLE: RuleName = RuleName::new("unreachable");
pub(super) const BAD_TARGET: RuleName = RuleName::new("bad_target");
pub(super) const CANNOT_CAPTURE: RuleName = RuleName::new("cannot_capture");
