//! What the audit keeps of a record: its deal, its players, its label and where it is.

use super::hashes::{hash, hash_text};
use super::player_counts::DealtHand;
use crate::engine::AnyRecord;
use crate::record::{Header, Location};
use crate::rulebook::Dealt;

/// What a record says of its deal, as short hashes so that a million fit in memory. 0 is for what it lacks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// The seed and index, or else the board.
    pub label: u32,
    /// The event and the date.
    pub occasion: [u16; 2],
}

impl Marks {
    fn of(header: &Header, index: Option<u64>) -> Self {
        let meta = |key| header.meta(key).map(|text| hash_text(&text));
        let seeded = header.seed.zip(index).map(|(seed, index)| hash([u64::MAX, seed, index]));
        Self {
            label: seeded.or_else(|| meta("board")).map_or(0, |label| (label as u32).max(1)),
            occasion: ["event", "date"].map(|key| meta(key).map_or(0, |value| (value as u16).max(1))),
        }
    }

    pub(super) fn is_replay_of(self, first: Self) -> bool {
        self.label != 0 && self.label == first.label
    }

    pub(super) fn is_at_another_occasion_than(self, first: Self) -> bool {
        let differ = |(now, then)| now != 0 && then != 0 && now != then;
        self.occasion.into_iter().zip(first.occasion).any(differ)
    }
}

/// A record's deal, made ready on any thread.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every deal is testable")]
pub(crate) enum AuditedDeal {
    Testable {
        dealt: Dealt,
        fingerprint: u64,
        marks: Marks,
        origin: Location,
        hands: Vec<DealtHand>,
        names_players: bool,
    },
    /// Its game has no audit.
    Untestable { game: &'static str },
    /// The record is unreadable, or its deal is unsound or not whole.
    Lacking,
}

impl AuditedDeal {
    pub(crate) fn of(record: &dyn AnyRecord, origin: &Location) -> Self {
        let header = record.header();
        let Some(dealt) = record.deal().for_audit() else {
            let is_sound = record.deal().to_json().is_some();
            return if is_sound { Self::Untestable { game: header.game.name } } else { Self::Lacking };
        };
        let layout = [dealt.layout.game, dealt.layout.variant].map(hash_text);
        let fingerprint = hash(layout.into_iter().chain(dealt.identity));
        let marks = Marks::of(header, record.index());
        let hands = DealtHand::all_of(record, &dealt, fingerprint);
        let names_players = header.players.iter().any(|player| !player.is_empty());
        Self::Testable { dealt, fingerprint, marks, origin: origin.clone(), hands, names_players }
    }
}
