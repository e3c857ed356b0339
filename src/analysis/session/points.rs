//! Choosing the method, and giving each result its points.

use std::collections::HashSet;

use super::complaint::Complaint;
use super::found::{Board, Played};
use super::gathering::Session;
use super::pairs::Entrant;
use super::teams::{identify_teams, other_rooms};
use crate::games::contract_bridge::{Award, Method, butler_datum, cross_imps, imps, matchpoints_among};
use crate::words::counted;

/// Law 12 gives average plus so many IMPs, and takes as many for average minus.
const IMPS_OF_AVERAGE_PLUS: f64 = 3.0;

/// How a session was scored.
#[derive(Clone, Copy)]
pub(crate) struct Scheme {
    pub method: Method,
    /// The scores at each end that Butler's mean leaves out.
    pub dropped: usize,
    /// Why this method, unless it was asked for.
    pub reason: Option<&'static str>,
    /// Those of the fullest board.
    pub tables: usize,
}

impl Scheme {
    /// The matchpoints of a result that beats all others.
    pub(crate) fn top(self) -> f64 {
        2.0 * (self.tables as f64 - 1.0)
    }

    fn points_for_percent(self, percent: f64) -> f64 {
        match self.method {
            Method::Matchpoints => self.top() * percent / 100.0,
            _ => IMPS_OF_AVERAGE_PLUS * ((percent - 50.0) / 10.0).clamp(-1.0, 1.0),
        }
    }

    /// Each side is compared with those who held its cards, since a director's scores need not be opposite.
    fn score_pairs(self, board: &mut Board) {
        let sorted = [0, 1].map(|side| {
            let copies = |played: &Played| {
                played.result.awards[side].score().map(|score| vec![score; played.result.copies as usize])
            };
            let mut scores = Vec::from_iter(board.played.iter().filter_map(copies).flatten());
            scores.sort_unstable();
            scores
        });
        let datums = sorted.each_ref().map(|sorted| butler_datum(sorted, self.dropped));
        board.datum = (self.method == Method::Butler).then_some(datums[0]);
        for played in &mut board.played {
            played.points = Some([0, 1].map(|side| match (played.result.awards[side], self.method) {
                (Award::Percent(percent), _) => self.points_for_percent(percent),
                (Award::Score(score), Method::Matchpoints) => {
                    matchpoints_among(self.tables, score, &sorted[side])
                }
                (Award::Score(score), Method::Butler) => imps(score - datums[side]) as f64,
                (Award::Score(score), _) => cross_imps(score, &sorted[side]),
            }));
        }
    }

    /// A team gets the same points in both rooms, and they count in the first.
    fn score_teams(self, board: &mut Board, complaints: &mut Vec<Complaint>) {
        for (place, other) in other_rooms(board).into_iter().enumerate() {
            let Some(other) = other else {
                let place = board.place_of(&board.played[place]);
                complaints.push(Complaint::Remark(format!(
                    "{place}: it is left out, since the other room has no result"
                )));
                continue;
            };
            let [here, there] = [place, other].map(|place| board.played[place].result.awards);
            board.played[place].points = Some([0, 1].map(|side| match (here[side], there[1 - side]) {
                (Award::Score(one), Award::Score(other)) => imps(one + other) as f64,
                (Award::Percent(one), Award::Percent(other)) => self.points_for_percent(one + other - 50.0),
                (Award::Percent(percent), _) | (_, Award::Percent(percent)) => {
                    self.points_for_percent(percent)
                }
            }));
            board.played[place].counts = place < other;
        }
    }
}

/// A pair's first result on a board counts. A later one still counts for its opponents, unless they repeat it too.
fn drop_repeats(board: &mut Board, pairs: &[Entrant], complaints: &mut Vec<Complaint>) {
    let mut seen = HashSet::new();
    for mut played in std::mem::take(&mut board.played) {
        played.entrants = played.pairs;
        let mut repeats = 0;
        for side in 0..2 {
            let Some(pair) = played.pairs[side] else { continue };
            // Programs that go by one name may well hold the cards of both sides.
            if !seen.insert((pair, pairs[pair].id.is_empty().then_some(side))) {
                let Entrant { id, names } = &pairs[pair];
                let who = if id.is_empty() { names.clone() } else { format!("pair {id}") };
                let place = board.place_of(&played);
                complaints.push(Complaint::Repeat(format!(
                    "{place}: {who} has played it twice, and only the first result counts for them"
                )));
                played.entrants[side] = None;
                repeats += 1;
            }
        }
        if repeats < 2 {
            board.played.push(played);
        }
    }
}

/// Of the first side whose score is wrong.
fn slip(board: &Board, played: &Played) -> Option<Complaint> {
    let outcome = played.result.outcome;
    let (side, sign, score) = [("North-South", 1), ("East-West", -1)]
        .into_iter()
        .zip(played.result.awards)
        .find_map(|((side, sign), award)| {
        Some((side, sign, award.score().filter(|&score| !outcome.allows(sign * score, board.vulnerable))?))
    })?;
    let declarer = outcome.declarer.map(|seat| format!(" by {}", seat.word())).unwrap_or_default();
    let tricks =
        outcome.tricks.map(|tricks| format!(" with {}", counted(tricks.into(), "trick"))).unwrap_or_default();
    let due = outcome
        .score(board.vulnerable)
        .map_or("cannot give that".to_owned(), |due| format!("gives them {}", sign * due));
    let (place, contract) = (board.place_of(played), outcome.contract_name());
    Some(Complaint::Slip(format!("{place}: {side} have {score}, but {contract}{declarer}{tricks} {due}")))
}

fn lone_pair(board: &Board, played: &Played) -> Option<Complaint> {
    let is_lone = played.pairs[0].is_some() != played.pairs[1].is_some();
    is_lone.then(|| {
        Complaint::Remark(format!("{}: the result names only one of its pairs", board.place_of(played)))
    })
}

impl Session {
    /// Whether most results have one from another room, between the same teams. Pairs that have numbers are no team unless the file says so.
    fn is_match(&self) -> bool {
        let all = || self.boards.iter().flat_map(|board| &board.played);
        let is_of_pairs = |played: &Played| {
            played.result.sitters.iter().any(|sitters| !sitters.id.is_empty() && sitters.team.is_empty())
        };
        let matched = self.boards.iter().flat_map(other_rooms).flatten().count();
        2 * matched > all().count() && !all().any(is_of_pairs)
    }

    fn usual_method(&self) -> (Method, &'static str) {
        match self.stated_method.map(|stated| stated.method) {
            Some(Some(method)) => (method, "as the file says"),
            _ if self.is_match() => (Method::Teams, "since teams met in two rooms"),
            Some(None) => (Method::CrossImps, "since the file says IMPs and has no teams"),
            None => (Method::Matchpoints, "since the file names no method"),
        }
    }

    /// Gives each result its points, and returns the pairs or teams that its `entrants` stand for.
    pub(super) fn give_points(
        &mut self,
        method: Option<Method>,
        dropped: Option<usize>,
    ) -> (Scheme, Vec<Entrant>) {
        let teams = identify_teams(self);
        let (usual, reason) =
            if dropped.is_some() { (Method::Butler, "for --drop") } else { self.usual_method() };
        let (reason, method) = (method.is_none().then_some(reason), method.unwrap_or(usual));
        for board in self.boards.iter_mut().filter(|_| method != Method::Teams) {
            drop_repeats(board, &self.pairs, &mut self.complaints);
        }
        let dropped = dropped.or(self.stated_method.map(|stated| stated.dropped)).unwrap_or(0);
        let scheme = Scheme {
            method,
            dropped,
            reason,
            tables: self.boards.iter().map(Board::tables).max().unwrap_or(0),
        };
        for board in &mut self.boards {
            self.complaints.extend(
                board
                    .played
                    .iter()
                    .flat_map(|played| [slip(board, played), lone_pair(board, played)])
                    .flatten(),
            );
            match &board.played[..] {
                [alone] if board.tables() == 1 => {
                    let place = board.place_of(alone);
                    self.complaints.push(Complaint::Remark(format!(
                        "{place}: it is left out, since it has only one result"
                    )));
                }
                _ if method == Method::Teams => scheme.score_teams(board, &mut self.complaints),
                _ => scheme.score_pairs(board),
            }
        }
        (scheme, if method == Method::Teams { teams } else { self.pairs.clone() })
    }
}
