//! What counts as a play, and which play beats which.

use super::cards::{BLACK_JOKER, RankSet, Ranks};
use super::switches::PlayList;
use crate::bits::ones;
use crate::words::named_enum;

/// No play has more cards.
const MOST_CARDS: u8 = 20;

named_enum! {
    /// A kind of play. It prints and parses as its name in a log, such as `trio_solo`.
    #[non_exhaustive]
    pub enum Kind as "kind of play" {
        /// One card.
        Solo = "solo",
        /// Two of a rank.
        Pair = "pair",
        /// Three of a rank.
        Trio = "trio",
        /// A trio and a card.
        TrioSolo = "trio_solo",
        /// A trio and a pair.
        TrioPair = "trio_pair",
        /// A chain of five or more cards.
        Straight = "straight",
        /// A chain of three or more pairs.
        PairChain = "pair_chain",
        /// A chain of two or more trios.
        Plane = "plane",
        /// A plane with a card for each trio.
        PlaneSolos = "plane_solos",
        /// A plane with a pair for each trio.
        PlanePairs = "plane_pairs",
        /// Four of a rank and two cards.
        FourSolos = "four_solos",
        /// Four of a rank and two pairs.
        FourPairs = "four_pairs",
        /// Four of a rank.
        Bomb = "bomb",
        /// Both jokers.
        Rocket = "rocket",
        /// A chain of two or more fours.
        Shuttle = "shuttle",
        /// A shuttle with two cards for each four.
        ShuttleSolos = "shuttle_solos",
        /// A shuttle with two pairs for each four.
        ShuttlePairs = "shuttle_pairs",
    }
}

pub(super) const KINDS: usize = Kind::ALL.len();

/// The build of a kind: a body of consecutive ranks, and kickers for each of them.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// Cards of each rank of the body.
    pub width: u8,
    /// The fewest ranks in the body. If it is 1, so is the most.
    pub shortest: u8,
    /// Single kickers for each rank of the body.
    pub solos: u8,
    /// Pair kickers for each rank of the body.
    pub pairs: u8,
}

impl Shape {
    #[inline]
    pub(super) const fn cards_per_rank(self) -> u8 {
        self.width + self.solos + 2 * self.pairs
    }

    #[inline]
    pub(super) const fn longest(self) -> u8 {
        if self.shortest == 1 { 1 } else { MOST_CARDS / self.cards_per_rank() }
    }
}

impl Kind {
    /// The rocket is given as the pair that it looks like; code that uses shapes treats it apart.
    #[inline]
    pub(super) const fn shape(self) -> Shape {
        const fn shape(width: u8, shortest: u8, solos: u8, pairs: u8) -> Shape {
            Shape { width, shortest, solos, pairs }
        }
        const SHAPES: [Shape; KINDS] = [
            shape(1, 1, 0, 0), // solo
            shape(2, 1, 0, 0), // pair
            shape(3, 1, 0, 0), // trio
            shape(3, 1, 1, 0), // trio_solo
            shape(3, 1, 0, 1), // trio_pair
            shape(1, 5, 0, 0), // straight
            shape(2, 3, 0, 0), // pair_chain
            shape(3, 2, 0, 0), // plane
            shape(3, 2, 1, 0), // plane_solos
            shape(3, 2, 0, 1), // plane_pairs
            shape(4, 1, 2, 0), // four_solos
            shape(4, 1, 0, 2), // four_pairs
            shape(4, 1, 0, 0), // bomb
            shape(2, 1, 0, 0), // rocket
            shape(4, 2, 0, 0), // shuttle
            shape(4, 2, 2, 0), // shuttle_solos
            shape(4, 2, 0, 2), // shuttle_pairs
        ];
        SHAPES[self as usize]
    }

    /// Whether it doubles the stake and beats other kinds.
    #[inline]
    pub(super) fn explodes(self) -> bool {
        matches!(self, Self::Bomb | Self::Rocket)
    }
}

/// For each number of cards, the kinds that come in that size, as bits.
const KINDS_BY_SIZE: [u32; MOST_CARDS as usize + 1] = {
    let mut table = [0; MOST_CARDS as usize + 1];
    let mut kind = 0;
    while kind < KINDS {
        let shape = Kind::ALL[kind].shape();
        let mut len = shape.shortest;
        while len <= shape.longest() {
            table[(len * shape.cards_per_rank()) as usize] |= 1 << kind;
            len += 1;
        }
        kind += 1;
    }
    table
};

/// One way to read some cards as a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reading {
    pub kind: Kind,
    /// Ranks in the body.
    pub len: u8,
    /// The lowest rank of the body.
    pub low: u8,
}

impl Reading {
    pub(super) const ROCKET: Self = Self { kind: Kind::Rocket, len: 1, low: BLACK_JOKER };

    #[inline]
    pub(super) fn body_ranks(self) -> RankSet {
        RankSet::run(self.low, self.len)
    }

    /// The cards of the body.
    #[inline]
    pub(super) fn body(self) -> Ranks {
        if self.kind == Kind::Rocket {
            Ranks::ROCKET
        } else {
            self.body_ranks().times(self.kind.shape().width)
        }
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        if self.kind == other.kind {
            return self.len == other.len && self.low > other.low;
        }
        self.kind.explodes() && other.kind != Kind::Rocket
    }
}

/// The readings that a play keeps, in the order of [`Kind`] and then from low to high. Twelve cards in
/// four consecutive trios have the most: a plane, and two shorter ones with kickers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Readings(u64);

/// Each reading takes 16 bits, the first the lowest, so that the list lives in a register.
impl Readings {
    pub(super) const NONE: Self = Self(0);

    #[inline]
    pub(super) fn one(reading: Reading) -> Self {
        Self(reading.kind as u64 | u64::from(reading.len) << 8 | u64::from(reading.low) << 12)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The list as one number, for the key of a table.
    pub(super) fn bits(self) -> u64 {
        self.0
    }

    /// The one that is written and counted. There must be one.
    #[inline]
    pub(super) fn first(self) -> Reading {
        let kind = Kind::numbered(self.0 as u8);
        Reading { kind, len: (self.0 >> 8) as u8 & 15, low: (self.0 >> 12) as u8 & 15 }
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Reading> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let first = (!rest.is_empty()).then(|| rest.first());
            rest = rest.others();
            first
        })
    }

    /// All but the first.
    #[inline]
    pub(super) fn others(self) -> Self {
        Self(self.0 >> 16)
    }

    #[inline]
    fn push(&mut self, reading: Reading) {
        let bits_used = (64 - self.0.leading_zeros()).next_multiple_of(16);
        self.0 |= Self::one(reading).0 << (bits_used % 64);
    }
}

impl PlayList {
    #[inline]
    pub(super) fn has(self, kind: Kind) -> bool {
        match kind {
            Kind::FourSolos | Kind::FourPairs => self != Self::OpenSpiel,
            Kind::Shuttle | Kind::ShuttleSolos | Kind::ShuttlePairs => self == Self::Botzone,
            _ => true,
        }
    }

    /// Whether `kickers` may be the single kickers of a body, none of whose ranks they have.
    #[inline(always)]
    pub(super) fn allows_solos(self, kickers: Ranks, body: RankSet) -> bool {
        let both_jokers = kickers.has_rocket();
        let holds = |count: u8| !kickers.at_least(count).is_empty();
        let ends = RankSet(body.0 << 4 | body.0 >> 4).and(RankSet::CHAINED);
        match self {
            Self::Standard => !both_jokers && !holds(4) && kickers.at_least(3).and(ends).is_empty(),
            Self::DouZero => true,
            Self::OpenSpiel => !both_jokers && !holds(4),
            Self::Botzone => !holds(2),
        }
    }

    /// The readings of `cards` that beat one of `to_beat`, or all of them if that is empty.
    #[inline(always)]
    pub(super) fn kept(self, cards: Ranks, to_beat: Readings) -> Readings {
        let mut kept = Readings::NONE;
        let size = cards.len();
        let ranks = cards.at_least(1);
        // Most plays are a solo, a pair or a trio, which can be read in only one way.
        if size <= 3 && ranks.0.is_power_of_two() {
            let reading =
                Reading { kind: Kind::ALL[size - 1], len: 1, low: (ranks.0.trailing_zeros() / 4) as u8 };
            let is_kept = to_beat.is_empty() || reading.beats(to_beat.first());
            return if is_kept { Readings::one(reading) } else { Readings::NONE };
        }
        for kind in ones(KINDS_BY_SIZE.get(size).copied().unwrap_or(0).into()) {
            let kind = Kind::ALL[kind as usize];
            let shape = kind.shape();
            let len = if shape.shortest == 1 { 1 } else { size as u8 / shape.cards_per_rank() };
            let lows = match kind {
                Kind::Rocket => RankSet::run(BLACK_JOKER, u8::from(cards == Ranks::ROCKET)),
                _ => cards.exactly(shape.width).body_starts(len),
            };
            for low in lows.iter() {
                let reading = Reading { kind, len, low };
                if self.has(kind)
                    && self.kickers_fit(cards, reading)
                    && (to_beat.is_empty() || to_beat.iter().any(|other| reading.beats(other)))
                {
                    kept.push(reading);
                }
            }
        }
        kept
    }

    /// Whether what `cards` hold beside the body suits the reading. Their number is already right.
    #[inline]
    fn kickers_fit(self, cards: Ranks, reading: Reading) -> bool {
        let kickers = cards.outside(reading.body_ranks());
        match reading.kind.shape() {
            Shape { solos: 1.., .. } => self.allows_solos(kickers, reading.body_ranks()),
            Shape { pairs: 1.., .. } => kickers == kickers.at_least(1).times(2),
            _ => true,
        }
    }
}
