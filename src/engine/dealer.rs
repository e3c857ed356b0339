//! Finding the deals of a seed that meet some conditions, without making any text of the others.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::any_record::AnyRecord;
use super::fixed_cards::FixedCards;
use super::replayed::Replayed;
use crate::bits::{Bits, HotLoop, Portable, fastest};
use crate::chance::Chance;
use crate::error::{Error, Part, Result, fail};
use crate::record::Header;
use crate::rulebook::{Cells, LANES, NamedColumn, Occurs, Playable, named_columns};

/// Any three cards come some 20 times in so many deals.
const TRIES_OF_A_TEXT: u64 = 500_000;

/// Whether a cell is as wanted.
pub(crate) type CellTest = Box<dyn Fn(&str) -> bool + Send + Sync>;

/// A condition, which a deal meets if the cell of any of these columns passes its test.
pub(crate) struct Demand {
    pub text: String,
    pub any_of: Vec<(String, CellTest)>,
}

/// What to deal.
pub(crate) struct DealRequest<'a> {
    pub seed: u64,
    pub demands: Vec<Demand>,
    /// Each is `SEAT=CARDS`.
    pub hands: &'a [String],
}

/// Deals for any game.
pub(crate) trait AnyDealer: Sync {
    /// The first `most` of `indexes` whose deals meet every condition.
    fn search(&self, indexes: RangeInclusive<u64>, most: usize) -> Vec<u64>;

    /// The condition that the fewest of these deals meet, and how many do.
    fn hardest(&self, indexes: RangeInclusive<u64>) -> Option<(&str, usize)>;

    fn record(&self, index: u64) -> Box<dyn AnyRecord>;

    /// The same cards as board `number` of a set, without the seed, in a game that has boards.
    fn board(&self, index: u64, number: u64) -> Option<Box<dyn AnyRecord>>;
}

/// A test of one column.
enum Check<Deal> {
    /// `allowed` has a bit for each code that passes.
    Coded {
        code: fn(&Deal, usize) -> u8,
        seat: usize,
        allowed: u64,
    },
    Text {
        text: fn(&Deal, usize) -> String,
        seat: usize,
        test: CellTest,
    },
}

impl<Deal> Check<Deal> {
    fn new(named: &NamedColumn<Deal>, test: CellTest) -> Self {
        let seat = named.seat;
        match named.column.cells {
            Cells::Coded { codes, code, spell } => {
                let passing = (0..codes).filter(|&code| test(&spell(code)));
                Self::Coded { code, seat, allowed: passing.map(|code| 1 << code).sum() }
            }
            Cells::Text(text) => Self::Text { text, seat, test },
        }
    }

    #[inline(always)]
    fn passes(&self, deal: &Deal) -> bool {
        match self {
            Self::Coded { code, seat, allowed } => allowed >> code(deal, *seat) & 1 == 1,
            Self::Text { text, seat, test } => test(&text(deal, *seat)),
        }
    }
}

struct Condition<Deal> {
    text: String,
    any_of: Vec<Check<Deal>>,
}

impl<Deal> Condition<Deal> {
    #[inline(always)]
    fn is_met(&self, deal: &Deal) -> bool {
        self.any_of.iter().any(|check| check.passes(deal))
    }
}

pub(super) struct Dealer<G: Playable> {
    rules: G::Rules,
    seed: u64,
    header: Arc<Header>,
    fixed: Option<FixedCards>,
    conditions: Vec<Condition<G::Deal>>,
    /// Whether a condition names the dealer or the like, which a set of boards must then keep.
    keeps_own_board: bool,
}

impl<G: Playable> Dealer<G> {
    pub(super) fn new(rules: G::Rules, request: DealRequest) -> Result<Self> {
        let fixed = match request.hands {
            [] => None,
            typed => Some(FixedCards::new::<G>(&rules, typed).map_err(|error| error.in_part(Part::Hand))?),
        };
        let header =
            Header { seed: Some(request.seed), dealing: fixed.is_none(), ..Header::new::<G>(&rules) };
        let mut dealer = Self {
            rules,
            seed: request.seed,
            header: Arc::new(header),
            fixed,
            conditions: Vec::new(),
            keeps_own_board: false,
        };
        let columns: Vec<NamedColumn<G::Deal>> = named_columns::<G>().collect();
        // The codes that each column is left with.
        let mut left: BTreeMap<&str, u64> =
            columns.iter().map(|named| (named.name.as_str(), dealer.possible_codes(named))).collect();
        for Demand { text, any_of } in request.demands {
            let is_alone = any_of.len() == 1;
            let mut checks = Vec::new();
            for (name, test) in any_of {
                let Some(named) = columns.iter().find(|named| named.name == name) else {
                    let known = columns.iter().map(|named| named.name.as_str());
                    return Err(Error::unknown("column of the deal", &name, known).in_part(Part::Condition));
                };
                dealer.keeps_own_board |= named.column.occurs == Occurs::PerGame;
                let check = Check::new(named, test);
                if let (Check::Coded { allowed, .. }, Some(codes)) = (&check, left.get_mut(name.as_str())) {
                    if allowed & *codes == 0 {
                        continue;
                    }
                    *codes &= if is_alone { *allowed } else { u64::MAX };
                }
                checks.push(check);
            }
            if checks.is_empty() {
                let company = match (dealer.conditions.is_empty(), dealer.fixed.is_none()) {
                    (true, true) => "",
                    (true, false) => " with those hands",
                    (false, true) => " along with the conditions before it",
                    (false, false) => " with those hands and the conditions before it",
                };
                fail!("no deal can meet {text}{company}");
            }
            dealer.conditions.push(Condition { text, any_of: checks });
        }
        let allowed = |name: &str| left.get(name).copied().unwrap_or(u64::MAX);
        G::refuse_contradiction(&allowed).map_err(|error| error.at("no deal can meet the conditions"))?;
        dealer.refuse_hopeless()?;
        dealer.put_hardest_first();
        Ok(dealer)
    }

    /// Every code, unless the column is about a seat that is absent or fixed cards rule some out.
    fn possible_codes(&self, named: &NamedColumn<G::Deal>) -> u64 {
        let Cells::Coded { codes, code, .. } = named.column.cells else { return u64::MAX };
        let is_whole = self.fixed.as_ref().is_some_and(|fixed| fixed.is_whole(named.seat));
        let is_settled = named.seat >= self.header.seats.len() || is_whole;
        if is_settled && named.column.occurs == Occurs::ForEachSeat {
            return 1 << code(&self.deal(0, Portable), named.seat);
        }
        let (least, most) = match self.extreme_deals().filter(|_| named.column.only_grows) {
            Some([poorest, richest]) => (code(&poorest, named.seat), code(&richest, named.seat)),
            None => (0, u8::MAX),
        };
        (least..=most.min(codes - 1)).map(|code| 1 << code).sum()
    }

    /// Two deals that cannot be: each hand has only its fixed cards, and each has every card that it might get.
    fn extreme_deals(&self) -> Option<[G::Deal; 2]> {
        let [poorest, richest] = self.fixed.as_ref()?.poorest_and_richest();
        Some([G::deal_of_hands(&self.rules, 0, &poorest)?, G::deal_of_hands(&self.rules, 0, &richest)?])
    }

    /// A search for one whole hand or layout would take minutes, and find nothing.
    fn refuse_hopeless(&self) -> Result<()> {
        let is_text = |check: &Check<G::Deal>| matches!(check, Check::Text { .. });
        for condition in self.conditions.iter().filter(|condition| condition.any_of.iter().all(is_text)) {
            if !(0..TRIES_OF_A_TEXT).any(|index| condition.is_met(&self.deal(index, Portable))) {
                let part =
                    if G::pack(&self.rules).is_some() { Part::ConditionOnHand } else { Part::Condition };
                return Err(Error::new(format!("hardly any deal meets {}", condition.text)).in_part(part));
            }
        }
        Ok(())
    }

    /// Most deals then fail the first test. The order changes no result.
    fn put_hardest_first(&mut self) {
        let sample: Vec<G::Deal> = (0..200).map(|index| self.deal(index, Portable)).collect();
        self.conditions.sort_by_cached_key(|condition| {
            let needs_text = condition.any_of.iter().any(|check| matches!(check, Check::Text { .. }));
            (needs_text, sample.iter().filter(|deal| condition.is_met(deal)).count())
        });
    }

    #[inline(always)]
    fn deal(&self, index: u64, bits: impl Bits) -> G::Deal {
        if let Some(fixed) = &self.fixed {
            let hands = fixed.deal(&mut Chance::new(self.seed, index).for_deal(), bits);
            if let Some(deal) = G::deal_of_hands(&self.rules, index, &hands) {
                return deal;
            }
        }
        G::seeded_deal(&self.rules, self.seed, index)
    }
}

struct Search<'a, G: Playable> {
    dealer: &'a Dealer<G>,
    indexes: RangeInclusive<u64>,
    most: usize,
}

impl<G: Playable> HotLoop for Search<'_, G> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<B: Bits>(self, bits: B) -> Vec<u64> {
        let mut found = Vec::new();
        let Self { dealer, indexes, most } = self;
        let last = *indexes.end();
        for first in indexes.step_by(LANES) {
            let hands_of =
                if dealer.fixed.is_none() { Some(G::deal_side_by_side(dealer.seed, first)) } else { None };
            for lane in 0..=(last - first).min(LANES as u64 - 1) {
                let index = first + lane;
                let hands = hands_of.as_ref().and_then(|hands_of| hands_of(lane as usize));
                let deal = match hands.and_then(|hands| G::deal_of_hands(&dealer.rules, index, &hands)) {
                    Some(deal) => deal,
                    None => dealer.deal(index, bits),
                };
                if dealer.conditions.iter().all(|condition| condition.is_met(&deal)) {
                    found.push(index);
                    if found.len() == most {
                        return found;
                    }
                }
            }
        }
        found
    }
}

impl<G: Playable> AnyDealer for Dealer<G> {
    fn search(&self, indexes: RangeInclusive<u64>, most: usize) -> Vec<u64> {
        fastest(Search { dealer: self, indexes, most })
    }

    fn hardest(&self, indexes: RangeInclusive<u64>) -> Option<(&str, usize)> {
        let deals: Vec<G::Deal> = indexes.map(|index| self.deal(index, Portable)).collect();
        let meeting =
            |condition: &Condition<G::Deal>| deals.iter().filter(|deal| condition.is_met(deal)).count();
        self.conditions
            .iter()
            .map(|condition| (condition.text.as_str(), meeting(condition)))
            .min_by_key(|&(_, count)| count)
    }

    fn record(&self, index: u64) -> Box<dyn AnyRecord> {
        Box::new(Replayed::<G>::unplayed(
            Arc::clone(&self.header),
            Some(index),
            self.rules,
            self.deal(index, Portable),
        ))
    }

    fn board(&self, index: u64, number: u64) -> Option<Box<dyn AnyRecord>> {
        let own = self.deal(index, Portable);
        let renumbered = G::as_board(&own, number)?;
        let header =
            Header { meta: Some(format!(r#"{{"board":"{number}"}}"#)), ..Header::new::<G>(&self.rules) };
        let deal = if self.keeps_own_board { own } else { renumbered };
        Some(Box::new(Replayed::<G>::unplayed(Arc::new(header), None, self.rules, deal)))
    }
}
