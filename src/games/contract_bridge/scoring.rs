//! How boards count for their players, and what the details of a board say about that.

use super::duplicate::{imps, share_of_top};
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

/// How the words of PBN's `Scoring` tag start, for the methods that count IMPs and those that count tables beaten.
const BY_IMPS: [&str; 5] = ["imp", "ximp", "cross", "butler", "cavendish"];
const BY_MATCHPOINTS: [&str; 5] = ["mp", "match", "bam", "board", "instant"];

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
        let scores =
            read_score(&text, declarer).ok_or_else(|| Error::is_not(&text, "a score such as NS 420"))?;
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

fn read_points(word: &str) -> Option<i64> {
    word.parse::<i32>().ok().map(i64::from)
}

/// Reads `NS 420`, `EW -420`, both in either order, or a bare number, which is the declarer's.
/// The two need not be opposite, since a director may rule against both sides.
fn read_score(text: &str, declarer: Option<Seat>) -> Option<Scores> {
    let text = text.to_ascii_uppercase();
    match Vec::from_iter(text.split_whitespace())[..] {
        ["0"] => Some(Scores::default()),
        [score] => Some(for_side(declarer?, read_points(score)?)),
        ["NS", score] => Some(for_side(Seat::N, read_points(score)?)),
        ["EW", score] => Some(for_side(Seat::E, read_points(score)?)),
        ["NS", north_south, "EW", east_west] | ["EW", east_west, "NS", north_south] => {
            Some(by_seat(read_points(north_south)?, read_points(east_west)?))
        }
        _ => None,
    }
}

/// The method that the file names. If it names none, a closed room shows a match of teams, which counts IMPs.
fn decided_by(details: Details) -> Option<DecidedBy> {
    let by_tag = details("scoring").and_then(|tag| tag.split([';', ':', ' ']).find_map(method_named));
    let by_title = || details("vg").and_then(|title| method_of_vugraph(&title));
    let is_closed_room = || details("room").is_some_and(|room| room.eq_ignore_ascii_case("closed"));
    by_tag.or_else(by_title).or_else(|| is_closed_room().then_some(DecidedBy::Points))
}

fn method_named(word: &str) -> Option<DecidedBy> {
    let word = word.to_ascii_lowercase();
    if BY_IMPS.iter().any(|start| word.starts_with(start)) {
        return Some(DecidedBy::Points);
    }
    BY_MATCHPOINTS.iter().any(|start| word.starts_with(start)).then_some(DecidedBy::Wins)
}

/// The third field of LIN's `vg` stands for IMPs, pairs or board-a-match.
fn method_of_vugraph(title: &str) -> Option<DecidedBy> {
    match title.split(',').nth(2)?.trim() {
        "I" | "i" => Some(DecidedBy::Points),
        "P" | "p" | "B" | "b" => Some(DecidedBy::Wins),
        _ => None,
    }
}
