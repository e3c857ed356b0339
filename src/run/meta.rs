//! Keys of `meta` as columns, and noticing a key that no record has.

use std::collections::BTreeSet;

use super::missing::{Missing, Sought};
use crate::record::{each_meta_key, typed_meta_entry};
use crate::words::FewNames;

/// The keys of `meta` that a table gets as its last columns.
#[derive(Clone, Copy)]
pub(crate) struct MetaColumns<'a> {
    pub keys: &'a [String],
}

impl MetaColumns<'_> {
    pub(crate) fn cells(&self, meta: Option<&str>) -> impl Iterator<Item = String> {
        self.keys.iter().map(move |key| meta.and_then(|meta| typed_meta_entry(meta, key)).unwrap_or_default())
    }

    /// A table's columns and then the keys. A key that is already a column is named `meta_KEY`.
    pub(crate) fn after(&self, mut columns: Vec<String>) -> Vec<String> {
        for key in self.keys {
            columns.push(if columns.contains(key) { format!("meta_{key}") } else { key.clone() });
        }
        columns
    }
}

/// Looks for the keys of `meta` that a job was asked about.
pub(super) struct KeySearch {
    missing: BTreeSet<String>,
    present: FewNames,
}

impl KeySearch {
    pub(super) fn new(keys: &[String]) -> Self {
        Self { missing: keys.iter().cloned().collect(), present: FewNames::default() }
    }

    pub(super) fn look_in(&mut self, meta: Option<&str>) {
        let Some(meta) = meta.filter(|_| !self.missing.is_empty()) else { return };
        each_meta_key(meta, |key| {
            self.missing.retain(|wanted| !wanted.eq_ignore_ascii_case(key));
            self.present.add(key);
        });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.missing.retain(|key| other.missing.contains(key));
        self.present.merge(&other.present);
    }

    pub(super) fn missing(self, has_records: bool) -> Missing {
        let names = self.missing.into_iter().collect();
        Missing { sought: Sought::MetaKey, names, present: self.present, has_records }
    }
}
