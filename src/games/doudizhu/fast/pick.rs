//! Picking one play by counting, without listing them: the fast twin of [`Options::each`].

use std::ops::ControlFlow;

use crate::bits::Bits;
use crate::games::doudizhu::cards::{RankSet, Ranks};
use crate::games::doudizhu::moves::{Family, Options};
use crate::games::doudizhu::plays::{Kind, Reading, Readings};

impl Options {
    /// The play at place `choose(number of plays)` of the list, if it gives one.
    #[inline(always)]
    pub(in crate::games::doudizhu) fn pick(
        self,
        bits: impl Bits,
        mut choose: impl FnMut(u32) -> Option<u32>,
    ) -> Option<(Ranks, Readings)> {
        // Leads get a copy of the general code that is compiled for them. Most turns reply to a solo or a pair.
        if self.to_beat.is_empty() {
            Self { to_beat: Readings::NONE, ..self }.count_and_pick(bits, &mut choose)
        } else if self.to_beat.first().kind == Kind::Solo {
            self.pick_simple_reply(Kind::Solo, bits, &mut choose)
        } else if self.to_beat.first().kind == Kind::Pair {
            self.pick_simple_reply(Kind::Pair, bits, &mut choose)
        } else {
            self.count_and_pick(bits, &mut choose)
        }
    }

    /// A reply to a solo or a pair is a higher one, a bomb or the rocket.
    #[inline(always)]
    fn pick_simple_reply(
        self,
        kind: Kind,
        bits: impl Bits,
        choose: &mut impl FnMut(u32) -> Option<u32>,
    ) -> Option<(Ranks, Readings)> {
        let width = kind.shape().width;
        let higher = self.hand.at_least(width).above(self.to_beat.first().low);
        let bombs = self.hand.at_least(4);
        let place = choose(higher.len() + self.hand.bombs_and_rockets())?;
        let Some(place) = place.checked_sub(higher.len()) else {
            let low = higher.nth(place, bits);
            return Some((Ranks::of(low, width), Readings::one(Reading { kind, len: 1, low })));
        };
        let reading = if place < bombs.len() {
            Reading { kind: Kind::Bomb, len: 1, low: bombs.nth(place, bits) }
        } else {
            Reading::ROCKET
        };
        Some((reading.body(), Readings::one(reading)))
    }

    #[inline(always)]
    fn count_and_pick(
        self,
        bits: impl Bits,
        choose: &mut impl FnMut(u32) -> Option<u32>,
    ) -> Option<(Ranks, Readings)> {
        let mut total = 0;
        let _: ControlFlow<()> = self.families(
            #[inline(always)]
            |family| {
                total += self.count(family);
                ControlFlow::Continue(())
            },
        );
        let mut place = choose(total)?;
        let found = self.families(
            #[inline(always)]
            |family| {
                let Some(further) = place.checked_sub(self.count(family)) else {
                    return ControlFlow::Break(self.nth(family, place, bits));
                };
                place = further;
                ControlFlow::Continue(())
            },
        );
        found.break_value()
    }

    #[inline(always)]
    fn count(self, family: Family) -> u32 {
        match self.kicker_choices(family) {
            Some((_, ranks)) => family.lows.len() * ranks.len().saturating_sub(1),
            None if family.has_kickers() && !family.lows.is_empty() => self.count_with_kickers(family),
            None => family.lows.len(),
        }
    }

    /// For a trio with a kicker: the kicker's size and the ranks that have so many, the trio's too.
    #[inline]
    fn kicker_choices(self, family: Family) -> Option<(u8, RankSet)> {
        let width = 1 + u8::from(family.kind == Kind::TrioPair);
        matches!(family.kind, Kind::TrioSolo | Kind::TrioPair).then_some((width, self.hand.at_least(width)))
    }

    #[inline(always)]
    fn nth(self, family: Family, place: u32, bits: impl Bits) -> (Ranks, Readings) {
        if let Some((width, ranks)) = self.kicker_choices(family) {
            let each = ranks.len() - 1;
            let reading = family.reading(family.lows.nth(place / each, bits));
            let kicker = ranks.without(reading.body_ranks()).nth(place % each, bits);
            return (reading.body().plus(Ranks::of(kicker, width)), Readings::one(reading));
        }
        if family.has_kickers() || family.kind == Kind::Plane {
            return self.nth_by_listing(family, place);
        }
        let reading = family.reading(family.lows.nth(place, bits));
        (reading.body(), Readings::one(reading))
    }

    #[inline(never)]
    fn count_with_kickers(self, family: Family) -> u32 {
        let shape = family.kind.shape();
        if (shape.solos + shape.pairs) * family.len != 2 {
            return self.count_by_listing(family);
        }
        let mut count = 0;
        for low in family.lows.iter() {
            let body = family.reading(low).body_ranks();
            let spare = self.hand.outside(body);
            let (ranks, pairs) = (spare.at_least(1).len(), spare.at_least(2).len());
            let twos_of = |items: u32| items * items.saturating_sub(1) / 2;
            if shape.solos == 0 {
                count += twos_of(pairs);
                continue;
            }
            // Two single kickers are of two ranks, unless they are a pair. The rules may bar that, or the rocket.
            let allows = |kickers: Ranks| self.plays.allows_solos(kickers, body);
            count += twos_of(ranks) + pairs * u32::from(allows(Ranks::of(0, 2)));
            count -= u32::from(spare.has_rocket() && !allows(Ranks::ROCKET));
        }
        count
    }

    #[inline(never)]
    fn count_by_listing(self, family: Family) -> u32 {
        let mut count = 0;
        self.walk(family, |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }

    #[inline(never)]
    fn nth_by_listing(self, family: Family, place: u32) -> (Ranks, Readings) {
        let mut passed = 0;
        let mut found = Ranks::NONE;
        self.walk(family, |cards| {
            passed += 1;
            found = cards;
            if passed > place { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (found, self.plays.kept(found, self.to_beat))
    }

    fn walk(self, family: Family, mut visit: impl FnMut(Ranks) -> ControlFlow<()>) {
        let mut readings = family.lows.iter().map(|low| family.reading(low));
        let _ = readings.try_for_each(|reading: Reading| self.with_kickers(reading, &mut visit));
    }
}
