//! Putting the results of a session together by board.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::complaint::Complaint;
use super::found::{AND, Board, FoundResults, Played};
use super::pairs::{Entrant, identify_pairs, number_by_section};
use crate::analysis::rating::{GameResult, fingerprint};
use crate::error::{Result, fail};
use crate::formats::Listed;
use crate::games::contract_bridge::StatedMethod;
use crate::words::grouped;

/// With their `Multiplicity`.
const MOST_RESULTS: usize = 5_000_000;

pub(crate) struct Session {
    pub title: String,
    pub boards: Vec<Board>,
    pub pairs: Vec<Entrant>,
    pub complaints: Vec<Complaint>,
    pub(super) stated_method: Option<StatedMethod>,
    /// The rows of each file's `TotalScoreTable`.
    pub(super) listed: Vec<(Arc<str>, Listed)>,
}

/// A session that is still being read.
pub(crate) struct Gathering {
    session: Session,
    /// By their keys, the places of the boards.
    places: HashMap<u64, usize>,
    /// A file that has a record for each table may repeat the board's whole table in each.
    tables_seen: HashSet<u64>,
    /// By the place of their board, the results of the records themselves.
    own: Vec<(usize, Played)>,
    results: usize,
    /// By the place of a board, the file that has it first.
    first_files: Vec<Arc<str>>,
    /// Remarks about whole files.
    doubts: BTreeSet<String>,
}

impl Gathering {
    pub(crate) fn new() -> Self {
        let (title, boards, pairs, complaints, stated_method, listed) = Default::default();
        let session = Session { title, boards, pairs, complaints, stated_method, listed };
        let (places, tables_seen, own, results, first_files, doubts) = Default::default();
        Self { session, places, tables_seen, own, results, first_files, doubts }
    }

    pub(crate) fn add(&mut self, mut found: FoundResults) -> Result<()> {
        let has_results = found.has_results();
        let session = &mut self.session;
        session.complaints.append(&mut found.complaints);
        session.listed.extend(found.listed.into_iter().map(|listed| (Arc::clone(&found.file), listed)));
        if let Some((first, other)) = session.stated_method.zip(found.stated_method)
            && first != other
        {
            self.doubts.insert(format!("{}: its `Scoring` differs from the first, which counts", found.file));
        }
        session.stated_method = session.stated_method.or(found.stated_method);
        if session.title.is_empty() {
            session.title = found.title;
        }
        if !has_results {
            return Ok(());
        }
        self.results += found.board.tables() + 1;
        if self.results > MOST_RESULTS {
            fail!("a session may have at most {} results", grouped(MOST_RESULTS as u64));
        }
        let mut rows = std::mem::take(&mut found.board.played);
        let content = rows
            .iter()
            .map(|Played { result, .. }| (&result.sitters, result.awards[0].score(), result.copies));
        if !self.tables_seen.insert(fingerprint((found.board.key, &found.file, Vec::from_iter(content)))) {
            rows.clear();
        }
        let place = *self.places.entry(found.board.key).or_insert(session.boards.len());
        if place == session.boards.len() {
            session.boards.push(found.board);
            self.first_files.push(found.file);
        } else if found.board.deal.is_none() && self.first_files[place] != found.file {
            let (first, file) = (&self.first_files[place], found.file);
            self.doubts.insert(format!("{file}: its boards have no hands, and are taken for those of {first} that have the same numbers"));
        }
        session.boards[place].played.append(&mut rows);
        self.own.extend(found.own.map(|own| (place, own)));
        Ok(())
    }

    /// A record whose result is also a row of its board's table counts once.
    pub(crate) fn finish(self) -> Session {
        let mut session = self.session;
        session.complaints.extend(self.doubts.into_iter().map(Complaint::Remark));
        let mut rows: HashMap<_, Vec<usize>> = HashMap::new();
        let likeness = |board: usize, played: &Played| (board, played.result.awards[0].score());
        let has_own = HashSet::<usize>::from_iter(self.own.iter().map(|&(board, _)| board));
        for &board in &has_own {
            for (row, played) in session.boards[board].played.iter().enumerate() {
                rows.entry(likeness(board, played)).or_default().push(row);
            }
        }
        for (board, own) in self.own {
            let alike = rows.entry(likeness(board, &own)).or_default();
            merge(own, alike, &mut session.boards[board].played);
        }
        number_by_section(&mut session.boards, &mut session.listed);
        session.pairs = identify_pairs(&mut session.boards, &session.listed);
        session
    }
}

/// `alike` are the rows that have the same score, and no record yet.
fn merge(mut own: Played, alike: &mut Vec<usize>, played: &mut Vec<Played>) {
    let fit = |&row: &usize| {
        let (row, own) = (&played[row].result, &own.result);
        (
            row.sitters[0].id == own.sitters[0].id,
            row.sitters[0].names == own.sitters[0].names,
            row.outcome == own.outcome,
        )
    };
    let Some(place) = (0..alike.len()).rev().max_by_key(|&place| fit(&alike[place])) else {
        return played.push(own);
    };
    let row = &mut played[alike[place]];
    if row.result.copies > 1 {
        row.result.copies -= 1;
        return played.push(own);
    }
    for (of_record, of_row) in own.result.sitters.iter_mut().zip(&row.result.sitters) {
        // Among rows with numbers, the equal score is too little to tell whose names these are.
        if !of_row.id.is_empty() {
            *of_record = of_row.clone();
        }
    }
    *row = own;
    alike.remove(place);
}

impl Session {
    /// Those results that have scores, and a pair on each side, as `rank` takes them.
    pub(crate) fn for_ranking(&self) -> impl Iterator<Item = Option<GameResult>> {
        let decided_by = self.stated_method.map(StatedMethod::decided_by);
        let names = |pair: usize| {
            let label = self.pairs[pair].label();
            label.split_once(AND).map_or([label.as_str(); 2], |(one, other)| [one, other]).map(str::to_owned)
        };
        let of_board = move |board: &Board| {
            let for_ranking = |played: &Played| {
                // A room tells the pairs of one match apart, but is no player.
                if played.result.sitters.iter().any(|side| side.id.is_empty() && side.names.is_empty()) {
                    return None;
                }
                let ([north, south], [east, west]) = (names(played.pairs[0]?), names(played.pairs[1]?));
                let scores = [played.result.awards[0].score()?, played.result.awards[1].score()?];
                Some(GameResult::of_bridge_table(board.key, [north, east, south, west], scores, decided_by))
            };
            Vec::from_iter(board.played.iter().map(for_ranking))
        };
        self.boards.iter().flat_map(of_board)
    }
}
