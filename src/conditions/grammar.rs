//! Reading one condition, from the loosest bond to the tightest: `or`, `and`, `not`, a comparison, `+` and `-`, and `*`.
//!
//! What follows a lone column and an operator is first taken for a value of that column, such as `3NT` or `ann lee`. Only
//! if the column cannot hold it is it read as arithmetic, or as another column.

use std::collections::BTreeMap;

use super::comparison::{Comparison, Operator, number};
use super::formula::{Formula, Id, Node};
use super::scanning::{OPERATOR_SIGNS, first_word, starts_with_keyword, value_length, words_in};
use super::vocabulary::Vocabulary;
use crate::error::{Error, excerpt};

const MOST_BRACKETS: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Condition,
    Number,
    /// A column of 1 and 0, which may stand for a condition.
    YesOrNo,
}

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub node: Id,
    pub kind: Kind,
}

/// An error, and the byte of the text that it points at.
pub(super) struct Wrong(pub Error, pub usize);

type Parsed<T = Term> = Result<T, Wrong>;

/// The parts that have a name, each with whether it has been used.
pub(super) type Names = BTreeMap<String, (Term, bool)>;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub at: usize,
    pub brackets: usize,
    pub formula: &'a mut Formula,
    pub names: &'a mut Names,
    pub vocabulary: &'a Vocabulary,
}

impl<'a> Parser<'a> {
    /// Reads all the rest of the text.
    pub(super) fn whole(&mut self) -> Parsed {
        let term = self.any()?;
        let cause = match self.rest().chars().next() {
            None => return Ok(term),
            Some(')') => "this bracket was never opened",
            Some(sign) if OPERATOR_SIGNS.contains(&sign) => {
                "two comparisons need an `and`; a range is written as 15..17"
            }
            Some('/') if self.rest().starts_with("//") => "a comment starts with #",
            Some('/') => "there is no division, so multiply the other side instead",
            Some('&' | '|') => "conditions are joined by `and` and `or`",
            Some(_) => "expected `and`, `or` or the end",
        };
        Err(self.wrong(cause))
    }

    /// A term that starts at `start`, where a condition must be.
    pub(super) fn as_condition(&mut self, term: Term, start: usize) -> Parsed<Id> {
        match term.kind {
            Kind::Condition => Ok(term.node),
            Kind::YesOrNo => {
                let zero = self.add(Node::Number(0.0))?;
                self.add(Node::Compare(term.node, Operator::ABOVE, zero))
            }
            Kind::Number => {
                let expected = match self.formula.nodes[term.node] {
                    Node::Column(_) => {
                        "a condition such as made=0 or 'level>5' (a shell needs quotes around < and >)"
                    }
                    _ => {
                        "a condition; each part needs its own column and comparison, or a range such as 5..6"
                    }
                };
                Err(Wrong(Error::is_not(self.text[start..self.at].trim(), expected), start))
            }
        }
    }

    pub(super) fn test(&mut self, comparison: Comparison) -> Parsed {
        let is_slow = self.vocabulary.is_slow(&comparison.column);
        self.formula.tests.push(comparison);
        let node = self.formula.add(Node::Test(self.formula.tests.len() - 1), is_slow);
        Ok(Term { node: node.map_err(|error| Wrong(error, self.at))?, kind: Kind::Condition })
    }

    pub(super) fn add(&mut self, node: Node) -> Parsed<Id> {
        self.formula.add(node, false).map_err(|error| Wrong(error, self.at))
    }

    fn condition(&mut self, node: Node) -> Parsed {
        Ok(Term { node: self.add(node)?, kind: Kind::Condition })
    }

    fn number(&mut self, node: Node) -> Parsed {
        Ok(Term { node: self.add(node)?, kind: Kind::Number })
    }

    fn wrong(&self, cause: &str) -> Wrong {
        Wrong(Error::new(cause), self.at)
    }

    /// It passes over spaces first.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_there = self.rest().starts_with(sign);
        self.at += if is_there { sign.len() } else { 0 };
        is_there
    }

    fn take_keyword(&mut self, keyword: &str) -> bool {
        let is_there = starts_with_keyword(self.rest(), keyword);
        self.at += if is_there { keyword.len() } else { 0 };
        is_there
    }

    fn take_operator(&mut self) -> Parsed<Option<Operator>> {
        let rest = self.rest();
        let operator = Operator::at_start_of(rest);
        let after = &rest[operator.map_or(0, |operator| operator.sign.len())..];
        if rest.starts_with(OPERATOR_SIGNS)
            && (operator.is_none() || after.trim_start().starts_with(['<', '>']))
        {
            return Err(self.wrong("the operators are =, !=, <, <=, > and >="));
        }
        self.at = self.text.len() - after.len();
        Ok(operator)
    }

    /// Reads something that is inside a bracket, a `not` or a minus.
    fn inside(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        if self.brackets == MOST_BRACKETS {
            return Err(self.wrong(&format!("the condition is nested over {MOST_BRACKETS} deep")));
        }
        self.brackets += 1;
        let term = read(self);
        self.brackets -= 1;
        term
    }

    fn joined(&mut self, keyword: &str, read: fn(&mut Self) -> Parsed, join: fn(Vec<Id>) -> Node) -> Parsed {
        let mut parts = Vec::new();
        loop {
            let start = self.text.len() - self.rest().len();
            let term = read(self)?;
            if parts.is_empty() && !starts_with_keyword(self.rest(), keyword) {
                return Ok(term);
            }
            parts.push(self.as_condition(term, start)?);
            if !self.take_keyword(keyword) {
                return self.condition(join(parts));
            }
        }
    }

    fn any(&mut self) -> Parsed {
        self.joined("or", Self::all, Node::Any)
    }

    fn all(&mut self) -> Parsed {
        self.joined("and", Self::negation, Node::All)
    }

    fn negation(&mut self) -> Parsed {
        if let Some(column) = self.lone_column() {
            return self.comparison_of_column(column);
        }
        if !self.take_keyword("not") {
            let left = self.sum()?;
            return self.take_operator()?.map_or(Ok(left), |operator| self.compared(left, operator));
        }
        let start = self.at;
        let term = self.inside(Self::negation)?;
        let part = self.as_condition(term, start)?;
        self.condition(Node::Not(part))
    }

    /// The column that is all there is up to an operator. A key of `meta` may have dashes and spaces in it.
    fn lone_column(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let name = rest[..rest.find(OPERATOR_SIGNS)?].trim_end();
        let is_arithmetic = name.contains(['+', '*']) || name.contains(" - ") || name.contains("-meta.");
        (!is_arithmetic && value_length(name) == name.len() && self.vocabulary.has(name)).then_some(name)
    }

    fn comparison_of_column(&mut self, column: &str) -> Parsed {
        let start = self.at;
        self.at += column.len();
        let operator = self.take_operator()?.ok_or_else(|| self.wrong("expected an operator"))?;
        let end = self.at + value_length(&self.text[self.at..]);
        let value = self.text[self.at..end].trim();
        let (words, columns) = (self.vocabulary, [column, value]);
        let literal = Comparison::new(column, operator, value);
        let refusal = words.admit(&literal).err();
        if refusal.is_none() && !(words.is_text(column) && self.is_of_columns(value)) {
            self.at = end;
            return self.test(literal);
        }
        self.rest();
        let are_both = |holds: fn(&Vocabulary, &str) -> bool| columns.iter().all(|name| holds(words, name));
        if words.has(value)
            && value == first_word(value)
            && (are_both(Vocabulary::is_text) || !are_both(Vocabulary::is_countable))
        {
            let term = self.two_columns(columns, operator).map_err(|Wrong(error, _)| Wrong(error, start));
            self.at = end;
            return term;
        }
        match refusal {
            Some(error) if !words.is_countable(column) || !self.is_arithmetic(operator, value) => {
                Err(Wrong(error, self.at))
            }
            _ => self.counted_column(column).and_then(|left| self.compared(left, operator)),
        }
    }

    /// Free text, too, is compared with columns whose names no word of a person's would be.
    fn is_of_columns(&self, value: &str) -> bool {
        let is_column = |word: &str| self.vocabulary.has(word);
        words_in(value).all(|word| is_column(word) || number(word).is_some())
            && words_in(value).any(|word| is_column(word) && word.contains(['_', '.']))
    }

    /// `hcp_S=15-17` is a slip for a range, and `level>5,made=0` for two conditions.
    fn is_arithmetic(&self, operator: Operator, value: &str) -> bool {
        let is_name =
            |word: &str| word.contains('_') || self.vocabulary.has(word) || self.names.contains_key(word);
        let has_sign = value.contains(['+', '*', '(']) || (operator.asks_for_order() && value.contains('-'));
        (has_sign || words_in(value).any(is_name)) && !value.contains(',')
    }

    /// Compares two columns that are not both numbers.
    fn two_columns(&mut self, columns @ [one, other]: [&str; 2], operator: Operator) -> Parsed {
        let words = self.vocabulary;
        if words.share_an_order(columns) {
            let (left, right) = (self.column(one)?, self.column(other)?);
            return self.condition(Node::Compare(left, operator, right));
        }
        if !words.are_alike(columns) {
            return Err(
                self.wrong(&format!("`{one}` and `{other}` hold unlike things, which cannot be compared"))
            );
        }
        if operator.asks_for_order() && !(words.is_text(one) && words.is_text(other)) {
            return Err(self.wrong(&format!("{one}: {}", operator.lack_of_order())));
        }
        self.test(Comparison::of_columns(one, operator, other))
    }

    /// Reads what follows the operator: a number, or a range.
    fn compared(&mut self, left: Term, operator: Operator) -> Parsed {
        let right = self.sum()?;
        if operator.asks_for_order() || !self.take("..") {
            return self.condition(Node::Compare(left.node, operator, right.node));
        }
        let (low, high) = (right.node, self.sum()?.node);
        if let [Node::Number(low), Node::Number(high)] = [low, high].map(|end| &self.formula.nodes[end])
            && low > high
        {
            return Err(Wrong(
                Error::is_not(&format!("{low}..{high}"), "a range from low to high"),
                self.at - 1,
            ));
        }
        let middle = self.formula.share(left.node).map_err(|error| Wrong(error, self.at))?;
        let ends = [(low, middle), (middle, high)];
        let ends = ends.map(|(smaller, larger)| self.add(Node::Compare(smaller, Operator::AT_MOST, larger)));
        let inside = self.condition(Node::All(ends.into_iter().collect::<Parsed<_>>()?))?;
        if operator.is_negative() { self.condition(Node::Not(inside.node)) } else { Ok(inside) }
    }

    fn sum(&mut self) -> Parsed {
        let first = self.product()?;
        let mut terms = vec![first.node];
        // A minus stays, as the sign of the next term.
        while self.take("+") || self.rest().starts_with('-') {
            terms.push(self.product()?.node);
        }
        if terms.len() == 1 { Ok(first) } else { self.number(Node::Sum(terms)) }
    }

    fn product(&mut self) -> Parsed {
        let first = self.factor()?;
        let mut factors = vec![first.node];
        while self.take("*") {
            factors.push(self.factor()?.node);
        }
        if factors.len() == 1 { Ok(first) } else { self.number(Node::Product(factors)) }
    }

    fn factor(&mut self) -> Parsed {
        let word = first_word(self.rest());
        let start = self.at;
        if self.take("-") {
            let part = self.inside(Self::factor)?.node;
            if let Node::Number(number) = self.formula.nodes[part] {
                return self.number(Node::Number(-number));
            }
            let minus_one = self.add(Node::Number(-1.0))?;
            return self.number(Node::Product(vec![minus_one, part]));
        }
        if self.take("(") {
            let term = self.inside(Self::any)?;
            return match (self.take(")"), self.rest()) {
                (true, _) => Ok(term),
                (false, "") => Err(Wrong(Error::new("this bracket is never closed"), start)),
                (false, _) => Err(self.wrong("expected `and`, `or` or a closing bracket")),
            };
        }
        let after = &self.rest()[word.len()..];
        let term = match (self.names.get_mut(word), number(word)) {
            (Some((term, is_used)), _) => {
                *is_used = true;
                *term
            }
            (None, Some(number)) => self.number(Node::Number(number))?,
            _ if after.starts_with('!') && word.is_empty() => return Err(self.wrong("write `not` for `!`")),
            _ if word.is_empty() => return Err(self.wrong("expected a column, a number or a bracket")),
            _ if ["and", "or"].contains(&word) => {
                return Err(
                    self.wrong(&format!("`{word}` needs a whole condition before it, on the same line"))
                );
            }
            _ if after.starts_with('(') => {
                return Err(self.wrong("there are no functions, only columns such as hcp_S and shape_S"));
            }
            _ => self.counted_column(word)?,
        };
        self.at += word.len();
        Ok(term)
    }

    fn counted_column(&mut self, name: &str) -> Parsed {
        if !self.vocabulary.has(name) {
            let defined = Vec::from_iter(self.names.keys().map(String::as_str));
            return Err(Wrong(self.vocabulary.unknown(name, &defined), self.at));
        }
        if !self.vocabulary.is_countable(name) {
            let name = excerpt(name);
            return Err(self.wrong(&format!(
                "`{name}` is no number, so it can only be compared with a value or with its like"
            )));
        }
        let kind = if self.vocabulary.is_yes_or_no(name) { Kind::YesOrNo } else { Kind::Number };
        Ok(Term { node: self.column(name)?, kind })
    }

    fn column(&mut self, name: &str) -> Parsed<Id> {
        self.formula.columns.push(name.to_owned());
        let node = Node::Column(self.formula.columns.len() - 1);
        self.formula.add(node, self.vocabulary.is_slow(name)).map_err(|error| Wrong(error, self.at))
    }
}
