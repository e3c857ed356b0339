//! Picking one play by counting, without listing them: the fast twin of [`Options::each`].

use std::ops::ControlFlow;

use super::cards::{RankSet, Ranks};
use super::moves::{Family, Options};
use super::plays::{Kind, Reading, Readings, Shape};
use crate::bits::Bits;

/// More families than any hand of 20 has.
const MOST_FAMILIES: usize = 48;

impl Options<'_> {
    /// The play at place `choose(number of plays)` of the list, if it gives one.
    #[inline(always)]
    pub(super) fn pick(
        self,
        bits: impl Bits,
        choose: impl FnOnce(u32) -> Option<u32>,
    ) -> Option<(Ranks, Readings)> {
        if self.to_beat.is_empty() {
            self.pick_among::<MOST_FAMILIES>(bits, choose)
        } else {
            self.pick_among::<4>(bits, choose)
        }
    }

    #[inline(always)]
    fn pick_among<const ROOM: usize>(
        self,
        bits: impl Bits,
        choose: impl FnOnce(u32) -> Option<u32>,
    ) -> Option<(Ranks, Readings)> {
        let mut families = [Family { kind: Kind::Solo, len: 0, lows: RankSet(0) }; ROOM];
        let mut starts = [u16::MAX; ROOM];
        let (mut found, mut total) = (0, 0);
        self.families(
            #[inline(always)]
            |family| {
                (families[found], starts[found]) = (family, total as u16);
                found += 1;
                total += self.count(family);
            },
        );
        let place = choose(total)?;
        // An empty family starts where the next does, so the last that starts in time is the one.
        let within = starts.iter().map(|&start| usize::from(start <= place as u16)).sum::<usize>() - 1;
        Some(self.nth(families[within], place - u32::from(starts[within]), bits))
    }

    #[inline(always)]
    fn count(self, family: Family) -> u32 {
        match self.kicker_choices(family) {
            Some((_, ranks)) => family.lows.len() * ranks.len().saturating_sub(1),
            None if has_kickers(family) && !family.lows.is_empty() => self.count_by_listing(family),
            None => family.lows.len(),
        }
    }

    /// For a trio with a kicker: the kicker's size and the ranks that have so many, the trio's too.
    #[inline(always)]
    fn kicker_choices(self, family: Family) -> Option<(u8, RankSet)> {
        let width = 1 + u8::from(family.kind == Kind::TrioPair);
        matches!(family.kind, Kind::TrioSolo | Kind::TrioPair).then_some((width, self.hand.at_least(width)))
    }

    #[inline(always)]
    fn nth(self, family: Family, place: u32, bits: impl Bits) -> (Ranks, Readings) {
        if let Some((width, ranks)) = self.kicker_choices(family) {
            let each = ranks.len() - 1;
            let reading = family.reading((bits.nth(family.lows.0, place / each) / 4) as u8);
            let kicker = bits.nth(ranks.without(reading.body_ranks()).0, place % each) / 4;
            return (reading.body() + Ranks::of(kicker as u8, width), Readings::one(reading));
        }
        if has_kickers(family) || family.kind == Kind::Plane {
            return self.nth_by_listing(family, place);
        }
        let reading = family.reading((bits.nth(family.lows.0, place) / 4) as u8);
        (reading.body(), Readings::one(reading))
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
        let (mut passed, mut found) = (0, Ranks::NONE);
        self.walk(family, |cards| {
            (passed, found) = (passed + 1, cards);
            if passed > place { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (found, self.plays.kept(found, self.to_beat))
    }

    fn walk(self, family: Family, mut visit: impl FnMut(Ranks) -> ControlFlow<()>) {
        let mut readings = family.lows.iter().map(|low| family.reading(low));
        let _ = readings.try_for_each(|reading: Reading| self.with_kickers(reading, &mut visit));
    }
}

#[inline(always)]
fn has_kickers(family: Family) -> bool {
    !matches!(family.kind.shape(), Shape { solos: 0, pairs: 0, .. })
}
