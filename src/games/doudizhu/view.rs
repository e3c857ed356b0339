//! What a seat knows in Dou Dizhu.

use serde::Serialize;

use super::cards::{Cards, Ranks};
use super::plays::Kind;
use super::state::{Doudizhu, Phase, SEATS, next};
use super::switches::Doubling;
use crate::json::Members;
use crate::rulebook::{Sizes, View, Viewed};
use crate::seat::Seat;

/// What a seat knows in Dou Dizhu.
///
/// ```
/// use kibitzer::{Doudizhu, Seat, Table};
///
/// let table = Table::<Doudizhu>::deal("rlcard".parse()?, 42, 0);
/// let view = table.view(Seat::P2).unwrap();
/// assert_eq!(view.landlord(), Some(Seat::P1));
/// assert_eq!(view.hand().len(), 17);
/// assert_eq!(view.unseen().len(), 20 + 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl View<'_, Doudizhu> {
    /// The seat's cards.
    pub fn hand(&self) -> Ranks {
        self.masked.ranks(self.seat)
    }

    /// The kitty, once the landlord has taken it.
    pub fn kitty(&self) -> Option<Ranks> {
        self.masked.has_landlord().then(|| self.masked.kitty.ranks())
    }

    /// The other seats' cards together, with the kitty while bidding.
    pub fn unseen(&self) -> Ranks {
        self.unseen_cards().ranks()
    }

    /// Masking pools them in the next hand.
    pub(super) fn unseen_cards(&self) -> Cards {
        self.masked.hand(next(self.seat))
    }

    /// The seat that speaks first.
    pub fn first(&self) -> Seat {
        self.masked.first
    }

    /// The landlord, once the bidding is over.
    pub fn landlord(&self) -> Option<Seat> {
        self.masked.has_landlord().then_some(self.masked.landlord)
    }

    /// The stake that the bidding set, once it is over.
    pub fn stake(&self) -> Option<u16> {
        self.masked.has_landlord().then_some(self.masked.stake)
    }

    /// What a seat multiplies by, once it has decided. Under rules without `doubling` none does.
    pub fn times(&self, seat: Seat) -> Option<u16> {
        if SEATS.contains(&seat) { self.masked.times[seat.slot()] } else { None }
    }

    /// How many bombs and rockets have been played.
    pub fn bombs(&self) -> u8 {
        self.masked.bombs
    }

    /// How many cards a seat holds. A seat of another game has none.
    pub fn left(&self, seat: Seat) -> u8 {
        if SEATS.contains(&seat) { self.masked.left[seat.slot()] } else { 0 }
    }

    /// The last play of the trick, with its seat and kind. `None` before the play, and when leading.
    pub fn to_beat(&self) -> Option<(Seat, Ranks, Kind)> {
        let game = &self.masked;
        (!game.must_lead()).then(|| (game.last_seat, game.last_cards, game.to_beat.first().kind))
    }
}

impl Viewed for Doudizhu {
    fn write_view(view: &View<Self>, _: Sizes, fields: &mut Members) {
        #[derive(Serialize)]
        struct ToBeat {
            kind: &'static str,
            r#move: String,
            seat: &'static str,
        }

        let phase = match view.masked.phase {
            Phase::Bidding | Phase::PassedOut => "bidding",
            Phase::Doubling => "doubling",
            Phase::Play | Phase::Won => "play",
        };
        let to_beat = view.to_beat().map(|(seat, cards, kind)| ToBeat {
            kind: kind.name(),
            r#move: cards.spell(),
            seat: seat.name(),
        });
        fields.add("bombs", view.bombs());
        fields.add("first", view.first().name());
        fields.add_plain("hand", |out| view.hand().write(out));
        fields.add("kitty", view.kitty().map(Ranks::spell));
        fields.add("landlord", view.landlord().map(Seat::name));
        fields.add_by_seat("left", &SEATS, |seat| view.left(seat));
        fields.add("phase", phase);
        fields.add("seat", view.seat.name());
        fields.add("stake", view.stake());
        if view.masked.rules.doubling != Doubling::None {
            fields.add_by_seat("times", &SEATS, |seat| view.times(seat));
        }
        fields.add("to_beat", to_beat);
        fields.add_plain("unseen", |out| view.unseen().write(out));
    }
}
