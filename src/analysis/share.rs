//! The share of all deals that meet some conditions, as a search for a number of them shows it.

use super::interval::Estimate;
use super::tails;

/// An unbiased share, with an exact 95% interval, from a search that found `kept` deals among `tried`.
///
/// There is none if it wanted one deal and found it.
pub(crate) fn share_of_search(kept: u64, tried: u64, wanted: u64) -> Option<Estimate> {
    // A search that has all it wanted stopped at a success. Only the tries before that one could go either way.
    let (free_kept, free_tried) = if kept == wanted { (kept - 1, tried - 1) } else { (kept, tried) };
    if kept == wanted && free_kept == 0 {
        return None;
    }
    // Under the lower bound, so many successes would seldom come so soon. Over the upper one, they would seldom take so long.
    let interval = (bound(kept, tried, 0.0), bound(free_kept, free_tried, 1.0));
    Some(Estimate { mean: free_kept as f64 / free_tried as f64, interval: Some(interval) })
}

/// Clopper and Pearson's bound on the side of `end`, which is 0 or 1: the chance that leaves 2.5% in the binomial tail.
fn bound(successes: u64, tries: u64, end: f64) -> f64 {
    let mut inside = successes as f64 / tries as f64;
    let mut outside = end;
    if inside == outside {
        return end;
    }
    for _ in 0..100 {
        let middle = (inside + outside) / 2.0;
        if tails::binomial(successes, tries, middle) > 0.05 { inside = middle } else { outside = middle }
    }
    outside
}
