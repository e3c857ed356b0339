//! What the network expects of a position.

use std::sync::LazyLock;

use super::inputs::{HEADS, INPUTS, describe};
use crate::bits::{Bits, HotLoop, fastest};
use crate::games::beast::board::{Square, squares};
use crate::games::beast::state::Beast;
use crate::games::beast::types::Event;
use crate::rulebook::Rulebook;
use crate::thinking::{Activity, Change, Input, Network, POWER_ONE, Shape, Sums, two_to_the};

pub(super) const SHAPE: Shape = Shape { inputs: INPUTS, tiles: 2, heads: HEADS };

/// `kibitzer train beast` makes the file. It is unpacked on first use.
pub(super) static LEARNT: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(SHAPE, &mut &include_bytes!("weights.bin")[..])
        .expect("the weights were trained for these inputs")
});

/// A *value* is the score that the side to act can expect, and this one is a win.
pub(super) const WIN: i32 = 16_000;
/// The network is never surer than this, so that a win which the search has seen comes first.
pub(super) const NEARLY_WON: i32 = 15_600;

/// The values of a position, as the first outputs of the network give them.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub best: i16,
    /// That of the best move which takes no face-up piece.
    pub without_capture: i16,
    /// That of the best move which turns a piece up.
    pub of_gamble: i16,
}

/// What a move does, as far as the search cares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Capture,
    Step,
    /// A flip or a blind attack, of this square.
    Gamble(Square),
}

impl Kind {
    pub(super) fn of(game: &Beast, event: Event) -> Self {
        match event {
            Event::Flip { square, .. } => Self::Gamble(square),
            Event::Attack { to, .. } if game.face_down & to.bit() != 0 => Self::Gamble(to),
            Event::Attack { .. } => Self::Capture,
            _ => Self::Step,
        }
    }
}

pub(super) fn played(game: &Beast, event: Event) -> Beast {
    let mut next = game.clone();
    next.apply_unchecked(event, |_| {});
    next
}

/// The position after a gamble on `square`, for each piece that may lie there. They are equally likely.
pub(super) fn outcomes(game: &Beast, event: Event, square: Square) -> impl Iterator<Item = Beast> {
    squares(game.face_down).map(move |other| {
        let mut next = game.clone();
        let piece = game.piece(other);
        next.put(other, game.piece(square));
        next.put(square, piece);
        let event =
            if let Event::Flip { seat, .. } = event { Event::Flip { seat, square, piece } } else { event };
        next.apply_unchecked(event, |_| {});
        next
    })
}

/// The value of a game that is over.
pub(super) fn at_end(game: &Beast) -> Option<i32> {
    Some(WIN * game.end()?.scores[game.turn.index()] as i32)
}

/// Values one position after another. It keeps only buffers between them.
pub(super) struct Valuer<'n> {
    network: &'n Network,
    /// The inputs, the head and the activity of the latest position.
    pub inputs: Vec<Input>,
    pub head: usize,
    pub activity: Activity,
    nothing: Sums,
}

impl<'n> Valuer<'n> {
    pub(super) fn new(network: &'n Network) -> Self {
        Self { network, inputs: Vec::new(), head: 0, activity: Activity::default(), nothing: Sums::default() }
    }

    pub(super) fn outlook(&mut self, game: &Beast) -> Outlook {
        fastest(Valuing { valuer: self, game })
    }
}

pub(super) struct Valuing<'a, 'n> {
    pub valuer: &'a mut Valuer<'n>,
    pub game: &'a Beast,
}

impl HotLoop for Valuing<'_, '_> {
    type Output = Outlook;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Outlook {
        let Valuer { network, inputs, head, activity, nothing } = self.valuer;
        *head = describe(self.game, inputs);
        network.evaluate(nothing, Change { removed: &[], added: inputs }, *head, activity);
        // An output is the logarithm of the odds of winning, with a draw as half.
        let value = |place: usize| {
            let odds = two_to_the(activity.outputs()[place]);
            (i64::from(NEARLY_WON) * (odds - POWER_ONE) / (odds + POWER_ONE)) as i16
        };
        Outlook { best: value(0), without_capture: value(1), of_gamble: value(2) }
    }
}
