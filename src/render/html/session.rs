//! The page of a session, as the JSON that `session.js` draws.

use serde::Serialize;
use serde_json::Value;

use super::page::SESSION_PAGE;
use super::review::reviewed_story;
use crate::analysis::{Board, Complaint, Played, Session, Standings};
use crate::games::contract_bridge::{Method, spell_hand};
use crate::record::{Review, Story};
use crate::render::session::{method, points, side_name, size, standings_table};
use crate::render::solution::par_contract;

/// A played result, by the place of its board and where it is in the input.
#[derive(Serialize)]
pub(crate) struct ReviewedResult {
    board: usize,
    source: String,
    story: Value,
}

impl ReviewedResult {
    pub(crate) fn new(board: usize, played: &Played, story: &Story, review: &Review) -> Self {
        Self { board, source: played.source(), story: reviewed_story(story, review, None) }
    }
}

#[derive(Serialize)]
struct ShownResult {
    source: String,
    /// North-South's, and then East-West's.
    pairs: [String; 2],
    names: [String; 2],
    contract: String,
    declarer: Option<&'static str>,
    tricks: Option<u8>,
    scores: [String; 2],
    points: [String; 2],
    copies: u32,
}

#[derive(Serialize)]
struct ShownBoard {
    name: String,
    dealer: Option<&'static str>,
    vulnerable: &'static str,
    /// From North on, as PBN spells them.
    hands: Option<[String; 4]>,
    notes: Vec<String>,
    results: Vec<ShownResult>,
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    size: String,
    method: String,
    unit: &'static str,
    columns: Vec<&'static str>,
    standings: Vec<Vec<String>>,
    remarks: Vec<&'a str>,
    boards: Vec<ShownBoard>,
    reviews: &'a [ReviewedResult],
}

fn shown_board(session: &Session, board: &Board, method: Method) -> ShownBoard {
    let mut results = Vec::new();
    for played in &board.played {
        let outcome = played.result.outcome;
        results.push(ShownResult {
            source: played.source(),
            pairs: [0, 1].map(|side| side_name(session, played, side)),
            names: played
                .pairs
                .map(|pair| pair.map(|pair| session.pairs[pair].names.clone()).unwrap_or_default()),
            contract: outcome.contract_name(),
            declarer: outcome.declarer.map(|seat| seat.name()),
            tricks: outcome.tricks,
            scores: played.result.awards.map(|award| award.to_string()),
            points: played.points.map(|both| both.map(|side| points(side, method))).unwrap_or_default(),
            copies: played.result.copies,
        });
    }
    let par = board.solved.as_ref().map(|table| format!("Par {:+}, by {}", table.par, par_contract(table)));
    ShownBoard {
        name: board.name.clone(),
        dealer: board.deal.map(|deal| deal.dealer.name()),
        vulnerable: board.vulnerable.name(),
        hands: board.deal.map(|deal| deal.hands.map(spell_hand)),
        notes: [board.datum.map(|datum| format!("Mean {datum:+}")), par].into_iter().flatten().collect(),
        results,
    }
}

pub(crate) fn session(
    session: &Session,
    standings: &Standings,
    is_solved: bool,
    reviews: &[ReviewedResult],
) -> String {
    let scheme = standings.scheme;
    let (columns, rows) = standings_table(standings, is_solved);
    SESSION_PAGE.with(&Page {
        title: &session.title,
        size: size(session, standings),
        method: method(scheme),
        unit: if scheme.method == Method::Matchpoints { "MP" } else { "IMPs" },
        columns,
        standings: rows,
        remarks: session.complaints.iter().map(Complaint::text).collect(),
        boards: session.boards.iter().map(|board| shown_board(session, board, scheme.method)).collect(),
        reviews,
    })
}
