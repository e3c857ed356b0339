//! Testing conditions on the cards of many deals at once, without making any text of them. It knows no game.

use std::ops::RangeInclusive;

use crate::bits::ones;
use crate::conditions::{Comparison, Evaluation, Formula, Numbers, Subjects};
use crate::error::{Error, Part, Result, fail};
use crate::rulebook::{AboutColumn, Allowed, Holds, LANES};

/// Any three cards come some 20 times in so many deals.
const TRIES_OF_A_TEXT: u64 = 500_000;
/// The deals that show which parts are met least often.
const SAMPLE: u64 = 8 * LANES as u64;

pub(super) type Codes = [u16; LANES];

/// [`LANES`] deals. A `column` is a place among the game's columns of the deal.
pub(super) trait Deals {
    fn deal_from(&mut self, first: u64);
    fn codes(&self, column: usize, lanes: u64, codes: &mut Codes);
    fn holding(&self, column: usize, cards: u64, lanes: u64) -> u64;
    fn cell(&self, column: usize, lane: usize) -> String;
}

/// What a sieve needs to know of a column that has codes.
pub(super) struct Coding {
    /// By code.
    pub cells: Vec<String>,
    /// Fixed cards or an empty seat may rule some out.
    pub possible: RangeInclusive<u16>,
}

/// A test of the formula, with the places of its columns.
enum Check {
    /// For each code, whether it passes.
    Coded(usize, Vec<bool>),
    Holding(usize, u64),
    Text(usize, Option<usize>),
}

pub(super) struct Sieve {
    formula: Formula,
    checks: Vec<Check>,
    /// For each of the formula's columns: its place, and the number of each code.
    counts: Vec<(usize, Vec<f64>)>,
    columns: Vec<AboutColumn>,
    /// By place, for those that the formula names.
    codings: Vec<Option<Coding>>,
    /// The places of all the columns that the formula names.
    pub named: Vec<usize>,
}

/// A sieve at work on some deals.
struct Sifting<'a> {
    sieve: &'a Sieve,
    deals: &'a mut dyn Deals,
    /// By column: the lanes whose code is known, and the codes.
    known: Vec<u64>,
    codes: Vec<Codes>,
}

impl Sifting<'_> {
    fn codes(&mut self, column: usize, lanes: u64) -> &Codes {
        self.deals.codes(column, lanes & !self.known[column], &mut self.codes[column]);
        self.known[column] |= lanes;
        &self.codes[column]
    }
}

impl Subjects for Sifting<'_> {
    fn passing(&mut self, test: usize, lanes: u64) -> u64 {
        let sieve = self.sieve;
        let comparison = &sieve.formula.tests[test];
        match sieve.checks[test] {
            Check::Coded(column, ref passes) => {
                let codes = self.codes(column, lanes);
                ones(lanes)
                    .map(|lane| u64::from(passes[usize::from(codes[lane as usize % LANES])]) << lane)
                    .sum()
            }
            Check::Holding(column, cards) => {
                let holding = self.deals.holding(column, cards, lanes);
                if comparison.operator.is_negative() { lanes & !holding } else { holding }
            }
            Check::Text(column, other) => {
                let fits = |&lane: &u32| {
                    let cell = |column| self.deals.cell(column, lane as usize);
                    other.map_or_else(
                        || comparison.fits(&cell(column)),
                        |other| comparison.fits_cells(&cell(column), &cell(other)),
                    )
                };
                ones(lanes).filter(fits).map(|lane| 1 << lane).sum()
            }
        }
    }

    fn numbers(&mut self, column: usize, lanes: u64, numbers: &mut Numbers) {
        let (column, of_codes) = &self.sieve.counts[column];
        let codes = self.codes(*column, lanes);
        for lane in ones(lanes).map(|lane| lane as usize % LANES) {
            numbers[lane] = of_codes[usize::from(codes[lane])];
        }
    }
}

impl Sieve {
    /// The tests of `formula` must be ready for their columns.
    pub(super) fn new(
        formula: Formula,
        columns: Vec<AboutColumn>,
        coding: &dyn Fn(usize) -> Option<Coding>,
    ) -> Result<Self> {
        let place_of = |name: &str| {
            let place = columns.iter().position(|column| column.name == name);
            place.ok_or_else(|| {
                let error = Error::new(format!("unknown column of the deal `{name}`"));
                error
                    .with_advice("a deal that is not yet played has only its cards and its board")
                    .in_part(Part::Condition)
            })
        };
        let named = formula.column_names().map(place_of).collect::<Result<Vec<_>>>()?;
        let codings =
            Vec::from_iter((0..columns.len()).map(|place| named.contains(&place).then(|| coding(place))?));
        let mut checks = Vec::new();
        for test @ Comparison { column, other_column, .. } in &formula.tests {
            let column = place_of(column)?;
            checks.push(match (other_column, &codings[column], columns[column].holds) {
                (Some(other), ..) => Check::Text(column, Some(place_of(other)?)),
                (None, Some(coding), _) => {
                    Check::Coded(column, coding.cells.iter().map(|cell| test.fits(cell)).collect())
                }
                (None, None, Holds::Cards(_)) if let Ok(cards) = test.value.parse() => {
                    Check::Holding(column, cards)
                }
                (None, None, _) => Check::Text(column, None),
            });
        }
        let mut counts = Vec::new();
        for name in &formula.columns {
            let column = place_of(name)?;
            let cells = codings[column].iter().flat_map(|coding| &coding.cells);
            counts.push((column, cells.map(|cell| columns[column].holds.count(cell)).collect()));
        }
        Ok(Self { formula, checks, counts, columns, codings, named })
    }

    /// Refuses a part that plainly no deal meets. `game_refuses` gets the codes that the parts leave to each column.
    pub(super) fn refuse_impossible(
        &self,
        has_fixed_cards: bool,
        game_refuses: fn(Allowed) -> Result<()>,
    ) -> Result<()> {
        let is_possible = |coding: &Coding| {
            Vec::from_iter((0..coding.cells.len() as u16).map(|code| coding.possible.contains(&code)))
        };
        let mut left = Vec::from_iter(self.codings.iter().map(|coding| coding.as_ref().map(is_possible)));
        for (place, (text, condition)) in self.formula.conditions.iter().enumerate() {
            for tests in self
                .formula
                .necessary_parts(&[*condition])
                .into_iter()
                .filter_map(|part| self.formula.alternatives(part))
            {
                let mut can_pass = |&test: &usize| {
                    let Check::Coded(column, passes) = &self.checks[test] else { return true };
                    let codes = left[*column].get_or_insert_default();
                    let both =
                        Vec::from_iter(codes.iter().zip(passes).map(|(is_left, passes)| *is_left && *passes));
                    let can_pass = both.contains(&true);
                    if tests.len() == 1 {
                        *codes = both;
                    }
                    can_pass
                };
                if !tests.iter().any(&mut can_pass) {
                    let company = match (place > 0, has_fixed_cards) {
                        (false, false) => "",
                        (false, true) => " with those hands",
                        (true, false) => " along with the conditions before it",
                        (true, true) => " with those hands and the conditions before it",
                    };
                    fail!("no deal can meet {text}{company}");
                }
            }
        }
        let allowed = |name: &str| {
            let codes = self
                .columns
                .iter()
                .position(|column| column.name == name)
                .and_then(|place| left[place].as_ref());
            codes.map_or(u64::MAX, |codes| {
                (0..64).zip(codes).map(|(code, &is_left)| u64::from(is_left) << code).sum()
            })
        };
        game_refuses(&allowed).map_err(|error| error.at("no deal can meet the conditions"))
    }

    /// A search for one whole hand or layout would take minutes, and find nothing. This is such a condition.
    pub(super) fn hopeless(&self, deals: &mut dyn Deals) -> Option<&str> {
        let is_text = |&test: &usize| matches!(self.checks[test], Check::Text(_, None));
        let mut is_hopeless = |part| {
            let is_all_text = self.formula.alternatives(part).is_some_and(|tests| tests.iter().all(is_text));
            is_all_text && self.search(&[part], 0..=TRIES_OF_A_TEXT, 1, deals).is_empty()
        };
        let mut conditions = self.formula.conditions.iter();
        let found = conditions.find(|(_, condition)| {
            self.formula.necessary_parts(&[*condition]).into_iter().any(&mut is_hopeless)
        });
        found.map(|(text, _)| text.as_str())
    }

    /// Most deals then fail the first test.
    pub(super) fn put_cheapest_first(&mut self, deals: &mut dyn Deals) {
        let mut shares = vec![0.0; self.formula.nodes.len()];
        self.each_batch(0..=SAMPLE - 1, deals, &mut |_, lanes, evaluation, sifting| {
            for (part, share) in
                shares.iter_mut().enumerate().filter(|&(part, _)| !self.formula.needs_solver(part))
            {
                *share += f64::from(evaluation.passing(part, lanes, sifting).count_ones()) / SAMPLE as f64;
            }
            true
        });
        self.formula.put_cheapest_first(&shares);
    }

    /// `visit` gets the first index and the lanes of each batch, and says whether to go on.
    fn each_batch(
        &self,
        indexes: RangeInclusive<u64>,
        deals: &mut dyn Deals,
        visit: &mut dyn FnMut(u64, u64, &mut Evaluation, &mut Sifting) -> bool,
    ) {
        let columns = self.columns.len();
        let mut sifting =
            Sifting { sieve: self, deals, known: vec![0; columns], codes: vec![[0; LANES]; columns] };
        let mut evaluation = Evaluation::new(&self.formula);
        let last = *indexes.end();
        for first in indexes.step_by(LANES) {
            sifting.deals.deal_from(first);
            sifting.known.fill(0);
            evaluation.forget();
            let lanes = u64::MAX >> (LANES as u64 - 1).saturating_sub(last - first);
            if !visit(first, lanes, &mut evaluation, &mut sifting) {
                return;
            }
        }
    }

    fn search(
        &self,
        parts: &[usize],
        indexes: RangeInclusive<u64>,
        most: usize,
        deals: &mut dyn Deals,
    ) -> Vec<u64> {
        let mut found = Vec::new();
        self.each_batch(indexes, deals, &mut |first, lanes, evaluation, sifting| {
            found.extend(
                ones(evaluation.passing_all(parts, lanes, sifting)).map(|lane| first + u64::from(lane)),
            );
            found.len() < most
        });
        found.truncate(most);
        found
    }

    /// The first `most` of `indexes` whose deals meet every condition.
    pub(super) fn passing(
        &self,
        indexes: RangeInclusive<u64>,
        most: usize,
        deals: &mut dyn Deals,
    ) -> Vec<u64> {
        self.search(self.formula.demands(), indexes, most, deals)
    }

    /// Of these deals, how many come as far as a solver. There are none if no condition needs one.
    pub(super) fn to_solve(&self, indexes: RangeInclusive<u64>, deals: &mut dyn Deals) -> Option<usize> {
        let demands = self.formula.demands();
        let first_slow = demands.iter().position(|&part| self.formula.needs_solver(part))?;
        Some(self.search(&demands[..first_slow], indexes, usize::MAX, deals).len())
    }

    /// The condition that the fewest of these deals meet, and how many do. It leaves out those that need a solver.
    pub(super) fn hardest(
        &self,
        indexes: RangeInclusive<u64>,
        deals: &mut dyn Deals,
    ) -> Option<(&str, usize)> {
        let quick = Vec::from_iter(
            self.formula.conditions.iter().filter(|(_, part)| !self.formula.needs_solver(*part)),
        );
        let mut meeting = vec![0; quick.len()];
        self.each_batch(indexes, deals, &mut |_, lanes, evaluation, sifting| {
            for ((_, part), count) in quick.iter().zip(&mut meeting) {
                *count += evaluation.passing(*part, lanes, sifting).count_ones() as usize;
            }
            true
        });
        quick.iter().map(|(text, _)| text.as_str()).zip(meeting).min_by_key(|&(_, count)| count)
    }
}
