//! Testing a formula on up to 64 records or deals at once. Each has a *lane*, which is a bit of a `u64`.
//!
//! A part is worked out only for the lanes whose result still depends on it.

use super::formula::{Formula, Id, Node};
use crate::bits::ones;
use crate::rulebook::LANES;

/// An empty cell is NaN, which is neither below, at nor above anything.
pub(crate) type Numbers = [f64; LANES];

/// What is being tested. `test` and `column` are places in the formula's lists.
pub(crate) trait Subjects {
    /// Those of `lanes` that pass.
    fn passing(&mut self, test: usize, lanes: u64) -> u64;

    fn numbers(&mut self, column: usize, lanes: u64, numbers: &mut Numbers);
}

/// The results of a shared part, as a condition and as a number, and the lanes for which each is known.
#[derive(Clone, Default)]
struct Kept {
    tested: u64,
    passing: u64,
    counted: u64,
    numbers: Option<Box<Numbers>>,
}

pub(crate) struct Evaluation<'a> {
    formula: &'a Formula,
    kept: Vec<Kept>,
    /// Lists of numbers to use again, since clearing or copying one costs more than filling its few lanes.
    #[allow(clippy::vec_box)]
    spare: Vec<Box<Numbers>>,
}

fn lanes_of(lanes: u64) -> impl Iterator<Item = usize> {
    ones(lanes).map(|lane| lane as usize % LANES)
}

impl<'a> Evaluation<'a> {
    pub(crate) fn new(formula: &'a Formula) -> Self {
        Self { formula, kept: vec![Kept::default(); formula.slots], spare: Vec::new() }
    }

    /// It must come between one set of subjects and the next.
    pub(crate) fn forget(&mut self) {
        for kept in &mut self.kept {
            (kept.tested, kept.passing, kept.counted) = (0, 0, 0);
        }
    }

    /// Those of `lanes` in which all the parts hold.
    pub(crate) fn passing_all(&mut self, parts: &[Id], lanes: u64, subjects: &mut dyn Subjects) -> u64 {
        parts.iter().fold(lanes, |left, &part| self.passing(part, left, subjects))
    }

    pub(crate) fn passing(&mut self, part: Id, lanes: u64, subjects: &mut dyn Subjects) -> u64 {
        match self.formula.nodes[part] {
            _ if lanes == 0 => 0,
            Node::Test(test) => subjects.passing(test, lanes),
            Node::Not(part) => lanes & !self.passing(part, lanes, subjects),
            Node::All(ref parts) => self.passing_all(parts, lanes, subjects),
            Node::Any(ref parts) => {
                parts.iter().fold(0, |found, &part| found | self.passing(part, lanes & !found, subjects))
            }
            Node::Compare(left, operator, right) => {
                let [left, right] = [left, right].map(|side| self.numbers(side, lanes, subjects));
                let holds = operator.of_numbers();
                let passing =
                    lanes_of(lanes).map(|lane| u64::from(holds(left[lane], right[lane])) << lane).sum();
                self.spare.extend([left, right]);
                passing
            }
            Node::Shared { part, slot } => {
                let passing = self.passing(part, lanes & !self.kept[slot].tested, subjects);
                let kept = &mut self.kept[slot];
                kept.tested |= lanes;
                kept.passing |= passing;
                kept.passing & lanes
            }
            // The grammar takes no number for a condition.
            Node::Column(_) | Node::Number(_) | Node::Sum(_) | Node::Product(_) => 0,
        }
    }

    /// Those of the other lanes mean nothing.
    fn numbers(&mut self, part: Id, lanes: u64, subjects: &mut dyn Subjects) -> Box<Numbers> {
        match self.formula.nodes[part] {
            Node::Sum(ref parts) => return self.joined(parts, lanes, subjects, |sum, term| sum + term),
            Node::Product(ref parts) => {
                return self.joined(parts, lanes, subjects, |product, factor| product * factor);
            }
            _ => {}
        }
        let mut numbers = self.spare.pop().unwrap_or_else(|| Box::new([0.0; LANES]));
        match self.formula.nodes[part] {
            Node::Number(number) => lanes_of(lanes).for_each(|lane| numbers[lane] = number),
            Node::Column(column) => subjects.numbers(column, lanes, &mut numbers),
            Node::Shared { part, slot } => {
                let kept = self.kept_numbers(part, slot, lanes, subjects);
                lanes_of(lanes).for_each(|lane| numbers[lane] = kept[lane]);
            }
            _ => {
                let passing = self.passing(part, lanes, subjects);
                lanes_of(lanes).for_each(|lane| numbers[lane] = f64::from((passing >> lane & 1) as u8));
            }
        }
        numbers
    }

    fn joined(
        &mut self,
        parts: &[Id],
        lanes: u64,
        subjects: &mut dyn Subjects,
        join: impl Fn(f64, f64) -> f64,
    ) -> Box<Numbers> {
        let mut whole = self.numbers(parts[0], lanes, subjects);
        for &part in &parts[1..] {
            let next = self.numbers(part, lanes, subjects);
            lanes_of(lanes).for_each(|lane| whole[lane] = join(whole[lane], next[lane]));
            self.spare.push(next);
        }
        whole
    }

    fn kept_numbers(&mut self, part: Id, slot: usize, lanes: u64, subjects: &mut dyn Subjects) -> &Numbers {
        let new_lanes = lanes & !self.kept[slot].counted;
        let new = (new_lanes != 0).then(|| self.numbers(part, new_lanes, subjects));
        let Kept { counted, numbers, .. } = &mut self.kept[slot];
        let numbers = numbers.get_or_insert_with(|| Box::new([0.0; LANES]));
        if let Some(new) = new {
            lanes_of(new_lanes).for_each(|lane| numbers[lane] = new[lane]);
            self.spare.push(new);
        }
        *counted |= lanes;
        numbers
    }
}
