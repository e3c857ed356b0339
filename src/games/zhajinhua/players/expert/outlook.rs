//! What the network expects of each move, and the mixed strategy that follows from that.

use super::betting::Betting;
use super::inputs::{HEADS, INPUTS, describe};
use crate::bits::{Bits, HotLoop, fastest};
use crate::chance::Rng;
use crate::games::zhajinhua::state::Zhajinhua;
use crate::games::zhajinhua::types::Move;
use crate::thinking::{Activity, Change, Input, Network, OUTPUT_ONE, Shape, Sums, two_to_the};

pub(super) const SHAPE: Shape = Shape { inputs: INPUTS, tiles: 2, heads: HEADS };

/// A move that is worse than the best by so many [`OUTPUT_ONE`]ths of the scale is made half as often.
const TEMPERATURE: i32 = 20;

/// The output of a comparison follows these, by the place of the rival.
const LOOK: usize = 0;
const CALL: usize = 1;
const FIRST_RAISE: usize = 2;
const FIRST_COMPARISON: usize = 5;

/// A move, and the chips that the seat can expect to gain from now on, in [`OUTPUT_ONE`]ths of the scale.
#[derive(Clone, Copy)]
pub(super) struct Valued {
    pub choice: Move,
    pub gain: i16,
    /// A fold gains exactly nothing, and needs none.
    #[cfg_attr(not(feature = "train"), allow(dead_code))]
    pub output: Option<usize>,
}

/// The moves that the expert chooses among.
pub(super) struct Outlook {
    pub moves: Vec<Valued>,
    /// The chips that an output of 1 stands for.
    pub scale: u32,
}

impl Outlook {
    pub(super) fn best(&self) -> Valued {
        self.moves
            .iter()
            .copied()
            .reduce(|best, next| if next.gain > best.gain { next } else { best })
            .unwrap_or(FOLD)
    }

    /// How often it makes each move, against 2^16 for the best.
    pub(super) fn weights(&self) -> impl Iterator<Item = i64> + Clone {
        let most = i32::from(self.best().gain);
        self.moves.iter().map(move |valued| {
            let halvings = (most - i32::from(valued.gain)) * i32::from(OUTPUT_ONE) / TEMPERATURE;
            two_to_the(-halvings.min(i16::MAX.into()) as i16)
        })
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Move {
        let mut ticket = (rng.next_word() % self.weights().sum::<i64>() as u64) as i64;
        let drawn = self.weights().position(|weight| {
            ticket -= weight;
            ticket < 0
        });
        self.moves[drawn.unwrap_or(0)].choice
    }

    /// The one of its moves that stands for any legal move: a raise by the nearest, and a comparison by one with a rival
    /// that has done the same.
    pub(super) fn like(&self, choice: Move, betting: &Betting) -> Valued {
        let distance = |valued: &Valued| match (valued.choice, choice) {
            (Move::Raise(one), Move::Raise(other)) => Some(one.abs_diff(other)),
            (Move::Compare(one), Move::Compare(other)) => {
                (betting.conduct(one) == betting.conduct(other)).then_some(0)
            }
            (one, other) => (one == other).then_some(0),
        };
        let near = self.moves.iter().filter_map(|valued| Some((distance(valued)?, *valued)));
        near.min_by_key(|&(distance, _)| distance).map_or(FOLD, |(_, valued)| valued)
    }
}

const FOLD: Valued = Valued { choice: Move::Fold, gain: 0, output: None };

/// Values one decision after another. It keeps only buffers between them.
pub(super) struct Valuer<'n> {
    network: &'n Network,
    /// The inputs, the head and the activity of the latest decision.
    pub inputs: Vec<Input>,
    pub head: usize,
    pub activity: Activity,
    nothing: Sums,
}

impl<'n> Valuer<'n> {
    pub(super) fn new(network: &'n Network) -> Self {
        Self { network, inputs: Vec::new(), head: 0, activity: Activity::default(), nothing: Sums::default() }
    }

    /// A blind seat never folds, since it can look first for nothing. It raises by 1, to twice the stake, or to the top.
    pub(super) fn outlook(&mut self, game: &Zhajinhua, betting: &Betting) -> Outlook {
        let rivals = betting.rivals(game);
        self.head = describe(game, betting, &rivals, &mut self.inputs);
        fastest(&mut *self);
        let valued =
            |choice, output| Valued { choice, gain: self.activity.outputs()[output], output: Some(output) };
        let mut moves = Vec::with_capacity(FIRST_COMPARISON + rivals.len());
        moves.push(if game.has_looked(game.turn) { FOLD } else { valued(Move::Look, LOOK) });
        moves.push(valued(Move::Call, CALL));
        let mut above = game.rules.max_stake + 1;
        for (output, stake) in (FIRST_RAISE..).zip([game.rules.max_stake, 2 * game.stake, game.stake + 1]) {
            if game.stake < stake && stake < above {
                moves.push(valued(Move::Raise(stake), output));
                above = stake;
            }
        }
        for (place, &rival) in rivals.iter().enumerate().filter(|_| game.may_compare()) {
            if place == 0 || betting.conduct(rival) != betting.conduct(rivals[place - 1]) {
                moves.push(valued(Move::Compare(rival), FIRST_COMPARISON + place));
            }
        }
        let coming_stake = game.rules.max_stake.min(4 * game.stake + 4);
        Outlook { moves, scale: game.pot() + 2 * u32::from(game.stake + coming_stake) }
    }
}

impl HotLoop for &mut Valuer<'_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bits>(self, _: B) {
        let change = Change { removed: &[], added: &self.inputs };
        self.network.evaluate(&self.nothing, change, self.head, &mut self.activity);
    }
}
