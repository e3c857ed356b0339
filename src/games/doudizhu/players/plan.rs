//! Splitting a hand into the plays that are cheapest to get rid of.
//!
//! A play costs more the less likely it is to win its trick. One that nearly always wins costs less
//! than nothing, since it buys the lead for another.

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::games::doudizhu::cards::{RankSet, Ranks};
use crate::games::doudizhu::plays::{Kind, Reading};

/// By rank, from 3 to the red joker.
const SOLO: [i32; 15] = [15, 14, 14, 13, 13, 12, 11, 10, 9, 8, 6, 3, -3, -6, -10];
const PAIR: [i32; 13] = [13, 13, 12, 12, 11, 10, 9, 8, 6, 5, 3, 0, -7];
const TRIO: [i32; 13] = [10, 10, 9, 9, 8, 7, 6, 5, 4, 3, 1, -1, -8];
const BOMB: i32 = -13;
const ROCKET_BONUS: i32 = -2;

const CHAINS: [Kind; 3] = [Kind::Straight, Kind::PairChain, Kind::Plane];

fn chain_cost(chain: Reading) -> i32 {
    let top = i32::from(chain.low + chain.len);
    match chain.kind {
        Kind::Straight => 12 - top * 2 / 3 - i32::from(chain.len) / 2,
        Kind::PairChain => 6 - top / 3,
        _ => 3 - top / 4,
    }
}

/// The chains to take out of a hand, and what the whole hand then costs.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub cost: i32,
    chains: [Option<Reading>; 4],
}

thread_local! {
    /// Hands with their plans, each in the slot of its hash. Playouts meet the same hands again and again.
    static RECENT: [Cell<(Ranks, Plan)>; 2048] =
        const { [const { Cell::new((Ranks::NONE, Plan { cost: 0, chains: [None; 4] })) }; _] };
}

impl Plan {
    pub(super) fn of(hand: Ranks) -> Self {
        RECENT.with(|recent| {
            let slot = &recent[FxBuildHasher.hash_one(hand) as usize % recent.len()];
            if slot.get().0 != hand {
                slot.set((hand, Self::best(hand, 0, 0, 0)));
            }
            slot.get().1
        })
    }

    /// Chains are tried from low to high, so that each set of them comes up about once.
    fn best(hand: Ranks, from: u8, depth: usize, trios: u32) -> Self {
        let mut best = Self { cost: sets_cost(hand, trios), chains: [None; 4] };
        for kind in CHAINS {
            let shape = kind.shape();
            let mut lows =
                hand.at_least(shape.width).without(RankSet::run(0, from)).body_starts(shape.shortest);
            let mut len = shape.shortest;
            while !lows.is_empty() {
                for chain in lows.iter().map(|low| Reading { kind, len, low }) {
                    let trios = trios + if kind == Kind::Plane { len.into() } else { 0 };
                    let rest = Self::best(hand.minus(chain.body()), chain.low, depth + 1, trios);
                    if rest.cost + chain_cost(chain) < best.cost {
                        best = Self { cost: rest.cost + chain_cost(chain), ..rest };
                        best.chains[depth] = Some(chain);
                    }
                }
                lows = lows.longer();
                len += 1;
            }
        }
        best
    }

    /// Visits the plays of the plan for `hand`. Trios and planes take the worst cards as kickers.
    pub(super) fn plays(self, hand: Ranks, mut visit: impl FnMut(Ranks, Reading)) {
        let chains = self.chains.into_iter().flatten();
        let rest = chains.clone().fold(hand, |rest, chain| rest.minus(chain.body()));
        let has_rocket = rest.has_rocket();
        let in_rocket = if has_rocket { RankSet::JOKERS } else { RankSet::NONE };
        let mut loose = Loose { solos: rest.exactly(1).without(in_rocket), pairs: rest.exactly(2) };
        let trios = rest.exactly(3).iter().map(|low| Reading { kind: Kind::Trio, len: 1, low });
        for bare in chains.chain(trios) {
            let (cards, play) = loose.add_kickers(bare, hand);
            visit(cards, play);
        }
        for (kind, ranks) in
            [(Kind::Solo, loose.solos), (Kind::Pair, loose.pairs), (Kind::Bomb, rest.exactly(4))]
        {
            for low in ranks.iter() {
                let play = Reading { kind, len: 1, low };
                visit(play.body(), play);
            }
        }
        if has_rocket {
            visit(Ranks::ROCKET, Reading::ROCKET);
        }
    }
}

/// The solos and pairs of a plan that no trio or plane has taken along yet.
struct Loose {
    solos: RankSet,
    pairs: RankSet,
}

/// Solos or pairs that a trio or a plane could take along.
struct Kickers {
    ranks: RankSet,
    /// Cards of each rank.
    width: u8,
    /// What they would cost to play alone.
    saving: i32,
}

impl Loose {
    /// The play `bare` with the kickers that save most, if it takes any. They are then no longer loose.
    fn add_kickers(&mut self, bare: Reading, hand: Ranks) -> (Ranks, Reading) {
        let (with_solos, with_pairs) = match bare.kind {
            Kind::Trio => (Kind::TrioSolo, Kind::TrioPair),
            Kind::Plane => (Kind::PlaneSolos, Kind::PlanePairs),
            _ => return (bare.body(), bare),
        };
        let offers = [self.lowest(1, bare, hand), self.lowest(2, bare, hand)];
        // On a tie this takes the last, the pairs.
        let Some(kickers) = offers.into_iter().flatten().max_by_key(|kickers| kickers.saving) else {
            return (bare.body(), bare);
        };
        self.solos = self.solos.without(kickers.ranks);
        self.pairs = self.pairs.without(kickers.ranks);
        let kind = if kickers.width == 1 { with_solos } else { with_pairs };
        (bare.body().plus(kickers.ranks.times(kickers.width)), Reading { kind, ..bare })
    }

    /// The lowest kickers of `width` cards each for `bare`, if there are enough and they are worth shedding.
    fn lowest(&self, width: u8, bare: Reading, hand: Ranks) -> Option<Kickers> {
        let (pool, costs) = if width == 1 { (self.solos, &SOLO[..]) } else { (self.pairs, &PAIR[..]) };
        let mut ranks = RankSet::NONE;
        let mut saving = 0;
        for rank in pool.without(bare.body_ranks()).iter().take(bare.len.into()) {
            ranks = ranks.with(RankSet::run(rank, 1));
            saving += costs[usize::from(rank)];
        }
        // With nothing else left, even a high card goes along.
        let ends_hand = bare.body().plus(ranks.times(width)) == hand;
        let are_enough = ranks.len() == u32::from(bare.len);
        (are_enough && (saving > 0 || ends_hand)).then_some(Kickers { ranks, width, saving })
    }
}

/// Costs by rank, packed like [`Ranks`], so that those of many ranks add up in one step.
#[derive(Clone, Copy)]
struct PackedCosts {
    above_zero: u64,
    below_zero: u64,
}

impl PackedCosts {
    const fn of(costs: &[i32]) -> Self {
        let mut packed = Self { above_zero: 0, below_zero: 0 };
        let mut rank = 0;
        while rank < costs.len() {
            let size = (costs[rank].unsigned_abs() as u64) << (4 * rank);
            if costs[rank] > 0 {
                packed.above_zero |= size
            } else {
                packed.below_zero |= size
            }
            rank += 1;
        }
        packed
    }

    #[inline]
    fn sum(self, ranks: RankSet) -> i32 {
        let add_up = |sizes: u64| Ranks(sizes & ranks.times(15).0).len() as i32;
        add_up(self.above_zero) - add_up(self.below_zero)
    }

    /// Those of `ranks` that cost more than nothing.
    #[inline]
    fn costly(self, ranks: RankSet) -> RankSet {
        let sizes = self.above_zero;
        ranks.and(RankSet(sizes | sizes >> 1 | sizes >> 2 | sizes >> 3))
    }
}

const SOLOS: PackedCosts = PackedCosts::of(&SOLO);
const PAIRS: PackedCosts = PackedCosts::of(&PAIR);
const TRIOS: PackedCosts = PackedCosts::of(&TRIO);

/// The cost of a hand played rank by rank, when `carriers` more trios can each take a solo or a pair along.
#[inline]
fn sets_cost(hand: Ranks, carriers: u32) -> i32 {
    let [solos, pairs, trios, bombs] = [1, 2, 3, 4].map(|count| hand.exactly(count));
    let costly = SOLOS.costly(solos).with(PAIRS.costly(pairs));
    // The lowest go along for nothing.
    let mut left_behind = costly.0;
    for _ in 0..carriers + trios.len() {
        left_behind &= left_behind.wrapping_sub(1);
    }
    let carried = costly.without(RankSet(left_behind));
    let sets = SOLOS.sum(solos.without(carried)) + PAIRS.sum(pairs.without(carried)) + TRIOS.sum(trios);
    sets + BOMB * bombs.len() as i32 + if hand.has_rocket() { ROCKET_BONUS } else { 0 }
}
