//! The language of `--where`: comparisons, ranges and alternatives.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::error::{Error, Result};

/// Each with the ways in which a cell may then compare with the value.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

fn number(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// Long whole numbers, such as seeds, compare exactly.
fn compare_numbers(cell: &str, value: &str) -> Option<Ordering> {
    let whole = || Some(cell.parse::<i128>().ok()?.cmp(&value.parse().ok()?));
    whole().or_else(|| number(cell)?.partial_cmp(&number(value)?))
}

/// A comparison of one column with a value, such as `level>5` or `hcp_S=15..17`.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub column: String,
    pub operator: &'static str,
    accepted: &'static [Ordering],
    pub value: String,
}

impl Comparison {
    fn parse(text: &str) -> Result<Self> {
        let (column, rest) = text.split_at(text.find(['=', '<', '>', '!']).unwrap_or(text.len()));
        let found = OPERATORS
            .iter()
            .find_map(|&(operator, accepted)| Some((operator, accepted, rest.strip_prefix(operator)?)));
        let expected = "a condition such as made=0 or 'level>5' (a shell needs quotes around < and >)";
        let (operator, accepted, value) = found.ok_or_else(|| Error::is_not(text, expected))?;
        if value.trim().starts_with(['<', '>']) {
            return Err(Error::is_not(text, "a condition: the operators are =, !=, <, <=, > and >="));
        }
        Ok(Self { column: column.trim().to_owned(), operator, accepted, value: value.trim().to_owned() })
    }

    /// The two ends, if the value is a range of numbers.
    pub(super) fn range(&self) -> Option<(&str, &str)> {
        let (low, high) = self.value.split_once("..").filter(|_| matches!(self.operator, "=" | "!="))?;
        let (low, high) = (low.trim(), high.trim());
        number(low).and(number(high)).map(|_| (low, high))
    }

    pub(super) fn has_empty_range(&self) -> bool {
        self.range().is_some_and(|(low, high)| compare_numbers(low, high) == Some(Greater))
    }

    /// Whether it asks that a cell be something else than the value.
    pub(super) fn is_negative(&self) -> bool {
        self.operator == "!="
    }

    /// Numbers compare as numbers, and other text in any letter case. An empty cell is neither below nor above anything.
    pub(super) fn fits(&self, cell: &str) -> bool {
        if let Some((low, high)) = self.range()
            && let Some((from_low, from_high)) = compare_numbers(cell, low).zip(compare_numbers(cell, high))
        {
            return (from_low.is_ge() && from_high.is_le()) != self.is_negative();
        }
        let is_order = self.operator.starts_with(['<', '>']);
        match compare_numbers(cell, &self.value) {
            Some(order) => self.accepted.contains(&order),
            None if is_order && (cell.is_empty() || number(&self.value).is_some()) => false,
            None => self.accepted.contains(&cell.to_lowercase().cmp(&self.value.to_lowercase())),
        }
    }
}

/// What one `--where` says.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(super) text: String,
    /// All of it as one comparison.
    pub(super) literal: Comparison,
    /// Its parts between ` or `, if there are several and each is a comparison.
    pub(super) alternatives: Vec<Comparison>,
}

impl Condition {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let parts: Result<Vec<Comparison>> = text.split(" or ").map(Comparison::parse).collect();
        let alternatives = parts.ok().filter(|parts| parts.len() > 1).unwrap_or_default();
        Ok(Self { text: text.to_owned(), literal: Comparison::parse(text)?, alternatives })
    }
}
