//! Putting first the parts that settle most for least work. The order changes no result.

use super::formula::{Formula, Id, Node};

/// What is expected of each node: the share of subjects for which it holds, and the leaves that it takes to tell.
struct Forecast<'a> {
    shares: &'a [f64],
    costs: Vec<f64>,
    is_slow: &'a [bool],
}

impl Forecast<'_> {
    /// Sorts parts of which the first that gives `settling` settles the whole. Returns the cost of the whole.
    fn sort(&self, parts: &mut [Id], settling: bool) -> f64 {
        let settles = |part: Id| if settling { self.shares[part] } else { 1.0 - self.shares[part] };
        // A number that is not negative sorts as its bits do.
        parts
            .sort_by_key(|&part| (self.is_slow[part], (self.costs[part] / (settles(part) + 1e-3)).to_bits()));
        parts.iter().rev().fold(0.0, |later, &part| self.costs[part] + (1.0 - settles(part)) * later)
    }
}

impl Formula {
    /// `shares` has, for each node that is a condition, the share of a sample for which it held.
    pub(crate) fn put_cheapest_first(&mut self, shares: &[f64]) {
        const MOST_COST: f64 = 1e6;
        let mut forecast = Forecast { shares, costs: Vec::new(), is_slow: &self.is_slow };
        for node in &mut self.nodes {
            let cost = match node {
                Node::Test(_) | Node::Column(_) => 1.0,
                Node::All(parts) => forecast.sort(parts, false),
                Node::Any(parts) => forecast.sort(parts, true),
                _ => node.parts().iter().map(|&part| forecast.costs[part]).sum(),
            };
            forecast.costs.push(cost.min(MOST_COST));
        }
        forecast.sort(&mut self.demands, false);
    }
}
