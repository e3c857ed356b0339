//! Finding deals that come more than once, in bounded memory.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::audited_deal::Marks;
use super::test::{Measurement, Question, Test};
use crate::analysis::tails;
use crate::engine::registry;
use crate::record::Location;
use crate::rulebook::Layout;
use crate::words::{counted, grouped};

pub(super) const REPEATS: Question = Question { name: "repeats", words: "Did the same deal come again?" };
const MOST_ENTRIES: usize = 1 << 20;
/// The chance that two different deals share a fingerprint.
const COLLISION: f64 = 1.0 / (1_u128 << 64) as f64;

/// Whether the game's deals are boards, which have numbers.
pub(super) fn has_boards(layout: &Layout) -> bool {
    registry::find(layout.game)
        .is_ok_and(|game| game.about().game_columns.iter().any(|column| column.0 == "board"))
}

/// A deal's first record.
#[derive(Clone, Copy, Debug)]
struct FirstRecord {
    line: u64,
    record: u64,
    /// A place in [`Repeats::files`].
    file: u32,
    marks: Marks,
    group: u8,
    came_again: bool,
}

// The map is most of an audit's memory.
const _: () = assert!(size_of::<FirstRecord>() <= 32);

/// The first record of each deal in a sample that thins as the log grows. Copies of a deal share a
/// fingerprint, so they stay or go together.
#[derive(Default)]
pub(super) struct Repeats {
    firsts: HashMap<u64, FirstRecord>,
    /// The leading zero bits that a fingerprint needs. Each one halves the sample.
    thinnings: u32,
    files: Vec<Arc<str>>,
    /// By group, the two records of the first deal that came again.
    examples: HashMap<u8, String>,
    /// Replays at another event or on another date.
    reuses: u64,
    first_reuse: Option<String>,
}

impl Repeats {
    pub(super) fn add(&mut self, group: u8, fingerprint: u64, marks: Marks, origin: &Location) {
        if fingerprint.leading_zeros() < self.thinnings {
            return;
        }
        let first = match self.firsts.entry(fingerprint) {
            Entry::Occupied(first) => first.into_mut(),
            Entry::Vacant(place) => {
                if self.files.last() != Some(&origin.file) {
                    self.files.push(Arc::clone(&origin.file));
                }
                let file = self.files.len() as u32 - 1;
                let Location { line, record, .. } = *origin;
                place.insert(FirstRecord { line, record, file, marks, group, came_again: false });
                return self.thin_if_full();
            }
        };
        let both_records = || {
            let file = Arc::clone(&self.files[first.file as usize]);
            let earlier = Location { file, line: first.line, record: first.record };
            format!("{earlier} (record {}) and {origin} (record {})", earlier.record, origin.record)
        };
        if !marks.is_replay_of(first.marks) {
            self.examples.entry(group).or_insert_with(both_records);
            first.came_again = true;
        } else if marks.is_at_another_occasion_than(first.marks) {
            self.first_reuse.get_or_insert_with(both_records);
            self.reuses += 1;
        }
    }

    fn thin_if_full(&mut self) {
        while self.firsts.len() > MOST_ENTRIES {
            self.thinnings += 1;
            // Removing in place would leave marks that make the map double its size.
            let is_kept = |fingerprint: u64| fingerprint.leading_zeros() >= self.thinnings;
            let kept: Vec<_> = self.firsts.drain().filter(|&(fingerprint, _)| is_kept(fingerprint)).collect();
            self.firsts.extend(kept);
        }
    }

    /// `coincidence` is the chance that two fair deals of the group are the same.
    pub(super) fn test(&self, group: u8, coincidence: f64, has_boards: bool) -> Test {
        let firsts = || self.firsts.values().filter(|first| first.group == group);
        let again = firsts().filter(|first| first.came_again).count() as u64;
        let deals = firsts().count() as u64 + again;
        Test::new(REPEATS, deals, 2, || {
            // Half the deals make a quarter of the pairs, but keep half of the equal pairs.
            let chance = (COLLISION + coincidence) * 2_f64.powi(self.thinnings as i32);
            let pairs = deals as f64 * (deals - 1) as f64 / 2.0;
            let sample = match self.thinnings {
                0 => String::new(),
                _ => format!(" in a sample of {}", grouped(deals)),
            };
            let advice = if has_boards {
                "To mark a replay, give both records the same board number: `Board` in PBN, `ah` in LIN, `meta.board` in JSON."
            } else {
                "To mark a replay, give both records the same `seed` and `index`."
            };
            let complaint = format!(
                "{} came again{sample}, as at {}. {advice}",
                counted(again, "deal"),
                self.examples.get(&group).map_or("", String::as_str),
            );
            let p_value = tails::poisson(again, chance * pairs);
            (Measurement { statistic: again as f64, p_value }, complaint)
        })
    }

    /// How many deals are followed, if they are only a sample.
    pub(super) fn sample(&self) -> Option<u64> {
        (self.thinnings > 0).then_some(self.firsts.len() as u64)
    }

    pub(super) fn warning(&self) -> Option<String> {
        let example = self.first_reuse.as_ref()?;
        let replays = counted(self.reuses, "replay");
        Some(format!(
            "a set of boards may have been used twice: the event or date changes in {replays}, as at {example}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::mix;

    /// Adds unlabelled deals, each of which is known by a number.
    fn add(repeats: &mut Repeats, deals: impl Iterator<Item = u64>) {
        let origin = Location { file: "log".into(), line: 1, record: 0 };
        deals.for_each(|deal| repeats.add(0, mix(deal), Marks::default(), &origin));
    }

    fn sampled(deals: impl Iterator<Item = u64>, zeros: u32) -> u64 {
        deals.filter(|&deal| mix(deal).leading_zeros() >= zeros).count() as u64
    }

    #[test]
    fn the_map_is_halved_each_time_it_passes_its_limit() {
        let mut repeats = Repeats::default();
        let limit = MOST_ENTRIES as u64;
        add(&mut repeats, 0..limit);
        let capacity = repeats.firsts.capacity();
        assert_eq!(repeats.test(0, 0.0, false).deals, limit);
        add(&mut repeats, limit..=limit);
        assert_eq!(repeats.test(0, 0.0, false).deals, sampled(0..=limit, 1));
        add(&mut repeats, limit + 1..3 * limit);
        assert_eq!(repeats.test(0, 0.0, false).deals, sampled(0..3 * limit, 2));
        assert_eq!(repeats.firsts.capacity(), capacity);
    }

    #[test]
    fn copies_stay_or_go_together_and_the_chance_doubles() {
        let mut repeats = Repeats::default();
        let distinct = MOST_ENTRIES as u64 + 1;
        // Ten deals come again before the thinning, and ten after it.
        add(&mut repeats, (0..10).chain(0..distinct).chain(10..20));
        let again = sampled(0..20, 1);
        let coincidence = 1e-11;
        let deals = sampled(0..distinct, 1) + again;
        let mean = 2.0 * (coincidence + 0.5_f64.powi(64)) * (deals * (deals - 1) / 2) as f64;
        let test = repeats.test(0, coincidence, false);
        assert!((1..20).contains(&again));
        assert_eq!(test.deals, deals);
        let expected = Measurement { statistic: again as f64, p_value: tails::poisson(again, mean) };
        assert_eq!(test.measured, Some(expected));
        assert!(test.complaint.contains(&format!("in a sample of {}", grouped(deals))));
    }
}
