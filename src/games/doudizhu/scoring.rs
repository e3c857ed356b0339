//! How games of Dou Dizhu count for their players.

use super::state::{Doudizhu, SEATS};
use super::switches::{Bidding, Rules};
use super::types::Deal;
use crate::rulebook::{DecidedBy, End, Scored, Scores, Scoring, Seating, each_seat_alone};
use crate::seat::Seat;

impl Scored for Doudizhu {
    const SCORING: Scoring = Scoring { unit_switch: Some("base"), ..Scoring::new(DecidedBy::Wins, "points") };

    fn seatings(rules: &Rules, deal: &Deal) -> Vec<Seating> {
        if rules.bidding != Bidding::None {
            return each_seat_alone(&SEATS, "the other two");
        }
        let landlord = Seating { seats_of_a: 1 << deal.first.index(), scored: deal.first, role: "landlord" };
        vec![landlord, landlord.mirrored("peasants")]
    }

    /// The seat's side loses what is at stake. During the bidding the seat has no partner, and pays as a landlord would.
    fn forfeited(&self, _: &Rules, seat: Seat) -> Scores {
        let mut game = self.clone();
        if !game.has_landlord() {
            game.landlord = seat;
            game.stake = game.stake.max(1);
        }
        let landlord_wins = seat != game.landlord;
        End::new(0, &game.scores_if(landlord_wins)).scores
    }
}
