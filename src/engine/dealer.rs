//! Dealing the deals of a seed, perhaps around fixed cards, for a [`Sieve`] to find those that meet some conditions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::any_record::AnyRecord;
use super::fixed_cards::FixedCards;
use super::replayed::Replayed;
use super::sieve::{Codes, Coding, Deals, Sieve};
use crate::bits::{Bits, HotLoop, Portable, fastest, ones};
use crate::chance::Chance;
use crate::conditions::Formula;
use crate::error::{Error, Part, Result};
use crate::record::Header;
use crate::rulebook::{About, Cells, DealColumn, FixedHands, LANES, Occurs, Playable, deal_columns};

/// About two milliseconds of work.
const DEALS_IN_A_BATCH: u64 = 1 << 15;
const SOLVED_IN_A_BATCH: u64 = 4;

/// What to deal.
pub(crate) struct DealRequest<'a> {
    pub seed: u64,
    /// Its tests are ready for the game's columns.
    pub formula: Formula,
    /// Each is `SEAT=CARDS`.
    pub hands: &'a [String],
}

/// The deals of any game.
pub(super) trait Source: Sync {
    fn batch(&self) -> Box<dyn Deals + '_>;
    fn record(&self, index: u64) -> Box<dyn AnyRecord>;
    fn board(&self, index: u64, number: u64, keeps_own: bool) -> Option<Box<dyn AnyRecord>>;
}

/// Finds the deals that meet some conditions.
pub(crate) struct Dealer {
    source: Box<dyn Source>,
    sieve: Sieve,
    /// Whether a condition depends on the dealer or the like, which a set of boards must then keep.
    keeps_own_board: bool,
}

impl Dealer {
    pub(super) fn new<G: Playable>(rules: G::Rules, request: DealRequest) -> Result<Self> {
        let fixed = match request.hands {
            [] => None,
            typed => Some(FixedCards::new::<G>(&rules, typed).map_err(|error| error.in_part(Part::Hand))?),
        };
        let header =
            Header { seed: Some(request.seed), dealing: fixed.is_none(), ..Header::new::<G>(&rules) };
        let columns = deal_columns::<G>().collect();
        let source = Seeded::<G> { rules, seed: request.seed, header: Arc::new(header), fixed, columns };
        let sieve =
            Sieve::new(request.formula, (About::of::<G>().deal_columns)(), &|place| source.coding(place))?;
        sieve.refuse_impossible(source.fixed.is_some(), G::refuse_contradiction)?;
        let keeps_own_board = sieve.named.iter().any(|&place| source.columns[place].0.is_of_board);
        let part = if G::pack(&rules).is_some() { Part::ConditionOnHand } else { Part::Condition };
        Self { source: Box::new(source), sieve, keeps_own_board }.made_ready(part)
    }

    fn made_ready(mut self, part: Part) -> Result<Self> {
        if let Some(condition) = self.sieve.hopeless(&mut *self.source.batch()) {
            return Err(Error::new(format!("hardly any deal meets {condition}")).in_part(part));
        }
        self.sieve.put_cheapest_first(&mut *self.source.batch());
        Ok(self)
    }

    /// How many deals one thread should try at a time.
    pub(crate) fn batch_size(&self) -> u64 {
        let to_solve = self.sieve.to_solve(0..=DEALS_IN_A_BATCH - 1, &mut *self.source.batch()).unwrap_or(0);
        DEALS_IN_A_BATCH * SOLVED_IN_A_BATCH / (to_solve as u64).max(SOLVED_IN_A_BATCH)
    }

    /// The first `most` of `indexes` whose deals meet every condition.
    pub(crate) fn search(&self, indexes: RangeInclusive<u64>, most: usize) -> Vec<u64> {
        self.sieve.passing(indexes, most, &mut *self.source.batch())
    }

    /// The condition that the fewest of these deals meet, and how many do.
    pub(crate) fn hardest(&self, indexes: RangeInclusive<u64>) -> Option<(&str, usize)> {
        self.sieve.hardest(indexes, &mut *self.source.batch())
    }

    pub(crate) fn record(&self, index: u64) -> Box<dyn AnyRecord> {
        self.source.record(index)
    }

    /// The same cards as board `number` of a set, without the seed, in a game that has boards.
    pub(crate) fn board(&self, index: u64, number: u64) -> Option<Box<dyn AnyRecord>> {
        self.source.board(index, number, self.keeps_own_board)
    }
}

struct Seeded<G: Playable> {
    rules: G::Rules,
    seed: u64,
    header: Arc<Header>,
    fixed: Option<FixedCards>,
    /// Each with the place of its seat.
    columns: Vec<(&'static DealColumn<G::Deal>, usize)>,
}

impl<G: Playable> Seeded<G> {
    /// Every code is possible, unless the column is about a seat that is absent or fixed cards rule some out.
    fn coding(&self, place: usize) -> Option<Coding> {
        let (column, seat) = self.columns[place];
        let Cells::Coded { codes, code, spell } = column.cells else { return None };
        let is_whole = self.fixed.as_ref().is_some_and(|fixed| fixed.is_whole(seat));
        let is_settled = (seat >= self.header.seats.len() || is_whole) && !column.is_slow;
        let bounds = match self.extreme_deals().filter(|_| column.only_grows) {
            _ if is_settled && column.occurs == Occurs::ForEachSeat => [code(&self.deal_alone(0), seat); 2],
            Some([poorest, richest]) => [code(&poorest, seat), code(&richest, seat)],
            None => [0, u16::MAX],
        };
        Some(Coding { cells: (0..codes).map(spell).collect(), possible: bounds[0]..=bounds[1] })
    }

    /// Two deals that cannot be: each hand has only its fixed cards, and each has every card that it might get.
    fn extreme_deals(&self) -> Option<[G::Deal; 2]> {
        let [poorest, richest] = self.fixed.as_ref()?.poorest_and_richest();
        Some([G::deal_of_hands(&self.rules, 0, &poorest)?, G::deal_of_hands(&self.rules, 0, &richest)?])
    }

    #[inline(never)]
    fn deal_alone(&self, index: u64) -> G::Deal {
        let around_fixed = |fixed: &FixedCards| {
            let hands = fixed.deal(&mut Chance::new(self.seed, index).for_deal(), Portable);
            G::deal_of_hands(&self.rules, index, &hands)
        };
        self.fixed
            .as_ref()
            .and_then(around_fixed)
            .unwrap_or_else(|| G::seeded_deal(&self.rules, self.seed, index))
    }
}

impl<G: Playable> Source for Seeded<G> {
    fn batch(&self) -> Box<dyn Deals + '_> {
        Box::new(Batch { source: self, first: 0, deals: Vec::with_capacity(LANES) })
    }

    fn record(&self, index: u64) -> Box<dyn AnyRecord> {
        Box::new(Replayed::<G>::unplayed(
            Arc::clone(&self.header),
            Some(index),
            self.rules,
            self.deal_alone(index),
        ))
    }

    fn board(&self, index: u64, number: u64, keeps_own: bool) -> Option<Box<dyn AnyRecord>> {
        let own = self.deal_alone(index);
        let renumbered = G::as_board(&own, number)?;
        let header =
            Header { meta: Some(format!(r#"{{"board":"{number}"}}"#)), ..Header::new::<G>(&self.rules) };
        let deal = if keeps_own { own } else { renumbered };
        Some(Box::new(Replayed::<G>::unplayed(Arc::new(header), None, self.rules, deal)))
    }
}

struct Batch<'a, G: Playable> {
    source: &'a Seeded<G>,
    first: u64,
    deals: Vec<G::Deal>,
}

impl<G: Playable> HotLoop for &mut Batch<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) {
        let (source, first) = (self.source, self.first);
        let index = |lane: usize| first.wrapping_add(lane as u64);
        let deal_of = |lane, hands: FixedHands| G::deal_of_hands(&source.rules, index(lane), &hands);
        self.deals.clear();
        if let Some(fixed) = &source.fixed {
            for (lane, rng) in Chance::for_deals::<LANES>(source.seed, first).iter_mut().enumerate() {
                let deal = deal_of(lane, fixed.deal(rng, bits));
                self.deals.push(deal.unwrap_or_else(|| source.deal_alone(index(lane))));
            }
            return;
        }
        let hands_of = G::deal_side_by_side(source.seed, first);
        for lane in 0..LANES {
            self.deals.push(match hands_of(lane).and_then(|hands| deal_of(lane, hands)) {
                Some(deal) => deal,
                None => G::seeded_deal(&source.rules, source.seed, index(lane)),
            });
        }
    }
}

impl<G: Playable> Deals for Batch<'_, G> {
    fn deal_from(&mut self, first: u64) {
        self.first = first;
        fastest(self);
    }

    fn codes(&self, column: usize, lanes: u64, codes: &mut Codes) {
        let (DealColumn { cells: Cells::Coded { code, .. }, .. }, seat) = self.source.columns[column] else {
            return;
        };
        for lane in ones(lanes).map(|lane| lane as usize % LANES) {
            codes[lane] = code(&self.deals[lane], seat);
        }
    }

    fn holding(&self, column: usize, cards: u64, lanes: u64) -> u64 {
        let (DealColumn { cells: Cells::Holding(has), .. }, seat) = self.source.columns[column] else {
            return 0;
        };
        ones(lanes).map(|lane| u64::from(has(&self.deals[lane as usize], seat, cards)) << lane).sum()
    }

    fn cell(&self, column: usize, lane: usize) -> String {
        let (column, seat) = self.source.columns[column];
        column.cell(&self.deals[lane], seat)
    }
}
