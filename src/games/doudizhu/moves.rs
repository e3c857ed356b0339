//! Listing the plays that a hand can make. The order is frozen, since `random` and bots rely on it.

use std::ops::ControlFlow;

use super::cards::{BLACK_JOKER, RankSet, Ranks};
use super::plays::{Kind, Reading, Readings, Shape};
use super::switches::PlayList;

/// A hand that is to lead or to reply.
#[derive(Clone, Copy)]
pub(super) struct Options {
    pub hand: Ranks,
    /// Empty for a lead.
    pub to_beat: Readings,
    pub plays: PlayList,
}

/// The bodies of one kind and length that a hand holds.
#[derive(Clone, Copy)]
pub(super) struct Family {
    pub kind: Kind,
    pub len: u8,
    /// The lowest rank of each body. It may be empty.
    pub lows: RankSet,
}

impl Family {
    #[inline]
    pub(super) fn reading(self, low: u8) -> Reading {
        Reading { kind: self.kind, len: self.len, low }
    }

    #[inline]
    pub(super) fn has_kickers(self) -> bool {
        !matches!(self.kind.shape(), Shape { solos: 0, pairs: 0, .. })
    }
}

impl Options {
    /// Visits each distinct play once, with its first kept reading.
    pub(super) fn each(self, mut visit: impl FnMut(Ranks, Reading)) {
        let _ = self.families(|family| {
            for reading in family.lows.iter().map(|low| family.reading(low)) {
                if !family.has_kickers() {
                    visit(reading.body(), reading);
                    continue;
                }
                self.with_kickers(reading, &mut |cards| {
                    visit(cards, reading);
                    ControlFlow::Continue(())
                })?;
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits the families in order: for a lead by kind and then by length; for a reply the kinds to
    /// beat, then bombs, then the rocket.
    #[inline(always)]
    pub(super) fn families<B>(self, mut visit: impl FnMut(Family) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.to_beat.is_empty() {
            return self.leads(visit);
        }
        let first = self.to_beat.first();
        if first.kind == Kind::Rocket {
            return ControlFlow::Continue(());
        }
        visit(self.above(first))?;
        // The first reading of a kind is its lowest, so it is the one to beat.
        if let Some(other) = self.to_beat.others().iter().find(|other| other.kind != first.kind) {
            visit(self.above(other))?;
        }
        if first.kind != Kind::Bomb {
            visit(Family { kind: Kind::Bomb, len: 1, lows: self.hand.at_least(4) })?;
        }
        visit(self.rocket())
    }

    #[inline]
    fn above(self, other: Reading) -> Family {
        let lows = self.hand.at_least(other.kind.shape().width).body_starts(other.len).above(other.low);
        Family { kind: other.kind, len: other.len, lows }
    }

    #[inline]
    pub(super) fn rocket(self) -> Family {
        let lows = RankSet::run(BLACK_JOKER, u8::from(self.hand.has_rocket()));
        Family { kind: Kind::Rocket, len: 1, lows }
    }

    /// Spelled out kind by kind, so that each shape is a constant, and rare ones cost one test.
    #[inline(always)]
    fn leads<B>(self, mut visit: impl FnMut(Family) -> ControlFlow<B>) -> ControlFlow<B> {
        let visit = &mut visit;
        self.lead(Kind::Solo, visit)?;
        self.lead(Kind::Pair, visit)?;
        self.lead(Kind::Trio, visit)?;
        self.lead(Kind::TrioSolo, visit)?;
        self.lead(Kind::TrioPair, visit)?;
        self.lead(Kind::Straight, visit)?;
        self.lead(Kind::PairChain, visit)?;
        if !self.hand.at_least(3).longer().is_empty() {
            for kind in [Kind::Plane, Kind::PlaneSolos, Kind::PlanePairs] {
                self.lead(kind, visit)?;
            }
        }
        let fours = self.hand.at_least(4);
        if !fours.is_empty() {
            for kind in [Kind::FourSolos, Kind::FourPairs, Kind::Bomb] {
                self.lead(kind, visit)?;
            }
        }
        visit(self.rocket())?;
        if !fours.longer().is_empty() {
            for kind in [Kind::Shuttle, Kind::ShuttleSolos, Kind::ShuttlePairs] {
                self.lead(kind, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn lead<B>(self, kind: Kind, visit: &mut impl FnMut(Family) -> ControlFlow<B>) -> ControlFlow<B> {
        let shape = kind.shape();
        let mut family = Family {
            kind,
            len: shape.shortest,
            lows: self.hand.at_least(shape.width).body_starts(shape.shortest),
        };
        if !self.plays.has(kind) {
            return ControlFlow::Continue(());
        }
        if shape.shortest == 1 {
            return visit(family);
        }
        while !family.lows.is_empty() && family.len <= shape.longest() {
            visit(family)?;
            family = Family { kind, len: family.len + 1, lows: family.lows.longer() };
        }
        ControlFlow::Continue(())
    }

    /// Visits the body with each choice of kickers, the lowest first.
    pub(super) fn with_kickers(
        self,
        reading: Reading,
        visit: &mut impl FnMut(Ranks) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let shape = reading.kind.shape();
        let body = reading.body();
        let spare = self.hand.outside(reading.body_ranks());
        if shape.solos == 0 {
            let pairs = spare.at_least(2).times(1);
            return choose(pairs, shape.pairs * reading.len, Ranks::NONE, &mut |ranks| {
                visit(body.plus(ranks).plus(ranks))
            });
        }
        choose(spare, shape.solos * reading.len, Ranks::NONE, &mut |kickers| {
            // Only a trio among the kickers can give the cards an earlier reading, under which they are listed.
            let listed_here = || {
                kickers.at_least(3).is_empty()
                    || self.plays.kept(body.plus(kickers), self.to_beat).first() == reading
            };
            if self.plays.allows_solos(kickers, reading.body_ranks()) && listed_here() {
                return visit(body.plus(kickers));
            }
            ControlFlow::Continue(())
        })
    }
}

/// Visits `chosen` plus each way to take `count` cards of `pool`, in the order of their sorted ranks.
fn choose(
    pool: Ranks,
    count: u8,
    chosen: Ranks,
    visit: &mut impl FnMut(Ranks) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if count == 0 {
        return visit(chosen);
    }
    for rank in pool.at_least(1).iter() {
        let card = Ranks::of(rank, 1);
        if count == 1 {
            visit(chosen.plus(card))?
        } else {
            let rest = pool.outside(RankSet::run(0, rank)).minus(card);
            choose(rest, count - 1, chosen.plus(card), visit)?
        }
    }
    ControlFlow::Continue(())
}
