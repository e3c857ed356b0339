//! The game that the strategy solves, with a summary in place of the history. A change here needs a new strategy.

use crate::games::zhajinhua::players::expert::betting::{Betting, Level};
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::switches::Rules;
use crate::games::zhajinhua::types::Move;

/// Ten rounds of two seats. Nobody may compare in the first.
pub(super) const TURNS: u8 = 20;
pub(super) const TURNS_WITH_COMPARING: u8 = 18;
const HIGHEST_STAKE: u8 = 5;
/// The sizes of pot that are told apart.
pub(super) const POTS: [u32; 28] = [
    2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 19, 22, 26, 30, 35, 41, 48, 56, 65, 75, 87, 100, 116, 134, 155, 180,
    210,
];

pub(crate) fn is_solved(rules: Rules) -> bool {
    let turns_with_comparing = 2 * (rules.rounds + 1).saturating_sub(rules.compare_from);
    let betting = (2 * rules.rounds, turns_with_comparing, rules.max_stake);
    rules.seats().len() == 2 && betting == (TURNS, TURNS_WITH_COMPARING, HIGHEST_STAKE.into())
}

pub(super) fn nearest_pot(chips: u32) -> usize {
    POTS.windows(2).filter(|pair| pair[0] + pair[1] <= 2 * chips).count()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// A blind seat never folds, since it can look first for nothing.
    LookOrFold,
    Call,
    Compare,
    Raise(u8),
}

pub(super) const ACTIONS: [Action; 7] = {
    use Action::{Call, Compare, LookOrFold, Raise};
    [LookOrFold, Call, Compare, Raise(2), Raise(3), Raise(4), Raise(5)]
};

impl Action {
    /// One that the rules do not allow is a call. Only a spot that stands in for another has such.
    pub(super) fn to_move(self, game: &Zhajinhua) -> Move {
        match self {
            Self::LookOrFold if game.has_looked(game.turn) => Move::Fold,
            Self::LookOrFold => Move::Look,
            Self::Compare if game.may_compare() => Move::Compare(game.seat_after(game.turn)),
            Self::Raise(stake) if u16::from(stake) > game.stake => Move::Raise(stake.into()),
            _ => Move::Call,
        }
    }
}

/// A decision, as the seat to act sees it but for its hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    /// With this one.
    pub turns_left: u8,
    pub own: Level,
    pub rival: Level,
    pub stake: u8,
    /// A place in [`POTS`].
    pub pot: usize,
}

impl Spot {
    pub(super) const COUNT: usize =
        Self { turns_left: 0, own: Level(0), rival: Level(0), stake: 1, pot: 0 }.number();

    pub(super) fn of(game: &Zhajinhua, betting: &Betting) -> Self {
        Self {
            turns_left: 2 * (game.rules.rounds - game.round) + 1 + u8::from(game.turn == game.first),
            own: betting.conduct(game.turn).level,
            rival: betting.conduct(game.seat_after(game.turn)).level,
            stake: game.stake as u8,
            pot: nearest_pot(game.pot()),
        }
    }

    /// Every action leads to a spot with a higher number.
    pub(super) const fn number(self) -> usize {
        let mut number = (TURNS - self.turns_left) as usize;
        number = number * Level::COUNT as usize + self.own.0 as usize;
        number = number * Level::COUNT as usize + self.rival.0 as usize;
        number = number * HIGHEST_STAKE as usize + self.stake as usize - 1;
        number * POTS.len() + self.pot
    }

    pub(super) fn has_looked(self) -> bool {
        self.own != Level::BLIND
    }
}
