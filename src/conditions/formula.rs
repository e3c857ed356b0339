//! Conditions as a list of nodes, each of which refers only to earlier ones.

use super::comparison::{Comparison, Operator};
use crate::error::{Result, fail};
use crate::words::grouped;

const MOST_NODES: usize = 20_000;
/// Evaluating goes so deep into the stack. A pair of brackets or a name adds up to six.
const DEEPEST: usize = 400;

/// A node's place in its formula.
pub(crate) type Id = usize;

/// A condition or a number. A condition that is counted is 1 or 0.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    /// By its place among the formula's `tests`.
    Test(usize),
    /// The number in a cell, by its place among the formula's `columns`.
    Column(usize),
    Number(f64),
    Not(Id),
    All(Vec<Id>),
    Any(Vec<Id>),
    Sum(Vec<Id>),
    Product(Vec<Id>),
    Compare(Id, Operator, Id),
    /// A part that is used again, and so is worked out once. Its results are kept at `slot`.
    Shared {
        part: Id,
        slot: usize,
    },
}

impl Node {
    pub(super) fn parts(&self) -> Vec<Id> {
        match self {
            Self::Test(_) | Self::Column(_) | Self::Number(_) => Vec::new(),
            Self::Not(part) | Self::Shared { part, .. } => vec![*part],
            Self::All(parts) | Self::Any(parts) | Self::Sum(parts) | Self::Product(parts) => parts.clone(),
            Self::Compare(left, _, right) => vec![*left, *right],
        }
    }
}

/// All that a command asks of a record or a deal. By default that is nothing.
#[derive(Clone, Default)]
pub(crate) struct Formula {
    pub nodes: Vec<Node>,
    pub tests: Vec<Comparison>,
    pub columns: Vec<String>,
    /// Each condition as it was typed.
    pub conditions: Vec<(String, Id)>,
    /// Warnings about what may not be meant as it is read.
    pub remarks: Vec<String>,
    /// The parts that must all hold, in the order in which they are tested.
    pub(super) demands: Vec<Id>,
    /// For each node, whether it needs a solver, and how far its furthest leaf is.
    pub(super) is_slow: Vec<bool>,
    depths: Vec<usize>,
    pub(super) slots: usize,
}

impl Formula {
    /// `is_slow` is about a leaf's own column.
    pub(super) fn add(&mut self, mut node: Node, is_slow: bool) -> Result<Id> {
        if let Node::All(parts) | Node::Any(parts) = &mut node {
            parts.sort_by_key(|&part| self.is_slow[part]);
        }
        let parts = node.parts();
        let depth = parts.iter().map(|&part| self.depths[part] + 1).max().unwrap_or(0);
        if depth > DEEPEST {
            fail!("the names and brackets are nested too deeply");
        }
        if self.nodes.len() == MOST_NODES {
            fail!("the conditions have over {} parts", grouped(MOST_NODES as u64));
        }
        self.is_slow.push(is_slow || parts.iter().any(|&part| self.is_slow[part]));
        self.depths.push(depth);
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    pub(super) fn share(&mut self, part: Id) -> Result<Id> {
        self.slots += 1;
        self.add(Node::Shared { part, slot: self.slots - 1 }, false)
    }

    /// How many nodes, tests and columns it has.
    pub(super) fn extent(&self) -> [usize; 3] {
        [self.nodes.len(), self.tests.len(), self.columns.len()]
    }

    pub(super) fn cut_back(&mut self, [nodes, tests, columns]: [usize; 3]) {
        self.nodes.truncate(nodes);
        self.is_slow.truncate(nodes);
        self.depths.truncate(nodes);
        self.tests.truncate(tests);
        self.columns.truncate(columns);
    }

    pub(super) fn demand(&mut self, text: &str, condition: Id) {
        self.conditions.push((text.to_owned(), condition));
    }

    /// Puts what needs a solver after everything else that could refuse a deal.
    pub(super) fn finish(&mut self) {
        let conditions = Vec::from_iter(self.conditions.iter().map(|&(_, condition)| condition));
        self.demands = self.necessary_parts(&conditions);
        self.demands.sort_by_key(|&part| self.is_slow[part]);
    }

    /// The parts of some conditions that `and` joins, also inside names and brackets.
    pub(crate) fn necessary_parts(&self, conditions: &[Id]) -> Vec<Id> {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut waiting = Vec::from_iter(conditions.iter().rev().copied());
        let mut necessary = Vec::new();
        while let Some(part) = waiting.pop() {
            match self.unshared(part) {
                _ if std::mem::replace(&mut is_seen[part], true) => {}
                Node::All(parts) => waiting.extend(parts.iter().rev()),
                _ => necessary.push(part),
            }
        }
        necessary
    }

    /// The tests of a part that is only one test, or several with `or` between them.
    pub(crate) fn alternatives(&self, part: Id) -> Option<Vec<usize>> {
        let as_test =
            |&part: &Id| if let Node::Test(test) = self.unshared(part) { Some(*test) } else { None };
        match self.unshared(part) {
            Node::Any(parts) => parts.iter().map(as_test).collect(),
            _ => Some(vec![as_test(&part)?]),
        }
    }

    fn unshared(&self, part: Id) -> &Node {
        match &self.nodes[part] {
            Node::Shared { part, .. } => self.unshared(*part),
            node => node,
        }
    }

    pub(crate) fn needs_solver(&self, part: Id) -> bool {
        self.is_slow[part]
    }

    pub(crate) fn demands(&self) -> &[Id] {
        &self.demands
    }

    /// The name of each column that it asks about. One may come several times.
    pub(crate) fn column_names(&self) -> impl Iterator<Item = &str> {
        let of_tests =
            self.tests.iter().flat_map(|test| [&test.column].into_iter().chain(&test.other_column));
        of_tests.chain(&self.columns).map(String::as_str)
    }
}
