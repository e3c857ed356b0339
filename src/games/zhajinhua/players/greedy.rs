//! The rules of thumb of `greedy`: it weighs its chance of having the best hand against the pot.

use crate::cards::CardSet;
use crate::chance::mix;
use crate::games::zhajinhua::hands::HANDS;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::switches::Rules;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::View;
use crate::thinking::RulesOfThumb;

/// Chances are whole numbers, and this one is certainty.
const CERTAIN: u32 = 1000;
/// From this chance on, a hand raises a little and stays for a few rounds.
const STRONG: u32 = 600;
/// From this chance on, it raises all that it may and stays to the end.
const VERY_STRONG: u32 = 850;
/// The round from which a strong hand compares.
const PATIENCE: u8 = 4;
/// One hand in so many is played as a strong one, up to the round in which a bluff is given up.
const HANDS_PER_BLUFF: u64 = 16;
const LAST_ROUND_OF_A_BLUFF: u8 = 2;

/// All that `greedy` notes about a hand.
#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    /// The chance that it beats a random hand.
    chance: u32,
    pub bluffs: bool,
}

impl Appraisal {
    pub(super) fn of(hand: CardSet, rules: Rules) -> Self {
        Self::at(rules.hands_below(hand), hand)
    }

    /// That of a hand which beats so many others.
    pub(super) fn at(hands_below: usize, hand: CardSet) -> Self {
        Self {
            chance: hands_below as u32 * CERTAIN / HANDS as u32,
            // The other seats cannot foresee the cards, so those stand in for chance.
            bluffs: mix(hand.0).is_multiple_of(HANDS_PER_BLUFF),
        }
    }
}

impl RulesOfThumb for Zhajinhua {
    fn greedy(view: &View<Self>) -> Option<Move> {
        let game = &view.masked;
        Some(game.rule_of_thumb(Appraisal::of(view.hand().unwrap_or_default(), game.rules)))
    }
}

impl Zhajinhua {
    /// The move of the seat to act. The appraisal of its hand counts only once it has looked.
    pub(super) fn rule_of_thumb(&self, appraisal: Appraisal) -> Move {
        if !self.has_looked(self.turn) {
            let is_cheap = self.round() == 1 && self.stake == 1;
            return if is_cheap { Move::Call } else { Move::Look };
        }
        let chance = self.chance_of_best_hand(appraisal);
        let is_bluffing = appraisal.bluffs && self.round() <= LAST_ROUND_OF_A_BLUFF;
        if chance >= VERY_STRONG {
            return self.raise_or_call(self.rules.max_stake);
        }
        if is_bluffing || (chance >= STRONG && self.round() < PATIENCE) {
            return self.raise_or_call(self.stake + 1);
        }
        let way_on = if self.may_compare() { Move::Compare(self.seat_after(self.turn)) } else { Move::Call };
        let cost = u64::from(self.cost(self.turn, way_on));
        let is_worth_it = u64::from(chance) * (u64::from(self.pot()) + cost) >= u64::from(CERTAIN) * cost;
        if is_worth_it { way_on } else { Move::Fold }
    }

    /// A rival that has looked and stayed counts as the best of several random hands.
    fn chance_of_best_hand(&self, appraisal: Appraisal) -> u32 {
        let hands_of_one_that_looked = if self.stake > 1 { 4 } else { 2 };
        let hands_to_beat: u32 = self
            .rivals()
            .map(|rival| if self.has_looked(rival) { hands_of_one_that_looked } else { 1 })
            .sum();
        (0..hands_to_beat).fold(CERTAIN, |chance, _| chance * appraisal.chance / CERTAIN)
    }

    fn raise_or_call(&self, stake: u16) -> Move {
        if self.stake < self.rules.max_stake { Move::Raise(stake) } else { Move::Call }
    }
}
