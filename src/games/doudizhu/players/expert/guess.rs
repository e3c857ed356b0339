//! Guessing the hidden hands. A second network says which splits of each rank fit the moves so far.

use super::clues::Clues;
use super::inputs::{HEADS, INPUTS_OF_POSITION, Seen};
use crate::bits::{Bits, HotLoop, fastest};
use crate::chance::Rng;
use crate::games::doudizhu::cards::{Cards, Ranks};
use crate::games::doudizhu::state::{Doudizhu, next};
use crate::thinking::{Activity, Change, Input, Network, OUTPUT_ONE, Shape, Sums, two_to_the};

pub(super) const GUESSER: Shape = Shape { inputs: INPUTS_OF_POSITION, tiles: 2, heads: HEADS };

const RANKS: usize = 15;
/// A hand has from 0 to 20 cards.
const SIZES: usize = 21;
/// No split is made more than 2^6 times as likely, or less, than in a fair deal. Strangers play otherwise than the network.
const LARGEST_OUTPUT: i16 = 6 * OUTPUT_ONE;

/// The output that favours the next seat having `count` cards of a rank. Having none has no output, and counts as 0.
pub(super) fn output_for(rank: usize, count: usize) -> Option<usize> {
    Some(4 * rank + count.checked_sub(1)?)
}

/// The ways to choose some of up to four cards.
fn binomial(of: u8, chosen: u8) -> u64 {
    (0..u64::from(chosen)).fold(1, |ways, taken| ways * (u64::from(of) - taken) / (taken + 1))
}

/// Shrinks numbers in proportion until they have 24 bits at most, so that their products fit. None becomes 0.
fn shrink(numbers: &mut [u64]) {
    let largest = numbers.iter().max().map_or(0, |largest| largest.checked_ilog2().unwrap_or(0));
    for number in numbers {
        *number = number.div_ceil(1 << largest.saturating_sub(23));
    }
}

/// The chances of every way to share the unseen cards between the two rivals.
pub(super) struct Guesses {
    /// By rank, the weight of the next seat having 0 to 4 cards of it.
    weights: [[u64; 5]; RANKS],
    /// By rank and number, the weight of all the ways in which it has so many cards of lower ranks.
    ways_below: [[u64; SIZES]; RANKS],
    size: usize,
}

/// Evaluates the guesser on a position that has a landlord, and returns the inputs and the head too.
#[inline(always)]
pub(super) fn evaluate(guesser: &Network, game: &Doudizhu, clues: &Clues) -> (Vec<Input>, usize, Activity) {
    let seen = Seen::new(game);
    let mut inputs = Vec::new();
    seen.position(clues, &mut inputs);
    let mut activity = Activity::default();
    guesser.evaluate(&Sums::default(), Change { removed: &[], added: &inputs }, seen.head(), &mut activity);
    (inputs, seen.head(), activity)
}

struct Guessing<'a> {
    guesser: &'a Network,
    game: &'a Doudizhu,
    clues: &'a Clues,
}

impl HotLoop for Guessing<'_> {
    type Output = Guesses;

    #[inline(always)]
    fn run<B: Bits>(self, _: B) -> Guesses {
        let (_, _, activity) = evaluate(self.guesser, self.game, self.clues);
        Guesses::new(self.game, self.clues, &activity)
    }
}

impl Guesses {
    pub(super) fn by(guesser: &Network, game: &Doudizhu, clues: &Clues) -> Self {
        fastest(Guessing { guesser, game, clues })
    }

    pub(super) fn new(game: &Doudizhu, clues: &Clues, activity: &Activity) -> Self {
        let follower = next(game.turn);
        let known = if game.turn == game.landlord { Ranks::NONE } else { clues.kitty_still_held(game) };
        let sure = if follower == game.landlord { known } else { Ranks::NONE };
        let free = Seen::new(game).unseen.minus(known);
        let mut guesses = Self {
            weights: [[0; 5]; RANKS],
            ways_below: [[0; SIZES]; RANKS],
            size: game.left[follower.slot()].into(),
        };
        for (rank, weights) in (0..).zip(&mut guesses.weights) {
            for drawn in 0..=free.count(rank) {
                let count = usize::from(sure.count(rank) + drawn);
                let output = output_for(rank.into(), count).map_or(0, |place| activity.outputs()[place]);
                let favour = two_to_the(output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT)) as u64;
                weights[count] = binomial(free.count(rank), drawn) * favour;
            }
        }
        guesses.ways_below[0][0] = 1;
        for rank in 1..RANKS {
            guesses.ways_below[rank] =
                std::array::from_fn(|size| guesses.shares(rank - 1, size).iter().sum());
            shrink(&mut guesses.ways_below[rank][..=guesses.size]);
            guesses.ways_below[rank][guesses.size + 1..].fill(0);
        }
        guesses
    }

    /// The weight of each count of a rank, if `size` cards are to come from that rank and the lower ones.
    fn shares(&self, rank: usize, size: usize) -> [u64; 5] {
        std::array::from_fn(|count| {
            size.checked_sub(count).map_or(0, |rest| self.weights[rank][count] * self.ways_below[rank][rest])
        })
    }

    /// A hand for the next seat.
    pub(super) fn draw(&self, rng: &mut Rng) -> Ranks {
        let mut hand = Ranks::NONE;
        for rank in (0..RANKS).rev() {
            let shares = self.shares(rank, self.size - hand.len());
            let total: u64 = shares.iter().sum();
            let mut ticket = ((u128::from(rng.next_word()) * u128::from(total)) >> 64) as u64;
            let mut count = 0;
            while count < 4 && ticket >= shares[count] {
                ticket -= shares[count];
                count += 1;
            }
            hand = hand.plus(Ranks::of(rank as u8, count as u8));
        }
        hand
    }

    /// A whole position that looks like `game` to the seat to act.
    pub(super) fn position(&self, game: &Doudizhu, rng: &mut Rng) -> Doudizhu {
        let (follower, last) = (next(game.turn), next(next(game.turn)));
        let unseen: Cards = game.hand(follower).with(game.hand(last));
        let mut guess = game.clone();
        guess.set_hand(follower, unseen.take(self.draw(rng)));
        guess.set_hand(last, unseen.without(guess.hand(follower)));
        guess
    }
}
