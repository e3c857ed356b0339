//! The moves so far, summed up as what each seat has shown.

use crate::games::zhajinhua::players::look_back::{Step, look_back};
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::rulebook::View;
use crate::seat::{MOST_SEATS, Seat};

/// How much a seat has shown of its hand. It grows with each bet on cards that the seat has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level(pub u8);

impl Level {
    pub(super) const BLIND: Self = Self(0);
    pub(super) const JUST_LOOKED: Self = Self(1);
    pub(super) const COUNT: u8 = 10;

    fn plus(self, more: u8) -> Self {
        if self == Self::BLIND { self } else { Self((self.0 + more).min(Self::COUNT - 1)) }
    }

    /// A large bet says more than a small one, and a raise more than a call.
    pub(super) fn after_bet(self, cost: u32, pot: u32, is_raise: bool) -> Self {
        self.plus(1 + u8::from(3 * cost >= pot) + u8::from(is_raise))
    }
}

/// What one seat has done. One that has shown more sorts later.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conduct {
    pub level: Level,
    pub comparisons_won: u8,
    /// Its bets while it was blind, and since it has looked.
    pub bets: [Bets; 2],
    pub latest: Latest,
    /// The most rivals against which it has bet on cards that it had seen.
    pub crowd: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bets {
    pub raises: u8,
    /// The calls that it made when it could have raised, and those at the highest stake.
    pub meek_calls: u8,
    pub top_calls: u8,
}

/// A seat's latest bet.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Latest {
    #[default]
    None,
    Call,
    Comparison,
    LeastRaise,
    MiddleRaise,
    TopRaise,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Betting([Conduct; MOST_SEATS]);

impl Betting {
    pub(super) fn of(view: &View<Zhajinhua>) -> Self {
        let mut betting = Self::default();
        look_back(view).iter().for_each(|step| betting.note(step));
        betting
    }

    pub(super) fn conduct(&self, seat: Seat) -> Conduct {
        self.0[seat.index()]
    }

    /// The rivals of the seat to act, from the one that has shown least.
    pub(super) fn rivals(&self, game: &Zhajinhua) -> Vec<Seat> {
        let mut rivals = Vec::from_iter(game.rivals());
        rivals.sort_by_key(|&rival| self.conduct(rival));
        rivals
    }

    /// Makes a move in a game whose hands are all known.
    #[cfg(any(test, feature = "train"))]
    pub(super) fn play(&mut self, game: &mut Zhajinhua, choice: Move) {
        self.note(&Step::make(game, choice));
    }

    fn note(&mut self, &Step { ref before, seat, choice, comparison }: &Step) {
        let own = &mut self.0[seat.index()];
        let has_looked = before.has_looked(seat);
        let bets = &mut own.bets[usize::from(has_looked)];
        let top = before.rules.max_stake;
        match choice {
            Move::Look => return own.level = Level::JUST_LOOKED,
            Move::Fold => return,
            Move::Call if before.stake == top => bets.top_calls += 1,
            Move::Call => bets.meek_calls += 1,
            Move::Raise(_) => bets.raises += 1,
            Move::Compare(_) => {}
        }
        own.latest = match choice {
            Move::Raise(stake) if stake == top => Latest::TopRaise,
            Move::Raise(stake) if stake == before.stake + 1 => Latest::LeastRaise,
            Move::Raise(_) => Latest::MiddleRaise,
            Move::Compare(_) => Latest::Comparison,
            _ => Latest::Call,
        };
        own.level =
            own.level.after_bet(before.cost(seat, choice), before.pot(), matches!(choice, Move::Raise(_)));
        if has_looked {
            own.crowd = own.crowd.max(before.rivals().count() as u8);
        }
        if let Some(comparison) = comparison {
            self.0[comparison.outcome().0.index()].comparisons_won += 1;
        }
    }
}
