//! Conditions are generated as trees, typed out, and tested against what the trees say in plain Rust.

use proptest::prelude::*;
use proptest::sample::select;

use super::comparison::{Comparison, Operator};
use super::{Condition, Vocabulary, compile};
use crate::analysis::Selection;
use crate::engine::{AnyRecord, DealRequest, Dealer, registry};
use crate::error::Result;
use crate::properties::config;
use crate::record::Location;
use crate::rulebook::Holds;
use crate::words::position_of;

const DEALS: u64 = 100;
const COLUMNS: [&str; 6] = ["hcp_S", "spades_N", "hearts_EW", "losers_W", "top3_clubs_E", "balanced_N"];
/// Their order is not that of the alphabet.
const SIZES: [&str; 4] = ["tiny", "small", "medium", "huge"];
const SIZE: Holds = Holds::Ordered(|word| position_of("size", word, &SIZES));

/// A condition is 1 or 0.
#[derive(Clone, Debug)]
enum Tree {
    Number(i64),
    Column(usize),
    Not(Box<Tree>),
    Within(Box<Tree>, i64, i64),
    Joined(Box<Tree>, &'static str, Box<Tree>),
}

fn as_in_rust(left: i64, sign: &str, right: i64) -> i64 {
    match sign {
        "+" => left + right,
        "-" => left - right,
        "*" | "and" => left * right,
        "or" => left | right,
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "!=" => (left != right).into(),
        _ => (left == right).into(),
    }
}

impl Tree {
    fn value(&self, cells: &[i64]) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Column(column) => cells[*column],
            Self::Not(part) => 1 - part.value(cells),
            Self::Within(part, low, high) => (*low..=*high).contains(&part.value(cells)).into(),
            Self::Joined(left, sign, right) => as_in_rust(left.value(cells), sign, right.value(cells)),
        }
    }

    fn bond(&self) -> u8 {
        match self {
            Self::Joined(_, "or", _) => 0,
            Self::Joined(_, "and", _) => 1,
            Self::Not(_) => 2,
            Self::Joined(_, "+" | "-", _) => 4,
            Self::Joined(_, "*", _) => 5,
            Self::Joined(..) | Self::Within(..) => 3,
            Self::Number(_) | Self::Column(_) => 6,
        }
    }

    /// With a bracket only if it binds less tightly than `least`. `gap` stands around the signs.
    fn typed(&self, least: u8, gap: &str) -> String {
        let bond = self.bond();
        let text = match self {
            Self::Number(number) => number.to_string(),
            Self::Column(column) => COLUMNS[*column].to_owned(),
            Self::Not(part) => format!("not {}", part.typed(bond, gap)),
            Self::Within(part, low, high) => format!("{}{gap}={gap}{low}..{high}", part.typed(bond + 1, gap)),
            Self::Joined(left, sign, right) => {
                let around = if bond < 2 { " " } else { gap };
                let left = left.typed(bond + u8::from(bond == 3), gap);
                // `hcp_S=15-17` is refused as a slip for a range.
                let may_look_like_range =
                    matches!((*sign, &**right), ("=" | "==" | "!=", Self::Joined(_, "-", _)));
                format!(
                    "{left}{around}{sign}{around}{}",
                    right.typed(bond + 1 + u8::from(may_look_like_range), gap)
                )
            }
        };
        if bond < least { format!("({text})") } else { text }
    }
}

fn any_operator() -> impl Strategy<Value = Operator> {
    select(Operator::ALL.to_vec())
}

fn joined(
    sides: BoxedStrategy<Tree>,
    signs: impl Strategy<Value = &'static str>,
) -> impl Strategy<Value = Tree> {
    (sides.clone(), signs, sides)
        .prop_map(|(left, sign, right)| Tree::Joined(left.into(), sign, right.into()))
}

/// The column of yes or no is only counted, since it can be compared with no value but 0 and 1.
fn comparisons(more_numbers: BoxedStrategy<Tree>) -> impl Strategy<Value = Tree> {
    let balanced = Tree::Joined(Tree::Number(4).into(), "*", Tree::Column(COLUMNS.len() - 1).into());
    let leaf = prop_oneof![4 => (0..COLUMNS.len() - 1).prop_map(Tree::Column), 1 => Just(balanced), 3 => more_numbers];
    let numbers = leaf.prop_recursive(2, 4, 2, |sides| joined(sides, select(&["+", "-", "*"][..]))).boxed();
    let range = (numbers.clone(), -2..9_i64, 0..6_i64);
    prop_oneof![
        3 => joined(numbers, any_operator().prop_map(|operator| operator.sign)),
        1 => range.prop_map(|(part, low, width)| Tree::Within(part.into(), low, low + width)),
    ]
}

fn any_condition() -> impl Strategy<Value = Tree> {
    let constants = (-2..12_i64).prop_map(Tree::Number).boxed();
    let counted = prop_oneof![3 => constants.clone(), 1 => comparisons(constants)];
    comparisons(counted.boxed()).prop_recursive(3, 8, 2, |parts| {
        prop_oneof![3 => joined(parts.clone(), select(&["and", "or"][..])), 1 => parts.prop_map(|part| Tree::Not(part.into()))]
    })
}

fn selection(conditions: &[Condition]) -> Result<Selection> {
    Selection::new(Some(registry::find("contract-bridge")?.about()), conditions, &[])
}

fn dealer(conditions: &[Condition]) -> Result<Dealer> {
    let request = DealRequest { seed: 27, formula: selection(conditions)?.into_formula(), hands: &[] };
    registry::find("contract-bridge")?.setup(None, &[])?.dealer(request)
}

/// The first deals of a seed, each with its cells in [`COLUMNS`].
fn deals() -> impl Iterator<Item = (u64, Box<dyn AnyRecord>, Vec<i64>)> {
    let dealer = dealer(&[]).unwrap();
    let columns = (dealer.record(0).header().game.deal_columns)();
    let places = COLUMNS.map(|name| columns.iter().position(|column| column.name == name).unwrap());
    (0..DEALS).map(move |index| {
        let record = dealer.record(index);
        let cells = places.iter().map(|&place| record.deal().cell(place).parse().unwrap()).collect();
        (index, record, cells)
    })
}

/// Both ways of testing must keep just the deals whose cells are `wanted`.
fn check(condition: Condition, is_wanted: impl Fn(&[i64]) -> bool) -> Result<(), TestCaseError> {
    let conditions = [condition];
    let selection = selection(&conditions)?;
    let mut wanted = Vec::new();
    for (index, record, cells) in deals() {
        prop_assert_eq!(
            selection.fits(&Location::default(), &*record),
            is_wanted(&cells),
            "{:?}",
            conditions
        );
        wanted.extend(is_wanted(&cells).then_some(index));
    }
    // A dealer refuses what no deal can meet.
    let dealt = dealer(&conditions).map(|dealer| dealer.search(0..=DEALS - 1, usize::MAX));
    prop_assert_eq!(dealt.unwrap_or_default(), wanted, "{:?}", conditions);
    Ok(())
}

/// Small numbers, so that some are equal, and those that a float would round.
fn any_number() -> impl Strategy<Value = i64> {
    prop_oneof![-3..=3_i64, i64::MAX - 3..=i64::MAX, any::<i64>()]
}

fn fits(cell: &str, operator: Operator, value: &str, holds: Holds) -> Result<bool> {
    Ok(Comparison::new("column", operator, value).for_column(holds)?.fits(cell))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_condition_means_what_its_tree_does(tree in any_condition(), gap in " ?") {
        check(Condition { text: tree.typed(0, &gap), file: None }, |cells| tree.value(cells) == 1)?;
    }

    #[test]
    fn a_name_stands_for_its_part_as_a_condition_and_as_a_number(one in any_condition(), other in any_condition()) {
        let text = format!(
            "one = {}  # a remark\r\n\nother = {}\none or other\none + other != 2",
            one.typed(0, " "),
            other.typed(0, ""),
        );
        check(Condition { text, file: Some("file".into()) }, |cells| one.value(cells) != other.value(cells))?;
    }

    #[test]
    fn whatever_is_typed_is_a_condition_or_an_error_with_a_place(
        text in "(hcp_S|made|meta.a|[0-9xé.<>=!()*+ -]| or | and |not |\\.\\.){0,12}",
    ) {
        let game = registry::find("contract-bridge")?.about();
        if let Err(error) = compile(&[Condition { text, file: None }], &Vocabulary((game.deal_columns)())) {
            prop_assert!(error.to_string().starts_with("character "), "{}", error);
        }
    }

    #[test]
    fn numbers_compare_by_value(cell in any_number(), operator in any_operator(), value in any_number()) {
        for holds in [Holds::Number, Holds::Text] {
            let found = fits(&cell.to_string(), operator, &value.to_string(), holds)?;
            prop_assert_eq!(i64::from(found), as_in_rust(cell, operator.sign, value));
        }
    }

    #[test]
    fn a_range_has_both_its_ends(cell in any_number(), low in any_number(), high in any_number()) {
        let [inside, outside] = ["=", "!="].map(|sign| {
            fits(&cell.to_string(), Operator::at_start_of(sign).unwrap(), &format!("{low}..{high}"), Holds::Number).ok()
        });
        let expected = (low <= high).then(|| (low..=high).contains(&cell));
        prop_assert_eq!((inside, outside), (expected, expected.map(|is_inside| !is_inside)));
    }

    #[test]
    fn words_with_an_order_compare_in_that_order(cell in 0..SIZES.len(), operator in any_operator(), value in 0..SIZES.len()) {
        let found = fits(SIZES[cell], operator, &SIZES[value].to_uppercase(), SIZE)?;
        prop_assert_eq!(i64::from(found), as_in_rust(cell as i64, operator.sign, value as i64));
        let as_unordered = fits(SIZES[cell], operator, SIZES[value], Holds::OneOf(&SIZES));
        prop_assert_eq!(as_unordered.is_err(), operator.asks_for_order());
    }

    #[test]
    fn an_empty_cell_is_not_below_at_or_above_a_number(operator in any_operator(), value in any_number()) {
        prop_assert_eq!(fits("", operator, &value.to_string(), Holds::Number)?, operator.is_negative());
    }
}
