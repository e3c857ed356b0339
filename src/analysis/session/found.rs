//! The results that one record brings: its own, and those of its `ScoreTable`.

use std::sync::Arc;

use super::complaint::Complaint;
use crate::analysis::rating::fingerprint;
use crate::engine::{AnyRecord, Replayed};
use crate::formats::{Entry, Listed, Sheet, Sitters, TableResult};
use crate::games::contract_bridge::{
    Award, ContractBridge, Deal, Event, Outcome, StatedMethod, TrickTable, Vulnerable, read_awards,
};
use crate::record::{Close, typed_meta_entry};
use crate::rulebook::{About, Details};
use crate::seat::Seat;
use crate::words::joined;

/// What stands between the two names of a pair.
pub(super) const AND: &str = " - ";

/// A result, and all that scoring adds to it. North-South come first.
pub(crate) struct Played {
    pub file: Arc<str>,
    pub result: TableResult,
    /// Its auction and its play, if it has those and they are wanted.
    pub record: Option<Box<dyn AnyRecord>>,
    /// The room or the table, which tells pairs without names apart.
    pub(super) room: String,
    /// Places among the session's pairs.
    pub pairs: [Option<usize>; 2],
    /// The pairs or the teams for which it counts.
    pub(super) entrants: [Option<usize>; 2],
    /// It is false for the second room of a match, whose points the first has counted.
    pub(super) counts: bool,
    /// A result that is left out has none.
    pub points: Option<[f64; 2]>,
    /// The tricks that the declarer and the defence lost, once the board is solved.
    pub lost: [u32; 2],
}

pub(crate) struct Board {
    /// It is the same for all the records of a board.
    pub key: u64,
    pub name: String,
    /// If it is whole.
    pub deal: Option<Deal>,
    pub vulnerable: Vulnerable,
    pub played: Vec<Played>,
    /// North-South's, under Butler's method.
    pub datum: Option<i64>,
    pub solved: Option<TrickTable>,
}

/// One record's part of a session.
pub(crate) struct FoundResults {
    pub(super) file: Arc<str>,
    /// With the rows of its table.
    pub(super) board: Board,
    pub(super) own: Option<Played>,
    pub(super) listed: Vec<Listed>,
    pub(super) complaints: Vec<Complaint>,
    pub(super) stated_method: Option<StatedMethod>,
    pub(super) title: String,
    /// Whether the record is illegal, and counts for the score that a director gave it.
    pub is_ruled: bool,
}

/// The team that sits North-South at a table, and the other. The home team does, except in the closed room.
fn teams(details: Details) -> [String; 2] {
    let title = details("vg").unwrap_or_default();
    let in_title = |field| title.split(',').nth(field).map(|team| team.trim().to_owned());
    let mut teams = [details("hometeam").or(in_title(5)), details("visitteam").or(in_title(7))];
    if details("room").is_some_and(|room| room.eq_ignore_ascii_case("closed")) {
        teams.reverse();
    }
    teams.map(Option::unwrap_or_default)
}

fn sitters(record: &dyn AnyRecord, details: Details) -> [Sitters; 2] {
    let mut teams = teams(details);
    [0, 1].map(|side| {
        let names = [side, side + 2].map(|seat| record.header().player(seat));
        Sitters {
            id: details(["pairid_ns", "pairid_ew"][side])
                .or_else(|| details(["pairns", "pairew"][side]))
                .unwrap_or_default(),
            names: joined(names.into_iter().filter(|name| !name.is_empty()), AND),
            section: String::new(),
            team: std::mem::take(&mut teams[side]),
        }
    })
}

/// By the play if that is over, and else by the file's word.
fn outcome(record: &Replayed<ContractBridge>, stated: Outcome) -> Outcome {
    let Some((_, state)) = &record.game else { return stated };
    let (contract, declarer) = state.contract().unzip();
    Outcome {
        is_passed_out: stated.is_passed_out || (contract.is_none() && matches!(record.close, Close::End(_))),
        contract: contract.or(stated.contract),
        declarer: declarer.or(stated.declarer),
        tricks: state.declarer_tricks().or(stated.tricks),
    }
}

fn has_play(record: &Replayed<ContractBridge>) -> bool {
    record.whole_deal().is_some() && record.events.iter().any(|event| matches!(event, Event::Trick(_)))
}

impl FoundResults {
    /// There are none in another game, or in a record that is unreadable and has no table.
    pub(crate) fn of(entry: &Entry, keeps_record: bool) -> Option<Self> {
        let record = entry.judged.as_deref().ok();
        if entry.game()?.name != About::of::<ContractBridge>().name || (record.is_none() && !entry.has_rows())
        {
            return None;
        }
        let no_sheet = Sheet::default();
        let sheet = entry.sheet.as_deref().unwrap_or(&no_sheet);
        let details = |key: &str| typed_meta_entry(entry.meta()?, key).filter(|value| !value.is_empty());
        let typed = record.and_then(|record| record.of_game::<ContractBridge>());
        let name = record.and_then(|record| record.deal().board()).or_else(|| details("board"));
        let key = match record.and_then(|record| record.deal().to_json()) {
            Some(deal) => fingerprint(deal),
            None => fingerprint((&name, details("event"), details("date"), details("session"))),
        };
        let of_record = typed.and_then(|record| Some(record.game.as_ref()?.0.vulnerable));
        let mut found = Self {
            file: Arc::clone(&entry.location.file),
            board: Board {
                key,
                name: name.unwrap_or_default(),
                deal: typed.and_then(Replayed::whole_deal).copied(),
                vulnerable: of_record.or(sheet.vulnerable).unwrap_or(Vulnerable::None),
                played: Vec::new(),
                datum: None,
                solved: None,
            },
            own: None,
            listed: sheet.listed.clone(),
            complaints: Vec::new(),
            stated_method: StatedMethod::in_details(&details),
            title: joined([details("event"), details("date")].into_iter().flatten(), ", "),
            is_ruled: false,
        };
        found.board.played = sheet.results.iter().map(|result| found.played(result.clone())).collect();
        for (line, error) in &sheet.flaws {
            let place = found.board.place(&found.file, *line);
            found.complaints.push(Complaint::Unreadable(format!("{place}: the row is left out: {error}")));
        }
        for &line in &sheet.blanks {
            let place = found.board.place(&found.file, line);
            found
                .complaints
                .push(Complaint::Remark(format!("{place}: the row is left out, since it has no result")));
        }
        if let Some(typed) = typed {
            found.add_own(typed, entry.location.line, outcome(typed, sheet.outcome), &details);
        }
        if let Some(own) = found.own.as_mut().filter(|_| keeps_record && typed.is_some_and(has_play)) {
            own.record = record.map(AnyRecord::copy);
        }
        Some(found)
    }

    fn played(&self, result: TableResult) -> Played {
        let file = Arc::clone(&self.file);
        Played {
            file,
            result,
            record: None,
            room: String::new(),
            pairs: [None; 2],
            entrants: [None; 2],
            counts: true,
            points: None,
            lost: [0; 2],
        }
    }

    fn add_own(&mut self, record: &Replayed<ContractBridge>, line: u64, outcome: Outcome, details: Details) {
        let (place, fault) = (self.board.place(&self.file, line), record.close.fault());
        let by_play = match record.figures().settled() {
            Some(settled) => Some([Seat::N, Seat::E].map(|seat| Award::Score(settled.scores[seat.index()]))),
            None => {
                outcome.score(self.board.vulnerable).map(|score| Award::Score(score).for_side_of(Seat::N))
            }
        };
        let awarded = match details("score").map(|text| read_awards(&text, outcome.declarer)).transpose() {
            // On a board without a result, a 0 only holds the place.
            Ok(awarded) => awarded.filter(|awards| by_play.is_some() || *awards != [Award::Score(0); 2]),
            Err(error) => {
                self.complaints
                    .push(Complaint::Remark(format!("{place}: its `Score` is passed over: {error}")));
                None
            }
        };
        self.is_ruled = fault.is_some() && awarded.is_some();
        match (awarded.or(by_play.filter(|_| fault.is_none())), fault) {
            (Some(awards), _) => {
                let result =
                    TableResult { line, sitters: sitters(record, details), outcome, awards, copies: 1 };
                let table = details("table").map(|table| format!("Table {table}"));
                let room = details("room").map(|room| format!("{room} room")).or(table).unwrap_or_default();
                self.own = Some(Played { room, ..self.played(result) });
            }
            (None, Some(fault)) if !self.board.played.is_empty() => self.complaints.push(Complaint::Remark(
                format!("{place}: its table counts, but the board is illegal: {}", fault.message),
            )),
            (None, None) if !self.board.played.is_empty() => {}
            (None, Some(fault)) => self.complaints.push(Complaint::Remark(format!(
                "{place}: it is left out, unless a `Score` tag gives its ruling: {}",
                fault.message
            ))),
            (None, None) if record.turns() > 0 => {
                self.complaints.push(Complaint::Remark(format!(
                    "{place}: it is left out, since it was not played to the end"
                )));
            }
            (None, None) => {}
        }
    }

    pub(crate) fn has_results(&self) -> bool {
        self.own.is_some() || !self.board.played.is_empty()
    }
}

impl Played {
    /// It tells this result from the others of its board, even on one line of a file.
    pub(crate) fn source(&self) -> String {
        format!("{}:{} {}", self.file, self.result.line, self.result.sitters[0].names)
    }
}

impl Board {
    /// "club.pbn:12: board 3"
    pub(super) fn place(&self, file: &str, line: u64) -> String {
        if self.name.is_empty() {
            format!("{file}:{line}")
        } else {
            format!("{file}:{line}: board {}", self.name)
        }
    }

    pub(super) fn place_of(&self, played: &Played) -> String {
        self.place(&played.file, played.result.line)
    }

    /// How many tables it has results from.
    pub(crate) fn tables(&self) -> usize {
        self.played.iter().map(|played| played.result.copies as usize).sum()
    }
}
