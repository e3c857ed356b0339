//! Ways to mix a deck, sound and unsound. A card is its place in the sorted deck.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

pub type Deck = Vec<usize>;

/// Chance that shares no code with the program's own.
pub struct Dice(Pcg64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// From 0 up to but not including 1.
    fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }
}

/// Fisher-Yates.
pub fn fair(mut deck: Deck, dice: &mut Dice) -> Deck {
    (1..deck.len()).rev().for_each(|place| deck.swap(place, dice.below(place + 1)));
    deck
}

/// Fisher-Yates in which no card may stay where it is.
pub fn sattolo(mut deck: Deck, dice: &mut Dice) -> Deck {
    (1..deck.len()).rev().for_each(|place| deck.swap(place, dice.below(place)));
    deck
}

/// Rounding gives the first and the last card half their share of each draw.
pub fn rounded_draw(mut deck: Deck, dice: &mut Dice) -> Deck {
    (0..deck.len()).rev().map(|last| deck.remove((dice.fraction() * last as f64).round() as usize)).collect()
}

pub fn swap_with_any_of<const FIRST: usize>(mut deck: Deck, dice: &mut Dice) -> Deck {
    (0..deck.len()).for_each(|place| deck.swap(place, dice.below(FIRST)));
    deck
}

/// Gilbert-Shannon-Reeds: a coin for each place says which packet fills it, and so how large the cut is.
pub fn riffles<const TIMES: usize>(deck: Deck, dice: &mut Dice) -> Deck {
    (0..TIMES).fold(deck, |deck, _| {
        let coins: Vec<usize> = deck.iter().map(|_| dice.below(2)).collect();
        let (top, bottom) = deck.split_at(coins.iter().sum());
        let mut packets = [bottom.iter(), top.iter()];
        coins.into_iter().map(|coin| *packets[coin].next().unwrap()).collect()
    })
}

/// For Dou Dizhu, whose deck has the four cards of a rank side by side.
pub fn again_if_no_bomb(deck: Deck, dice: &mut Dice) -> Deck {
    let deck = fair(deck, dice);
    let has_bomb =
        |hand: &[usize]| (0..13).any(|rank| hand.iter().filter(|&card| card / 4 == rank).count() == 4);
    if deck.chunks_exact(17).any(has_bomb) { deck } else { fair(deck, dice) }
}

pub fn seeded_with_16_bits(deck: Deck, dice: &mut Dice) -> Deck {
    fair(deck, &mut Dice::new(dice.below(1 << 16) as u64))
}

/// For bridge: plays four blocks of 13 out at random, riffles the tricks twice, and deals them singly into
/// four new blocks.
pub fn riffled_tricks(deck: Deck, dice: &mut Dice) -> Deck {
    let riffled = riffles::<2>(random_tricks(&deck, dice), dice);
    (0..52).map(|place| riffled[place % 13 * 4 + place / 13]).collect()
}

/// The cards in the order of play, without trumps.
fn random_tricks(deck: &[usize], dice: &mut Dice) -> Deck {
    let mut hands: Vec<Deck> = deck.chunks(13).map(<[usize]>::to_vec).collect();
    let (mut played, mut leader) = (Deck::new(), 0);
    for _ in 0..13 {
        let mut trick = Deck::new();
        let follows = |trick: &Deck, card: usize| trick.first().is_none_or(|led| led / 13 == card / 13);
        for turn in 0..4 {
            let hand = &mut hands[(leader + turn) % 4];
            let is_void = !hand.iter().any(|&card| follows(&trick, card));
            let legal: Vec<_> = (0..hand.len()).filter(|&at| is_void || follows(&trick, hand[at])).collect();
            trick.push(hand.remove(legal[dice.below(legal.len())]));
        }
        leader += (0..4).max_by_key(|&turn| (follows(&trick, trick[turn]), trick[turn])).unwrap();
        played.extend(trick);
    }
    played
}
