//! The audit of the play at Zha Jin Hua.
//!
//! Bets tell a good reader much about a rival's hand, so luck is measured only where they tell nothing: in a seat's own
//! unseen cards, and in which of two close hands is the better.

use crate::cards::CardSet;
use crate::chance::Rng;
use crate::games::zhajinhua::hands::Kind;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::{Hindsight, Luck, Priced, Watched, Worth};

const HANDS: f64 = 22_100.0;
/// Two hands of one kind are close if this share of the hands above one's own lies between them at most.
const CLOSE: f64 = 0.25;
/// What a bet counts beside a fold. A seat bets many times in a game, and folds once.
const WEIGHT_OF_A_BET: f64 = 0.3;
/// A rival who stays in has the better of two close hands a little more often. This share is allowed for that.
const ALLOWANCE: f64 = 0.35;

impl Zhajinhua {
    /// The share of all hands that are worse.
    fn standing(&self, hand: CardSet) -> f64 {
        self.rules.hands_below(hand) as f64 / HANDS
    }

    /// From -1 if the hidden cards are against the seat to act, to 1 if they favour it. There is none if they are far
    /// from its own.
    fn favour(&self) -> Option<f64> {
        let own = self.hands[self.turn.index()];
        let standing = self.standing(own);
        if !self.has_looked(self.turn) {
            return Some(2.0 * standing - 1.0);
        }
        let hands = self.rivals().map(|rival| self.hands[rival.index()]);
        let best = hands.max_by_key(|&hand| self.rules.hands_below(hand))?;
        let lead = standing - self.standing(best);
        let is_close =
            lead != 0.0 && lead.abs() <= CLOSE * (1.0 - standing) && Kind::of(own) == Kind::of(best);
        is_close.then_some(lead.signum())
    }
}

fn luck_of(decision: &Priced<Zhajinhua>) -> Option<Luck> {
    let game = decision.turn.before.state;
    // A comparison shows something of two hands.
    if decision.turn.before.history.iter().any(|(_, choice)| matches!(choice, Move::Compare(_))) {
        return None;
    }
    let boldness = match decision.turn.choice {
        Move::Look | Move::Fold => -1.0,
        Move::Call | Move::Raise(_) | Move::Compare(_) => WEIGHT_OF_A_BET,
    };
    let fit = boldness * game.favour()?;
    let evidence = if game.has_looked(game.turn) { [fit - ALLOWANCE * fit.abs(), 0.0] } else { [0.0, fit] };
    Some(Luck { gain: fit * f64::from(game.pot()) / 2.0, evidence })
}

fn luck_of_each(decisions: &[Priced<Zhajinhua>], _: &mut Rng) -> Vec<Option<Luck>> {
    decisions.iter().map(luck_of).collect()
}

impl Watched for Zhajinhua {
    const HINDSIGHT: Option<Hindsight<Self>> = Some(Hindsight { unit: Worth::Chips, luck: luck_of_each });
    const HAS_GIFTS: bool = true;

    fn setting(&self) -> Option<usize> {
        let is_late = self.round > 2;
        Some(
            usize::from(self.has_looked(self.turn))
                + 2 * usize::from(self.stake > 1)
                + 4 * usize::from(is_late),
        )
    }
}
