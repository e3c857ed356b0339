//! The public names of the rules that a record can break.

use crate::rulebook::{IllegalMove, RuleName};
use crate::words::named_enum;

named_enum! {
    /// A rule that can be broken. It prints and parses as its name in `verify --csv`.
    #[non_exhaustive]
    pub enum Rule as "rule" {
        /// An event of a type that cannot come now.
        UnexpectedEvent = "unexpected_event",
        /// A deal with the wrong number of cards or pieces in some place.
        WrongHandSize = "wrong_hand_size",
        /// A deal with a card or piece more often than the deck holds it.
        DuplicateCard = "duplicate_card",
        /// A deal that is not the one that its seed and index give.
        SeedMismatch = "seed_mismatch",
        /// A decision by a seat that is not due.
        OutOfTurn = "out_of_turn",
        /// An outcome other than the one that the rules give.
        WrongOutcome = "wrong_outcome",
        /// A record that runs out before `end` or `stop`.
        Truncated = "truncated",
        /// A card that the seat does not hold.
        CardNotHeld = "card_not_held",
        /// A card of another suit from a seat that holds the suit led.
        MustFollowSuit = "must_follow_suit",
        /// A bid or raise that is too low or too high, or a double or redouble out of place.
        IllegalBid = "illegal_bid",
        /// A claim of fewer tricks than are won, or more than can be.
        ImpossibleClaim = "impossible_claim",
        /// A pass by the seat that must lead.
        LeaderCannotPass = "leader_cannot_pass",
        /// Cards that form no play.
        NotAPlay = "not_a_play",
        /// A play that does not beat the last.
        DoesNotBeat = "does_not_beat",
        /// A flip of a square with no face-down piece.
        NotFaceDown = "not_face_down",
        /// A move or attack from a square with no face-up piece of the seat's colour.
        NotOwnPiece = "not_own_piece",
        /// A square that the piece cannot reach.
        Unreachable = "unreachable",
        /// A move to a square that is not empty, an attack on one with nothing to attack, or a comparison with no rival.
        BadTarget = "bad_target",
        /// An attack on a face-up piece that beats the attacker.
        CannotCapture = "cannot_capture",
        /// A second look at the seat's own cards.
        AlreadyLooked = "already_looked",
        /// A comparison of hands before the round from which it is allowed.
        TooEarly = "too_early",
        /// A rule that only its own game has. `rule_name` says which.
        Other = "other",
    }
}

impl Rule {
    pub(crate) fn named(rule: RuleName) -> Self {
        rule.name.parse().unwrap_or(Self::Other)
    }
}

impl IllegalMove {
    /// The rule that the move breaks.
    pub fn rule(&self) -> Rule {
        Rule::named(self.0.rule)
    }
}
