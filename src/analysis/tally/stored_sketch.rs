//! The sketch of a group's deals, as a tally stores it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::analysis::recurrence::{DealMark, DealSketch, Origin};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredSketch {
    games: u64,
    /// Each deal's mark, with its games. A mark is text, since many readers of JSON round large numbers.
    sample: Vec<(String, u64)>,
    buckets: Vec<i64>,
}

impl StoredSketch {
    /// `None` for a sketch without games, as that of a seeded run is.
    pub(super) fn of(sketch: &DealSketch) -> Option<Self> {
        let (sample, buckets) = sketch.contents();
        let sample = sample.into_iter().map(|(deal, games)| (spell(deal), games)).collect();
        (sketch.games() > 0).then_some(Self { games: sketch.games(), sample, buckets })
    }

    /// `None` if it is no sketch of this size.
    pub(super) fn sketch(&self, size: usize) -> Option<DealSketch> {
        let sample = self.sample.iter().map(|(mark, games)| Some((read(mark)?, *games)));
        DealSketch::restored(size, self.games, sample.collect::<Option<_>>()?, self.buckets.clone())
    }
}

/// This and [`deserialize`] carry a sketch of the usual size in a shard's report.
pub(crate) fn serialize<S: Serializer>(sketch: &DealSketch, to: S) -> Result<S::Ok, S::Error> {
    StoredSketch::of(sketch).serialize(to)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<DealSketch, D::Error> {
    let Some(stored) = Option::<StoredSketch>::deserialize(from)? else { return Ok(DealSketch::default()) };
    stored.sketch(DealSketch::USUAL_SIZE).ok_or_else(|| D::Error::custom("it is no sketch of deals"))
}

fn spell(DealMark { fingerprint, origin }: DealMark) -> String {
    match origin {
        Some(Origin { seed, index }) => format!("{fingerprint:016x}:{seed}:{index}"),
        None => format!("{fingerprint:016x}"),
    }
}

fn read(mark: &str) -> Option<DealMark> {
    let parts: Vec<&str> = mark.split(':').collect();
    let origin = match parts[1..] {
        [] => None,
        [seed, index] => Some(Origin { seed: seed.parse().ok()?, index: index.parse().ok()? }),
        _ => return None,
    };
    Some(DealMark { fingerprint: u64::from_str_radix(parts[0], 16).ok()?, origin })
}
