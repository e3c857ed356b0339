//! The leaves of a condition: one column against a value, a range or another column.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::error::{Error, Result, fail};
use crate::rulebook::Holds;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operator {
    pub sign: &'static str,
    /// The ways in which the left side may compare with the right.
    accepted: &'static [Ordering],
}

impl Operator {
    pub(super) const ABOVE: Self = Self { sign: ">", accepted: &[Greater] };
    pub(super) const AT_MOST: Self = Self { sign: "<=", accepted: &[Less, Equal] };
    /// The longer signs come first.
    pub(super) const ALL: [Self; 7] = [
        Self { sign: "!=", accepted: &[Less, Greater] },
        Self::AT_MOST,
        Self { sign: ">=", accepted: &[Greater, Equal] },
        Self { sign: "==", accepted: &[Equal] },
        Self { sign: "=", accepted: &[Equal] },
        Self { sign: "<", accepted: &[Less] },
        Self::ABOVE,
    ];

    pub(super) fn at_start_of(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operator| text.starts_with(operator.sign))
    }

    pub(super) fn asks_for_order(self) -> bool {
        self.sign.starts_with(['<', '>'])
    }

    pub(crate) fn asks_for_equal(self) -> bool {
        self.sign.starts_with('=')
    }

    /// Whether it asks that the sides differ.
    pub(crate) fn is_negative(self) -> bool {
        self.sign == "!="
    }

    pub(super) fn lack_of_order(self) -> String {
        format!("its values have no order, so `{}` does not apply; use = or !=", self.sign)
    }

    /// The comparison as a function that does not branch. Only `!=` holds for NaN.
    #[inline]
    pub(super) fn of_numbers(self) -> impl Fn(f64, f64) -> bool {
        let is_negative = self.is_negative();
        let [less, equal, greater] =
            [Less, Equal, Greater].map(|order| self.accepted.contains(&order) != is_negative);
        move |left, right| {
            (less & (left < right) | equal & (left == right) | greater & (left > right)) != is_negative
        }
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|number| number.is_finite())
}

/// Long whole numbers, such as seeds, compare exactly.
fn compare_numbers(cell: &str, value: &str) -> Option<Ordering> {
    let whole = || Some(cell.parse::<i128>().ok()?.cmp(&value.parse().ok()?));
    whole().or_else(|| number(cell)?.partial_cmp(&number(value)?))
}

/// A comparison of one column with a value, such as `level>5` or `hcp_S=15..17`.
#[derive(Clone)]
pub(crate) struct Comparison {
    pub column: String,
    pub operator: Operator,
    pub value: String,
    /// If there is one, its cell takes the place of `value`.
    pub other_column: Option<String>,
    /// What the column holds, once that is known. If its values have an order, `value` is then a place in it.
    holds: Holds,
}

impl Comparison {
    pub(super) fn new(column: &str, operator: Operator, value: &str) -> Self {
        Self {
            column: column.to_owned(),
            operator,
            value: value.to_owned(),
            other_column: None,
            holds: Holds::Text,
        }
    }

    pub(super) fn of_columns(column: &str, operator: Operator, other: &str) -> Self {
        Self { other_column: Some(other.to_owned()), ..Self::new(column, operator, "") }
    }

    /// The two ends, if the value is written as a range.
    fn ends(&self) -> Option<(&str, &str)> {
        let (low, high) = self.value.split_once("..").filter(|_| matches!(self.operator.sign, "=" | "!="))?;
        Some((low.trim(), high.trim()))
    }

    /// The two ends, if the value is a range of numbers.
    fn range(&self) -> Option<(&str, &str)> {
        self.ends().filter(|&(low, high)| number(low).and(number(high)).is_some())
    }

    /// This comparison, made ready for the cells of a column. It is an error if they cannot be compared so.
    pub(crate) fn for_column(&self, holds: Holds) -> Result<Self> {
        if self.operator.asks_for_order() && !holds.has_order() {
            fail!("{}", self.operator.lack_of_order());
        }
        let ready = Self { value: self.value_for(holds)?, holds, ..self.clone() };
        let is_backwards =
            ready.range().is_some_and(|(low, high)| compare_numbers(low, high) == Some(Greater));
        if is_backwards && !matches!(holds, Holds::Text) {
            return Err(Error::is_not(&self.value, "a range from low to high"));
        }
        Ok(ready)
    }

    fn value_for(&self, holds: Holds) -> Result<String> {
        let value = &self.value;
        match (holds, self.ends()) {
            (Holds::Cards(_), _) if value.is_empty() => fail!("it needs some cards"),
            // `winner=` asks for an empty cell.
            _ if value.is_empty() && !self.operator.asks_for_order() => Ok(String::new()),
            (Holds::Ordered(_), Some((low, high))) => {
                Ok(format!("{}..{}", holds.spell(low)?, holds.spell(high)?))
            }
            (Holds::Number, _) if self.range().is_some() || number(value).is_some() => Ok(value.clone()),
            (Holds::Number, _) if value.contains(['&', '|']) => {
                Err(Error::is_not(value, "a number; conditions are joined by `and` and `or`"))
            }
            (Holds::Number, _) if value.contains("..") || value.contains('-') => {
                Err(Error::is_not(value, "a number, or after = a range such as 15..17"))
            }
            _ => holds.spell(value),
        }
    }

    pub(crate) fn fits(&self, cell: &str) -> bool {
        match self.holds {
            _ if cell.is_empty() => self.fits_text(cell),
            Holds::Ordered(place_of) if let Ok(place) = place_of(cell) => self.fits_text(&place.to_string()),
            Holds::Lengths(_) if !self.value.is_empty() => {
                let mut lengths = self.value.split('-').zip(cell.split('-'));
                lengths.all(|(wanted, length)| wanted == "x" || wanted == length)
                    != self.operator.is_negative()
            }
            _ => self.fits_text(cell),
        }
    }

    fn fits_text(&self, cell: &str) -> bool {
        if let Some((low, high)) = self.range()
            && let Some((from_low, from_high)) = compare_numbers(cell, low).zip(compare_numbers(cell, high))
        {
            return (from_low.is_ge() && from_high.is_le()) != self.operator.is_negative();
        }
        self.holds_between(cell, &self.value)
    }

    /// For two columns. An empty cell is equal to no other.
    pub(crate) fn fits_cells(&self, cell: &str, other: &str) -> bool {
        if other.is_empty() { self.operator.is_negative() } else { self.holds_between(cell, other) }
    }

    /// Numbers compare as numbers, and other text in any letter case. An empty cell is neither below nor above anything.
    fn holds_between(&self, cell: &str, value: &str) -> bool {
        let accepted = self.operator.accepted;
        match compare_numbers(cell, value) {
            Some(order) => accepted.contains(&order),
            None if self.operator.asks_for_order() && (cell.is_empty() || number(value).is_some()) => false,
            None => accepted.contains(&cell.to_lowercase().cmp(&value.to_lowercase())),
        }
    }
}
