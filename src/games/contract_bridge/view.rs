//! What a seat knows in contract bridge.

use super::calls::{Contract, Vulnerable};
use super::state::ContractBridge;
use super::types::{Card, NOTATION};
use crate::json::Members;
use crate::rulebook::{Rulebook, Sizes, View, Viewed};
use crate::seat::Seat;

/// What a seat knows in contract bridge.
///
/// ```
/// use kibitzer::{ContractBridge, Seat, Table};
///
/// let mut table = Table::<ContractBridge>::deal(Default::default(), 42, 0);
/// for call in ["1S", "pass", "pass", "pass"] {
///     table.play(call.parse()?)?;
/// }
/// let view = table.view(Seat::E).unwrap();
/// assert_eq!(view.contract(), Some("1S".parse()?));
/// assert_eq!(view.declarer(), Some(Seat::N));
/// // Dummy comes down after the opening lead.
/// assert_eq!(view.dummy(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl View<'_, ContractBridge> {
    /// Which side is vulnerable.
    pub fn vulnerable(&self) -> Vulnerable {
        self.masked.vulnerable
    }

    /// The contract, once the auction is over.
    pub fn contract(&self) -> Option<Contract> {
        self.masked.contract.map(|(contract, _)| contract)
    }

    /// The declarer, once the auction is over.
    pub fn declarer(&self) -> Option<Seat> {
        self.masked.contract.map(|(_, declarer)| declarer)
    }

    /// Dummy's cards from high to low, after the opening lead.
    pub fn dummy(&self) -> Option<Vec<Card>> {
        self.masked.open_dummy().map(|dummy| self.cards_of(dummy))
    }

    /// The seat whose call or card is due. The declarer plays for dummy.
    pub fn playing_for(&self) -> Option<Seat> {
        self.masked.to_act()
    }
}

crate::games::tricks::trick_view!(ContractBridge);

impl Viewed for ContractBridge {
    fn write_view(view: &View<Self>, _: Sizes, fields: &mut Members) {
        let game = &view.masked;
        fields.add("contract", view.contract().map(|contract| contract.to_string()));
        fields.add("dealer", game.dealer.name());
        fields.add("declarer", view.declarer().map(Seat::name));
        match game.open_dummy() {
            Some(dummy) => NOTATION.write_hand("dummy", game.tricks.hands[dummy.slot()], fields),
            None => fields.add("dummy", ()),
        }
        NOTATION.write_hand("hand", game.tricks.hands[view.seat.slot()], fields);
        fields.add("phase", if game.contract.is_some() { "play" } else { "auction" });
        fields.add("playing_for", view.playing_for().map(Seat::name));
        fields.add("seat", view.seat.name());
        NOTATION.write_tricks(&game.tricks, fields);
        fields.add("vulnerable", game.vulnerable.name());
    }
}
