//! All the conditions of a command: those of its flags, and the lines of its files with their comments and names.

use std::path::PathBuf;

use super::comparison::{Comparison, Operator};
use super::formula::{Formula, Node};
use super::grammar::{Kind, Names, Parser, Term, Wrong};
use super::scanning::{KEYWORDS, OPERATOR_SIGNS, first_word, value_length};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Part, Result, excerpt, fail};
use crate::words::{grouped, joined};

const LONGEST_LINE: usize = 10_000;
/// A cluster passes the text on as one argument, which Linux limits to 128 KiB.
pub(crate) const LONGEST_FILE: usize = 100_000;

/// What one `--where` says.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub text: String,
    /// Where the text is from, if it is the lines of a file.
    pub file: Option<PathBuf>,
}

/// A line of a file or a whole flag, for pointing into it.
struct Line<'a> {
    text: &'a str,
    /// Such as `weak.txt:3`.
    place: Option<String>,
}

impl Line<'_> {
    fn error(&self, Wrong(error, byte): Wrong) -> Error {
        let letter = self.text[..self.text.floor_char_boundary(byte)].chars().count();
        let error = error.pointing_into(self.text, letter);
        match &self.place {
            Some(place) => error.at(format!("{place}:{}", letter + 1)),
            None => error.at(format!("character {}", letter + 1)).in_part(Part::Condition),
        }
    }
}

/// A `#` starts a comment at the start of a line, or after a space.
fn without_comment(line: &str) -> &str {
    let is_comment = |&(place, _): &(usize, _)| place == 0 || line[..place].ends_with(char::is_whitespace);
    line[..line.match_indices('#').find(is_comment).map_or(line.len(), |(place, _)| place)].trim_end()
}

fn looks_joined(value: &str) -> bool {
    value_length(value) < value.len() || value.contains("&&") || value.contains("||")
}

struct Script<'a> {
    vocabulary: &'a Vocabulary,
    formula: Formula,
    names: Names,
    /// The errors for those lines that would be slips for a condition, if their name were never used.
    suspects: Vec<(String, Error)>,
}

impl Script<'_> {
    fn parser<'a>(&'a mut self, text: &'a str, at: usize) -> Parser<'a> {
        let Self { vocabulary, formula, names, .. } = self;
        Parser { text, at, brackets: 0, formula, names, vocabulary }
    }

    fn add(&mut self, line: &Line) -> Result<()> {
        if line.text.len() > LONGEST_LINE {
            let cause = format!("a condition may have at most {} bytes", grouped(LONGEST_LINE as u64));
            return Err(line.error(Wrong(Error::new(cause), LONGEST_LINE)));
        }
        let name = first_word(line.text.trim_start());
        let after = line.text.trim_start()[name.len()..].trim_start();
        let is_new_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && !name.contains('.')
            && !self.vocabulary.has(name);
        match after.strip_prefix('=').filter(|expression| !expression.starts_with('=')) {
            Some(expression) if line.place.is_some() && is_new_name => self.define(name, expression, line),
            _ => self.demand(line.text).map_err(|wrong| line.error(wrong)),
        }
    }

    fn define(&mut self, name: &str, expression: &str, line: &Line) -> Result<()> {
        let at_name = |error| line.error(Wrong(error, line.text.len() - line.text.trim_start().len()));
        if self.names.contains_key(name) {
            return Err(at_name(Error::new(format!("`{name}` has been defined already; `==` compares it"))));
        }
        if KEYWORDS.contains(&name.to_lowercase().as_str()) {
            return Err(at_name(Error::new(format!("`{name}` cannot be a name"))));
        }
        let is_typed_as_condition = !line.text.trim().contains(' ') && !expression.contains(OPERATOR_SIGNS);
        let may_be_slip =
            is_typed_as_condition || (name.contains('_') && self.vocabulary.nearest(name).is_some());
        let as_slip = may_be_slip.then(|| at_name(self.vocabulary.unknown(name, &[])));
        let term = match self.parser(line.text, line.text.len() - expression.len()).whole() {
            Ok(term) => term,
            Err(wrong) => return Err(as_slip.unwrap_or_else(|| line.error(wrong))),
        };
        let node = self.formula.share(term.node).map_err(at_name)?;
        self.names.insert(name.to_owned(), (Term { node, ..term }, false));
        self.suspects
            .extend(as_slip.filter(|_| term.kind != Kind::Condition).map(|error| (name.to_owned(), error)));
        Ok(())
    }

    /// All of a text as one column, an operator and a value, if the column can hold that.
    fn as_literal(&self, text: &str) -> Option<Comparison> {
        let (column, rest) = text.split_at(text.find(OPERATOR_SIGNS)?);
        let operator = Operator::at_start_of(rest)?;
        let literal = Comparison::new(column.trim(), operator, rest[operator.sign.len()..].trim());
        let is_sound = !literal.value.starts_with(['<', '>']) && self.vocabulary.admit(&literal).is_ok();
        is_sound.then_some(literal)
    }

    /// A name such as `to be or not` or `x :)` is still found as a whole.
    fn demand(&mut self, text: &str) -> Result<(), Wrong> {
        let literal = self.as_literal(text);
        let before = self.formula.extent();
        let mut parser = self.parser(text, 0);
        let parsed = parser.whole().and_then(|term| parser.as_condition(term, 0));
        let compares_again = |value: &str| value[value_length(value)..].contains(OPERATOR_SIGNS);
        let is_verbatim =
            |literal: &Comparison| literal.operator.sign == "==" && literal.value.contains(" or ");
        let condition = match (parsed, literal) {
            (parsed, Some(literal))
                if is_verbatim(&literal)
                    || (parsed.is_err()
                        && (literal.operator.sign == "==" || !compares_again(&literal.value))) =>
            {
                if parsed.is_err() && literal.operator.sign != "==" && looks_joined(&literal.value) {
                    let (column, value) = (&literal.column, excerpt(&literal.value));
                    self.formula.remarks.push(format!("all of `{value}` is taken as one value of {column}, since it is no conditions joined by `and` or `or`"));
                }
                self.formula.cut_back(before);
                self.parser(text, 0).test(literal)?.node
            }
            (Ok(parsed), Some(literal))
                if literal.operator.asks_for_equal() && !self.is_test_of_value(parsed) =>
            {
                let mut parser = self.parser(text, 0);
                let whole = parser.test(literal)?.node;
                parser.add(Node::Any(vec![whole, parsed]))?
            }
            (parsed, _) => parsed?,
        };
        self.formula.demand(text.trim(), condition);
        Ok(())
    }

    fn is_test_of_value(&self, part: usize) -> bool {
        matches!(self.formula.nodes[part], Node::Test(test) if self.formula.tests[test].other_column.is_none())
    }
}

/// A name that a file defines may be used in all that follows it.
pub(crate) fn compile(conditions: &[Condition], vocabulary: &Vocabulary) -> Result<Formula> {
    let mut script =
        Script { vocabulary, formula: Formula::default(), names: Names::new(), suspects: Vec::new() };
    for Condition { text, file } in conditions {
        let Some(file) = file else {
            script.add(&Line { text, place: None })?;
            continue;
        };
        for (number, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(without_comment)) {
            if !text.trim().is_empty() {
                script.add(&Line { text, place: Some(format!("{}:{number}", file.display())) })?;
            }
        }
    }
    if let Some((_, error)) = script.suspects.iter().find(|(name, _)| !script.names[name].1) {
        return Err(error.clone());
    }
    if let (Some(file), []) =
        (conditions.iter().find_map(|condition| condition.file.as_ref()), &script.formula.conditions[..])
    {
        fail!("{}: it has no condition; a name that is defined counts only where it is used", file.display());
    }
    let unused =
        Vec::from_iter(script.names.iter().filter(|(_, (_, is_used))| !is_used).map(|(name, _)| name));
    if !unused.is_empty() {
        let names = excerpt(&joined(unused, ", "));
        script.formula.remarks.push(format!("these names are never used, and so have no effect: {names}"));
    }
    script.formula.finish();
    Ok(script.formula)
}
