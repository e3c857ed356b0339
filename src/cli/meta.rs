//! `--meta`, and noticing a key that no record has.

use std::collections::BTreeSet;

use super::terminal;
use crate::record::{each_meta_key, typed_meta_entry};
use crate::words::FewNames;

#[derive(clap::Args)]
pub(super) struct MetaArgs {
    /// Add this key of each record's `meta` as a column
    #[arg(long = "meta", value_name = "KEY")]
    pub keys: Vec<String>,
}

impl MetaArgs {
    pub(super) fn cells(&self, meta: Option<&str>) -> impl Iterator<Item = String> {
        self.keys.iter().map(move |key| meta.and_then(|meta| typed_meta_entry(meta, key)).unwrap_or_default())
    }

    /// A table's columns and then the keys. A key that is already a column is named `meta_KEY`.
    pub(super) fn after(&self, mut columns: Vec<String>) -> Vec<String> {
        for key in &self.keys {
            columns.push(if columns.contains(key) { format!("meta_{key}") } else { key.clone() });
        }
        columns
    }
}

/// Looks for the keys of `meta` that a command was asked about.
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

    pub(super) fn warn_of_missing(&self) {
        let others = self.present.listed().unwrap_or_else(|| "no `meta` at all".to_owned());
        for key in &self.missing {
            terminal::warning(format!("no record has the key `{key}` in its `meta`; they have {others}"));
        }
    }
}
