//! How boards count for their players, and what the details of a board say about that.

use super::duplicate::{imps, share_of_top};
use super::results::{Award, StatedMethod, read_awards};
use super::state::ContractBridge;
use super::types::Deal;
use crate::error::{Error, Result};
use crate::games::tricks::by_partnership;
use crate::rulebook::{
    DecidedBy, Details, Duplicate, NoSwitches, Rulebook, Scored, Scores, Scoring, Seating,
};
use crate::seat::Seat;

/// 3NT just made, not vulnerable.
const A_GAME: i64 = 400;

impl Scored for ContractBridge {
    const SCORING: Scoring = Scoring {
        duplicate: Some(Duplicate { points: imps, usual_points: 6, share_of_win: share_of_top, decided_by }),
        ..Scoring::new(DecidedBy::Wins, "IMPs")
    };

    fn seatings(_: &NoSwitches, _: &Deal) -> Vec<Seating> {
        by_partnership()
    }

    /// The other side takes all 13 tricks. Before there is a contract, it scores a game.
    fn forfeited(&self, _: &NoSwitches, seat: Seat) -> Scores {
        let Some((contract, declarer)) = self.contract else { return for_side(seat, -A_GAME) };
        let tricks = if seat.sits_with(declarer) { 0 } else { 13 };
        for_side(declarer, contract.score(tricks, self.vulnerable.includes(declarer)))
    }

    /// PBN's `Score` tag, which a director may have adjusted.
    fn awarded(&self, details: Details) -> Result<Option<Scores>> {
        let Some(text) = details("score") else { return Ok(None) };
        let declarer = self.contract.map(|(_, declarer)| declarer);
        let awards = read_awards(&text, declarer)?.map(Award::score);
        let [Some(north_south), Some(east_west)] = awards else {
            return Err(Error::is_not(&text, "a score such as NS 420"));
        };
        let scores = by_seat(north_south, east_west);
        // On a board without a result, a 0 only holds the place.
        let is_blank = self.end().is_none() && scores == Scores::default();
        Ok((!is_blank).then_some(scores))
    }
}

fn by_seat(north_south: i64, east_west: i64) -> Scores {
    [north_south, east_west, north_south, east_west, 0, 0]
}

/// The scores if the side of `seat` has this one.
fn for_side(seat: Seat, score: i64) -> Scores {
    if seat.sits_with(Seat::N) { by_seat(score, -score) } else { by_seat(-score, score) }
}

/// The method that the file names. If it names none, a closed room shows a match of teams, which counts IMPs.
fn decided_by(details: Details) -> Option<DecidedBy> {
    let is_closed_room = || details("room").is_some_and(|room| room.eq_ignore_ascii_case("closed"));
    StatedMethod::in_details(details)
        .map(StatedMethod::decided_by)
        .or_else(|| is_closed_room().then_some(DecidedBy::Points))
}
