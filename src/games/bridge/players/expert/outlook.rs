//! What the network expects of each card.

use std::sync::LazyLock;

use super::clues::Clues;
use super::inputs::{HEADS, INPUTS, OF_A_SUIT, PLAYED, Seen};
use crate::bits::{Bits, HotLoop, fastest};
use crate::cards::{Card, Suit};
use crate::games::tricks::Tricks;
use crate::thinking::{Activity, Change, Input, Network, OUTPUT_ONE, Shape, Sums};

pub(super) const SHAPE: Shape = Shape { inputs: INPUTS, tiles: 2, heads: HEADS };

/// `kibitzer train bridge` makes the file. It is unpacked on first use.
pub(super) static LEARNT: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(SHAPE, &mut &include_bytes!("weights.bin")[..])
        .expect("the weights were trained for these inputs")
});

/// One trick, and a certain win, in an outlook.
pub(super) const TRICK: i32 = OUTPUT_ONE as i32 / 2;
const MAJORITY: u8 = 7;

/// What the side of the seat to act can expect.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// In all, with those that it has.
    pub tricks: i32,
    /// Its chance of taking the majority.
    pub win: i32,
}

impl Outlook {
    pub(super) fn at_end(total: u8) -> Self {
        Self { tricks: TRICK * i32::from(total), win: TRICK * i32::from(total >= MAJORITY) }
    }

    /// An output of 0 stands for half of what is still open.
    #[inline(always)]
    fn of_outputs(tricks: &Tricks, activity: &Activity) -> Self {
        let half_tricks = 2 * tricks.won_by_side(tricks.turn) + 13 - tricks.completed();
        let [more_tricks, more_wins] = [0, 1].map(|output| i32::from(activity.outputs()[output]));
        Self { tricks: TRICK * i32::from(half_tricks) / 2 + more_tricks, win: TRICK / 2 + more_wins }
    }

    /// The player counts a win as one trick more.
    #[inline(always)]
    pub(super) fn worth(self) -> i32 {
        self.tricks + self.win
    }
}

#[derive(Clone, Copy)]
pub(super) struct Valued {
    pub card: Card,
    pub outlook: Outlook,
}

/// The place of the valued card that is as good as a playable one.
pub(super) fn equal_of(cards: &[Valued], card: Card) -> usize {
    cards.iter().rposition(|valued| valued.card <= card).unwrap_or(0)
}

/// Values one decision after another. It keeps only buffers between them.
pub(super) struct Valuer<'n> {
    network: &'n Network,
    /// One card of each set of equals, from low to high.
    pub cards: Vec<Valued>,
    /// The inputs with every suit in its usual role, and their sums.
    common: Vec<Input>,
    sums: Sums,
    activity: Activity,
}

impl<'n> Valuer<'n> {
    pub(super) fn new(network: &'n Network) -> Self {
        Self {
            network,
            cards: Vec::new(),
            common: Vec::new(),
            sums: Sums::default(),
            activity: Activity::default(),
        }
    }

    pub(super) fn value(&mut self, tricks: &Tricks, clues: &Clues) {
        fastest(Valuing { valuer: self, tricks, clues });
    }

    /// Where the inputs of a suit start among the common ones.
    #[inline(always)]
    fn start_of(card: Card) -> usize {
        OF_A_SUIT * card.plain_suit() as usize
    }

    /// Returns the inputs that take the place of those of its suit.
    #[inline(always)]
    fn evaluate(&mut self, seen: &Seen, card: Card, head: usize) -> [Input; OF_A_SUIT + 4] {
        let mut added = [0; OF_A_SUIT + 4];
        added[..OF_A_SUIT].copy_from_slice(&seen.of_suit(card.plain_suit(), PLAYED));
        added[OF_A_SUIT..].copy_from_slice(&seen.of_card(card));
        let change = Change { removed: &self.common[Self::start_of(card)..][..OF_A_SUIT], added: &added };
        self.network.evaluate(&self.sums, change, head, &mut self.activity);
        added
    }

    /// The inputs and the activity of one card of the latest decision.
    #[cfg(feature = "train")]
    pub(super) fn evaluation(
        &mut self,
        tricks: &Tricks,
        clues: &Clues,
        card: Card,
    ) -> (Vec<Input>, Activity) {
        let added = self.evaluate(&Seen::new(tricks, clues), card, tricks.in_trick());
        let mut inputs = self.common.clone();
        inputs.splice(Self::start_of(card)..Self::start_of(card) + OF_A_SUIT, added);
        (inputs, self.activity.clone())
    }
}

struct Valuing<'a, 'n> {
    valuer: &'a mut Valuer<'n>,
    tricks: &'a Tricks,
    clues: &'a Clues,
}

impl HotLoop for Valuing<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bits>(self, _: B) {
        let Self { valuer, tricks, clues } = self;
        let seen = Seen::new(tricks, clues);
        valuer.common.clear();
        for &suit in Suit::ALL {
            valuer.common.extend(seen.of_suit(suit, seen.usual_role(suit)));
        }
        valuer.common.extend(seen.of_position());
        valuer.network.sum(&valuer.common, &mut valuer.sums);
        valuer.cards.clear();
        for card in tricks.distinct_plays() {
            valuer.evaluate(&seen, card, tricks.in_trick());
            valuer.cards.push(Valued { card, outlook: Outlook::of_outputs(tricks, &valuer.activity) });
        }
    }
}
