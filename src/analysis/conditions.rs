//! The language of `--where`: comparisons, ranges and alternatives.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::error::{Error, Result, fail};
use crate::rulebook::Holds;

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
    /// In a column whose values have an order, what gives a cell's place in it. `value` is then a place too.
    place_of: Option<fn(&str) -> Result<usize>>,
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
        Ok(Self {
            column: column.trim().to_owned(),
            operator,
            accepted,
            value: value.trim().to_owned(),
            place_of: None,
        })
    }

    /// The two ends, if the value is written as a range.
    fn ends(&self) -> Option<(&str, &str)> {
        let (low, high) = self.value.split_once("..").filter(|_| matches!(self.operator, "=" | "!="))?;
        Some((low.trim(), high.trim()))
    }

    /// The two ends, if the value is a range of numbers.
    fn range(&self) -> Option<(&str, &str)> {
        self.ends().filter(|&(low, high)| number(low).and(number(high)).is_some())
    }

    fn asks_for_order(&self) -> bool {
        self.operator.starts_with(['<', '>'])
    }

    /// This comparison, made ready for the cells of a column. It is an error if they cannot be compared so.
    pub(super) fn for_column(&self, holds: Holds) -> Result<Self> {
        if self.asks_for_order() && !holds.has_order() {
            fail!("its values have no order, so `{}` does not apply; use = or !=", self.operator);
        }
        let place_of = if let Holds::Ordered(place_of) = holds { Some(place_of) } else { None };
        let ready = Self { value: self.value_for(holds)?, place_of, ..self.clone() };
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
            // `winner=` asks for an empty cell.
            _ if value.is_empty() && !self.asks_for_order() => Ok(String::new()),
            (Holds::Ordered(_), Some((low, high))) => {
                Ok(format!("{}..{}", holds.spell(low)?, holds.spell(high)?))
            }
            (Holds::Number, _) if self.range().is_some() || number(value).is_some() => Ok(value.clone()),
            (Holds::Number, _) if value.contains(" and ") => {
                Err(Error::is_not(value, "a number; give each condition a --where of its own"))
            }
            (Holds::Number, _) if value.contains("..") || value.contains('-') => {
                Err(Error::is_not(value, "a number, or after = a range such as 15..17"))
            }
            _ => holds.spell(value),
        }
    }

    /// Whether it asks that a cell be something else than the value.
    pub(super) fn is_negative(&self) -> bool {
        self.operator == "!="
    }

    pub(super) fn fits(&self, cell: &str) -> bool {
        match self.place_of.filter(|_| !cell.is_empty()).map(|place_of| place_of(cell)) {
            Some(Ok(place)) => self.fits_text(&place.to_string()),
            _ => self.fits_text(cell),
        }
    }

    /// Numbers compare as numbers, and other text in any letter case. An empty cell is neither below nor above anything.
    fn fits_text(&self, cell: &str) -> bool {
        if let Some((low, high)) = self.range()
            && let Some((from_low, from_high)) = compare_numbers(cell, low).zip(compare_numbers(cell, high))
        {
            return (from_low.is_ge() && from_high.is_le()) != self.is_negative();
        }
        match compare_numbers(cell, &self.value) {
            Some(order) => self.accepted.contains(&order),
            None if self.asks_for_order() && (cell.is_empty() || number(&self.value).is_some()) => false,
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::properties::config;
    use crate::words::position_of;

    /// Their order is not that of the alphabet.
    const SIZES: [&str; 4] = ["tiny", "small", "medium", "huge"];
    const SIZE: Holds = Holds::Ordered(|word| position_of("size", word, &SIZES));
    const ORDERS: [&str; 4] = ["<", "<=", ">", ">="];

    fn any_operator() -> impl Strategy<Value = &'static str> {
        select(OPERATORS.map(|(operator, _)| operator).to_vec())
    }

    /// Small numbers, so that some are equal, and those that a float would round.
    fn any_number() -> impl Strategy<Value = i64> {
        prop_oneof![-3..=3_i64, i64::MAX - 3..=i64::MAX, any::<i64>()]
    }

    fn as_in_rust<T: Ord>(cell: T, operator: &str, value: T) -> bool {
        match operator {
            "<" => cell < value,
            "<=" => cell <= value,
            ">" => cell > value,
            ">=" => cell >= value,
            "!=" => cell != value,
            _ => cell == value,
        }
    }

    fn fits(condition: &str, holds: Holds, cell: &str) -> Result<bool> {
        Ok(Comparison::parse(condition)?.for_column(holds)?.fits(cell))
    }

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn numbers_compare_by_value_however_they_are_spaced(
            cell in any_number(), operator in any_operator(), value in any_number(), space in " {0,2}",
        ) {
            let condition = format!("{space}turns{space}{operator}{space}{value}{space}");
            for holds in [Holds::Number, Holds::Text] {
                prop_assert_eq!(fits(&condition, holds, &cell.to_string())?, as_in_rust(cell, operator, value));
            }
        }

        #[test]
        fn a_range_has_both_its_ends(cell in any_number(), low in any_number(), high in any_number()) {
            let inside = fits(&format!("turns={low}..{high}"), Holds::Number, &cell.to_string());
            let outside = fits(&format!("turns!={low}..{high}"), Holds::Number, &cell.to_string());
            let expected = (low <= high).then(|| (low..=high).contains(&cell));
            prop_assert_eq!((inside.ok(), outside.ok()), (expected, expected.map(|is_inside| !is_inside)));
        }

        #[test]
        fn words_with_an_order_compare_in_that_order(
            cell in 0..SIZES.len(), operator in any_operator(), value in 0..SIZES.len(),
        ) {
            let condition = format!("size{operator}{}", SIZES[value].to_uppercase());
            prop_assert_eq!(fits(&condition, SIZE, SIZES[cell])?, as_in_rust(cell, operator, value));
            let as_unordered = fits(&condition, Holds::OneOf(&SIZES), SIZES[cell]);
            prop_assert_eq!(as_unordered.is_err(), ORDERS.contains(&operator));
        }

        #[test]
        fn an_empty_cell_is_neither_below_nor_above(operator in select(&ORDERS[..]), value in any_number()) {
            let condition = format!("turns{operator}{value}");
            prop_assert!(!fits(&condition, Holds::Number, "")?);
        }

        #[test]
        fn whatever_is_typed_is_a_condition_or_a_clear_error(text in "([a-z0-9é.<>=! -]| or |\\.\\.){0,12}") {
            match Condition::parse(&text) {
                Ok(Condition { literal, .. }) => {
                    let spelled = format!("{}{}{}", literal.column, literal.operator, literal.value);
                    prop_assert_eq!(spelled.replace(' ', ""), text.replace(' ', ""));
                }
                Err(error) => prop_assert!(error.to_string().contains(text.trim()), "{}", error),
            }
        }
    }
}
