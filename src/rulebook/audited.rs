//! A deal as the audit sees it: which card went to which place, whatever the game.

use crate::bits::ones;
use crate::chance::mix;

/// The most cards in a deck.
const MOST_CARDS: usize = 54;

/// What a number that is counted in each deal comes to under a fair dealer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fair {
    /// It has this mean and variance.
    Count { mean: f64, variance: f64 },
    /// It is 1 with this probability, and else 0.
    Chance(f64),
}

/// A test of one number that is counted in each deal.
#[derive(Debug)]
pub(crate) struct Feature {
    pub test: &'static str,
    /// What is counted, as the start of a sentence: "Some hand held a bomb".
    pub happening: &'static str,
    /// What the test asks: "Are bombs dealt as often as they should be?"
    pub question: &'static str,
    pub fair: Fair,
}

/// A number that is counted in each hand that a player is dealt.
#[derive(Debug)]
pub(crate) struct HandTrait {
    pub test: &'static str,
    /// What a player did, as in "held the rocket"; for a count, what it counts, as in "high-card points".
    pub words: &'static str,
    /// Under a fair dealer, the chance of 0, of 1, and so on. With only two, the trait is a yes or no.
    pub chances: fn() -> Vec<f64>,
    /// The same for a hand that has the kitty in it too, in a game that has one.
    pub chances_with_kitty: Option<fn() -> Vec<f64>>,
}

/// What is known of deals whose kitty is logged as a part of one hand.
///
/// Their rules have no bidding, but a server that has may well log a game from where the bidding ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MergedKitty {
    /// Of that hand, if it was chosen without a look at the cards.
    pub mean_strength: f64,
    pub variance_of_strength: f64,
    /// The least and the greatest chance of each feature, however that hand was chosen.
    pub feature_bounds: [(f64, f64); 2],
}

/// How a deck is made up and given out. Any cards beyond the suits are jokers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deck {
    pub suits: usize,
    pub ranks: usize,
    /// The card of a suit and a rank.
    pub card_at: fn(usize, usize) -> usize,
    pub seats: usize,
    pub hand_size: usize,
}

impl Deck {
    /// The usual 52 cards, suit by suit.
    pub(crate) const fn usual(seats: usize, hand_size: usize) -> Self {
        Self { suits: 4, ranks: 13, card_at: |suit, rank| 13 * suit + rank, seats, hand_size }
    }
}

/// One kind of deal. The audit takes each kind apart.
#[derive(Debug)]
pub(crate) struct Layout {
    pub game: &'static str,
    /// What sets it apart from the game's other layouts; may be empty.
    pub variant: &'static str,
    /// The fewest deals on which the tests' approximations hold.
    pub least_deals: u64,
    pub cards: usize,
    pub deck: Deck,
    /// The row of the table that a card counts in. Cards without suits share their rank's.
    pub row_of: fn(usize) -> usize,
    /// A row's short name, and its name at the start of a sentence.
    pub row_name: fn(usize) -> (String, String),
    pub places: &'static [&'static str],
    /// The places counted from the dealer's, in a game that has a dealer.
    pub from_dealer: &'static [&'static str],
    /// Whether each card can be followed from deal to deal, into places that keep their size.
    pub carries_over: bool,
    /// The chance that two fair deals are the same, beyond a collision of fingerprints.
    pub coincidence: f64,
    pub features: &'static [Feature],
    pub merged_kitty: Option<MergedKitty>,
}

/// One deal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealt {
    pub layout: &'static Layout,
    /// The place of each card.
    pub places: [u8; MOST_CARDS],
    /// The place of the dealer, in a game that has one.
    pub dealer: Option<usize>,
    /// The place of the hand that has the kitty in it, and its strength. See [`MergedKitty`].
    pub kitty_holder: Option<(usize, u32)>,
    /// A number for each of the layout's features.
    pub features: [u32; 2],
    /// Equal for two deals that count as the same.
    pub identity: [u64; 4],
}

impl Dealt {
    /// A deal of `hands`, which are bitsets. `card_of` turns a bit into a card's place in the deck.
    pub(crate) fn of_hands(
        layout: &'static Layout,
        hands: &mut [u64],
        card_of: impl Fn(usize) -> usize,
    ) -> Self {
        let mut places = [0; MOST_CARDS];
        for (place, &hand) in hands.iter().enumerate() {
            for bit in ones(hand) {
                places[card_of(bit as usize)] = place as u8;
            }
        }
        // A deal stays the same one when its hands change seats.
        hands.sort_unstable();
        let mut identity = [0; 4];
        for (place, &hand) in hands.iter().enumerate() {
            let word = &mut identity[place % 4];
            *word = mix(*word) ^ hand;
        }
        Self { layout, places, dealer: None, kitty_holder: None, features: [0; 2], identity }
    }
}

/// A hash of some hands, which is the same when they change seats.
pub(crate) fn fingerprint_of(hands: impl IntoIterator<Item = u64>) -> u64 {
    hands.into_iter().fold(0, |sum, hand| sum.wrapping_add(mix(hand)))
}
