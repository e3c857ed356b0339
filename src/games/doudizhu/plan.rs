//! Splitting a hand into the plays that are cheapest to get rid of.
//!
//! A play costs more the less likely it is to win its trick. One that nearly always wins costs less
//! than nothing, since it buys the lead for another.

use super::cards::{RankSet, Ranks};
use super::plays::{Kind, Reading};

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

impl Plan {
    pub(super) fn of(hand: Ranks) -> Self {
        Self::best(hand, 0, 0, 0)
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
                (lows, len) = (lows.longer(), len + 1);
            }
        }
        best
    }

    /// Visits the plays of the plan for `hand`. Trios and planes take the worst cards as kickers.
    pub(super) fn plays(self, hand: Ranks, mut visit: impl FnMut(Ranks, Reading)) {
        let rest = self.chains.iter().flatten().fold(hand, |rest, chain| rest.minus(chain.body()));
        let has_rocket = rest.contains(Ranks::ROCKET);
        let mut loose =
            [rest.exactly(1).without(if has_rocket { RankSet::JOKERS } else { RankSet(0) }), rest.exactly(2)];
        let trios = rest.exactly(3).iter().map(|low| Reading { kind: Kind::Trio, len: 1, low });
        for body in self.chains.into_iter().flatten().chain(trios) {
            let kinds = match body.kind {
                Kind::Trio => [Kind::TrioSolo, Kind::TrioPair],
                Kind::Plane => [Kind::PlaneSolos, Kind::PlanePairs],
                _ => {
                    visit(body.body(), body);
                    continue;
                }
            };
            let offer = |pairs: usize| {
                let ranks = loose[pairs].without(body.body_ranks()).iter().take(body.len.into());
                let kickers =
                    ranks.fold(RankSet(0), |kickers, rank| RankSet(kickers.0 | RankSet::run(rank, 1).0));
                let saving: i32 =
                    kickers.iter().map(|rank| [&SOLO[..], &PAIR][pairs][usize::from(rank)]).sum();
                // With nothing else left, even a high card goes along.
                let ends_hand = body.body().plus(kickers.times(pairs as u8 + 1)) == hand;
                (kickers.len() == u32::from(body.len) && (saving > 0 || ends_hand))
                    .then_some((saving, pairs, kickers.0))
            };
            match offer(0).max(offer(1)) {
                Some((_, pairs, kickers)) => {
                    loose[pairs] = loose[pairs].without(RankSet(kickers));
                    visit(
                        body.body().plus(RankSet(kickers).times(pairs as u8 + 1)),
                        Reading { kind: kinds[pairs], ..body },
                    );
                }
                None => visit(body.body(), body),
            }
        }
        for (kind, ranks) in [(Kind::Solo, loose[0]), (Kind::Pair, loose[1]), (Kind::Bomb, rest.exactly(4))] {
            ranks.iter().map(|low| Reading { kind, len: 1, low }).for_each(|play| visit(play.body(), play));
        }
        if has_rocket {
            visit(Ranks::ROCKET, Reading::ROCKET);
        }
    }
}

/// The cost of a hand played rank by rank, when `carriers` more trios can each take a solo or a pair along.
fn sets_cost(hand: Ranks, carriers: u32) -> i32 {
    let (solos, pairs, trios) = (hand.exactly(1), hand.exactly(2), hand.exactly(3));
    let (mut carriers, mut cost) = (carriers + trios.len(), 0);
    for rank in RankSet(solos.0 | pairs.0).iter() {
        let own = if hand.count(rank) == 1 { SOLO[usize::from(rank)] } else { PAIR[usize::from(rank)] };
        if carriers > 0 && own > 0 { carriers -= 1 } else { cost += own }
    }
    let rocket = if hand.contains(Ranks::ROCKET) { ROCKET_BONUS } else { 0 };
    cost + trios.iter().map(|rank| TRIO[usize::from(rank)]).sum::<i32>()
        + BOMB * hand.exactly(4).len() as i32
        + rocket
}
