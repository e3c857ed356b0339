//! Names that a job was asked about, and that no record has.

use serde::{Deserialize, Serialize};

use crate::words::FewNames;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Sought {
    MetaKey,
    Player,
    Seat,
}

/// The names of one kind that some records lack.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Missing {
    pub(super) sought: Sought,
    pub(super) names: Vec<String>,
    /// What the records have instead.
    pub(super) present: FewNames,
    /// Without a record to look in, no name is worth a warning.
    pub(super) has_records: bool,
}

impl Missing {
    /// Keeps the names that some other records lack too.
    pub(super) fn merge(&mut self, other: &Self) {
        self.names.retain(|name| other.names.contains(name));
        self.present.merge(&other.present);
        self.has_records |= other.has_records;
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        if !self.has_records {
            return Vec::new();
        }
        self.names.iter().map(|name| self.warning(name)).collect()
    }

    fn warning(&self, name: &str) -> String {
        let present = self.present.listed();
        match self.sought {
            Sought::MetaKey => {
                let others = present.as_deref().unwrap_or("no `meta` at all");
                format!("no record has the key `{name}` in its `meta`; they have {others}")
            }
            Sought::Player => {
                let others = present.as_deref().unwrap_or("no names at all");
                format!("no record has the player `{name}`; they have {others}")
            }
            Sought::Seat => format!("no record has the seat {name}"),
        }
    }
}
