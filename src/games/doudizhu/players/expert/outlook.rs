//! What the network expects of each move.

use super::clues::Clues;
use super::inputs::{HEADS, INPUTS, Seen};
use crate::bits::{Bits, HotLoop, fastest};
use crate::games::doudizhu::plays::Reading;
use crate::games::doudizhu::state::{Doudizhu, Phase};
use crate::games::doudizhu::types::Move;
use crate::rulebook::{Rulebook, after, legal_moves};
use crate::seat::Seat;
use crate::thinking::{Activity, Change, Input, Network, POWER_ONE, Shape, Sums, two_to_the};

pub(super) const VALUER: Shape = Shape { inputs: INPUTS, tiles: 4, heads: HEADS };

/// The integer that stands for one point, and for a sure win.
pub(super) const ONE: i64 = POWER_ONE;

/// How a game will go for one seat. Points are in units of `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outlook {
    /// The chance of winning. A deal that is passed out counts as half a win.
    pub win: i64,
    /// The points that it gains on average if it wins, and those that it pays if it loses.
    pub gain: i64,
    pub loss: i64,
}

impl Outlook {
    /// The outputs are logarithms: of the odds, and of how many times the stake will still grow in a win and in a loss.
    #[inline]
    fn of_outputs(activity: &Activity, stake: i64) -> Self {
        let outputs = activity.outputs();
        let odds = two_to_the(outputs[0]);
        Self {
            win: ONE * odds / (ONE + odds),
            gain: stake * two_to_the(outputs[1]),
            loss: stake * two_to_the(outputs[2]),
        }
    }

    /// The same under the switch `cap`, of which the network knows nothing.
    #[inline]
    fn within(self, cap: u32, is_landlord: bool) -> Self {
        if cap == 0 {
            return self;
        }
        let most = ONE * i64::from(cap) * if is_landlord { 2 } else { 1 };
        Self { win: self.win, gain: self.gain.min(most), loss: self.loss.min(most) }
    }

    /// The sure outlook of a game that is over.
    pub(super) fn at_end(game: &Doudizhu, seat: Seat) -> Option<Self> {
        let score = game.end()?.scores[seat.index()] / i64::from(game.rules.base);
        Some(Self { win: ONE * (score.signum() + 1) / 2, gain: ONE * score.abs(), loss: ONE * score.abs() })
    }

    #[inline]
    pub(super) fn points(self) -> i64 {
        (self.win * self.gain - (ONE - self.win) * self.loss) / ONE
    }

    /// The same, if a win brought so many points more.
    pub(super) fn with_prize(self, prize: i64) -> Self {
        Self { gain: self.gain + prize, ..self }
    }

    /// Roughly the standard deviation of the score. Even a sure result has some, since bombs and springs change it.
    pub(super) fn spread(self) -> i64 {
        let of_winning = (self.win * (ONE - self.win)).isqrt();
        (self.gain + self.loss) * (of_winning + ONE / 6) / ONE
    }
}

/// The points that a seat would win or lose if the stakes stayed as they are.
#[inline]
pub(super) fn stake_of(game: &Doudizhu, seat: Seat) -> i64 {
    if !game.has_landlord() {
        return game.stake.max(1).into();
    }
    game.scores_if(true)[seat.slot()].abs() / i64::from(game.rules.base)
}

/// A legal move, and what the network expects of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Valued {
    pub choice: Move,
    /// How its cards are read, if it plays any.
    pub play: Option<Reading>,
    pub outlook: Outlook,
}

/// Values the moves of one position after another. It keeps only buffers between them.
pub(super) struct Valuer<'a> {
    network: &'a Network,
    /// The legal moves of the latest position, in their order.
    pub moves: Vec<Valued>,
    common: Vec<Input>,
    removed: Vec<Input>,
    added: Vec<Input>,
    sums: Sums,
    activity: Activity,
}

impl<'a> Valuer<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Self {
            network,
            moves: Vec::new(),
            common: Vec::new(),
            removed: Vec::new(),
            added: Vec::new(),
            sums: Sums::default(),
            activity: Activity::default(),
        }
    }

    /// Lists the legal moves, without their outlooks. Returns the move if there is only one.
    #[inline(always)]
    pub(super) fn list(&mut self, game: &Doudizhu) -> Option<Move> {
        let unvalued = |choice, play| Valued { choice, play, outlook: Outlook { win: 0, gain: 0, loss: 0 } };
        self.moves.clear();
        if game.phase == Phase::Play {
            self.moves.extend((!game.must_lead()).then_some(unvalued(Move::Pass, None)));
            game.options().each(|cards, play| self.moves.push(unvalued(Move::Play(cards), Some(play))));
        } else {
            self.moves.extend(legal_moves(game).into_iter().map(|choice| unvalued(choice, None)));
        }
        if let [only] = self.moves[..] { Some(only.choice) } else { None }
    }

    /// Gives each listed move its outlook, and returns the first of the best.
    pub(super) fn value(&mut self, game: &Doudizhu, clues: &Clues) -> Valued {
        fastest(Valuing { valuer: self, game, clues })
    }

    #[inline(always)]
    fn value_each(&mut self, game: &Doudizhu, clues: &Clues) -> Valued {
        let seen = Seen::new(game);
        self.common.clear();
        seen.position(clues, &mut self.common);
        self.network.sum(&self.common, &mut self.sums);
        let stake = stake_of(game, game.turn);
        let mut best = 0;
        for place in 0..self.moves.len() {
            self.moves[place].outlook = self.outlook(&seen, self.moves[place], stake);
            if self.moves[place].outlook.points() > self.moves[best].outlook.points() {
                best = place;
            }
        }
        self.moves[best]
    }

    #[inline(always)]
    fn outlook(&mut self, seen: &Seen, valued: Valued, stake: i64) -> Outlook {
        let game = seen.game;
        let mut stake = if valued.play.is_some_and(|play| play.kind.explodes()) { 2 * stake } else { stake };
        let mut is_landlord = game.landlord == game.turn;
        if game.phase != Phase::Play || valued.choice == Move::Play(seen.hand) {
            let next = after(game, valued.choice);
            if let Some(outlook) = Outlook::at_end(&next, game.turn) {
                return outlook;
            }
            stake = stake_of(&next, game.turn);
            is_landlord =
                if next.has_landlord() { next.landlord == game.turn } else { valued.choice != Move::Pass };
        }
        self.evaluate(seen, valued);
        Outlook::of_outputs(&self.activity, stake).within(game.rules.cap, is_landlord)
    }

    #[inline(always)]
    fn evaluate(&mut self, seen: &Seen, valued: Valued) {
        self.removed.clear();
        self.added.clear();
        seen.after(valued.choice, valued.play, &mut self.removed, &mut self.added);
        let change = Change { removed: &self.removed, added: &self.added };
        self.network.evaluate(&self.sums, change, seen.head(), &mut self.activity);
    }

    /// All the inputs of a move that was just valued and does not end the game, with the head and the activity.
    #[cfg(feature = "train")]
    pub(super) fn evaluation(&mut self, game: &Doudizhu, valued: Valued) -> (Vec<Input>, usize, Activity) {
        let seen = Seen::new(game);
        self.evaluate(&seen, valued);
        let mut inputs = Vec::with_capacity(self.common.len() + self.added.len());
        inputs.extend(self.common.iter().filter(|input| !self.removed.contains(input)));
        inputs.extend(&self.added);
        (inputs, seen.head(), self.activity.clone())
    }
}

pub(super) struct Valuing<'a, 'n> {
    pub valuer: &'a mut Valuer<'n>,
    pub game: &'a Doudizhu,
    pub clues: &'a Clues,
}

impl HotLoop for Valuing<'_, '_> {
    type Output = Valued;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Valued {
        self.valuer.value_each(self.game, self.clues)
    }
}
