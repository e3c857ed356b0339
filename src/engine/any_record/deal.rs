//! What a record of any game says about its deal.

use crate::engine::replayed::Replayed;
use crate::rulebook::{Cells, DealColumn, Dealt, HandTrait, Playable, deal_columns};
use crate::seat::Seat;

/// The deal of a record, which may be unsound or only a part.
pub(crate) trait RecordDeal {
    /// False if the deal is sound as far as it is given, but some hands or cards are not.
    fn is_whole(&self) -> bool;
    /// Whether there was a sound deal, and it was compared with its seed's.
    fn was_seed_checked(&self) -> bool;
    /// The board number: the record's own, or else the one that a seeded game was dealt as.
    fn board(&self) -> Option<String>;
    /// The cell of a column of the deal, by its place among them. A part of a deal has none.
    fn cell(&self, place: usize) -> String;
    /// The answer of such a column that is [`Cells::Holding`].
    fn has_cards(&self, place: usize, cards: u64) -> bool;
    /// What `audit --by player` counts in the hand that a seat was dealt.
    fn hand_traits(&self, seat: Seat) -> Vec<(&'static HandTrait, u32)>;
    /// The deal, if it is sound and whole and the game has an audit.
    fn for_audit(&self) -> Option<Dealt>;
    /// A hash of the deal's cards, if it is sound and whole and the game has one.
    fn fingerprint(&self) -> Option<u64>;
    /// The deal as a move list has it, if it is sound and whole.
    fn to_json(&self) -> Option<String>;
}

impl<G: Playable> RecordDeal for Replayed<G> {
    fn is_whole(&self) -> bool {
        self.game.as_ref().is_none_or(|(deal, _)| G::is_whole(deal))
    }

    fn was_seed_checked(&self) -> bool {
        self.header.dealing && self.game.is_some()
    }

    fn board(&self) -> Option<String> {
        Replayed::board(self)
    }

    fn cell(&self, place: usize) -> String {
        self.whole_deal()
            .zip(deal_columns::<G>().nth(place))
            .map(|(deal, (column, seat))| column.cell(deal, seat))
            .unwrap_or_default()
    }

    fn has_cards(&self, place: usize, cards: u64) -> bool {
        match (self.whole_deal(), deal_columns::<G>().nth(place)) {
            (Some(deal), Some((DealColumn { cells: Cells::Holding(has), .. }, seat))) => {
                has(deal, seat, cards)
            }
            _ => false,
        }
    }

    fn hand_traits(&self, seat: Seat) -> Vec<(&'static HandTrait, u32)> {
        self.whole_deal().map(|deal| G::hand_traits(deal, seat)).unwrap_or_default()
    }

    fn for_audit(&self) -> Option<Dealt> {
        G::dealt(self.whole_deal()?)
    }

    fn fingerprint(&self) -> Option<u64> {
        G::fingerprint(self.whole_deal()?)
    }

    fn to_json(&self) -> Option<String> {
        let deal = self.whole_deal()?;
        let mut fields = Vec::new();
        G::write_deal(deal, &mut fields);
        Some(format!("{{{}}}", String::from_utf8_lossy(&fields)))
    }
}
