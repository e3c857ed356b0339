//! Reading the results of a session, and solving its boards.

use super::job::{Job, Unit};
use super::reading::{Census, survey};
use crate::analysis::{Board, FoundResults, Gathering, Played, Selection, Session};
use crate::engine::{Judge, Scope, Stages, in_order};
use crate::error::{Result, fail};
use crate::files::Inputs;
use crate::formats::Entry;
use crate::games::contract_bridge::TrickTable;
use crate::record::Review;
use crate::render::html::ReviewedResult;
use crate::words::counted;

/// A review takes about 60 kB of a page.
const REVIEWS_IN_A_PAGE: usize = 400;

/// With `keeps_records`, a result that was played has its record.
pub(crate) fn read_session(
    inputs: &Inputs,
    selection: &Selection,
    keeps_records: bool,
    job: &Job,
) -> Result<(Census, Session)> {
    let mut gathering = Gathering::new();
    let mut of_other_games = 0;
    let digest = |entries: Vec<Entry>| {
        let wanted = entries
            .iter()
            .filter(|entry| selection.includes(entry) && (entry.judged.is_ok() || entry.has_rows()));
        Vec::from_iter(wanted.map(|entry| FoundResults::of(entry, keeps_records)))
    };
    let mut ruled = 0;
    let mut census = survey(inputs, job, &selection.meta_keys(), digest, |found| {
        ruled += found.iter().flatten().filter(|found| found.is_ruled).count() as u64;
        of_other_games += found.iter().filter(|found| found.is_none()).count() as u64;
        found.into_iter().flatten().try_for_each(|found| gathering.add(found))
    })?;
    census.count_as_legal(ruled);
    if of_other_games > 0 {
        job.warn(format!(
            "left out {} of other games than contract-bridge",
            counted(of_other_games, "record")
        ));
    }
    let session = gathering.finish();
    if session.boards.is_empty() && session.complaints.is_empty() && census.readable() > 0 {
        if let Some(filter) = selection.describe() {
            fail!(
                "no board that meets {filter} has a result; a condition sees a board, and not the rows of its table"
            );
        }
        fail!(
            "{}: no board has a result; it takes played boards of contract-bridge, or a `ScoreTable`",
            inputs.name()
        );
    }
    Ok((census, session))
}

/// The tricks that the declarer and the defence lost. Without the play, only the difference from best play shows.
fn tricks_lost(played: &Played, review: Option<&Review>, table: &TrickTable) -> Option<[u32; 2]> {
    let outcome = played.result.outcome;
    let declarer = outcome.declarer?;
    let mut lost = [0; 2];
    let mut add = |for_declarer: f64| lost[usize::from(for_declarer < 0.0)] += for_declarer.abs() as u32;
    match review {
        Some(review) => {
            for reviewed in &review.moves {
                add(reviewed.cost().unwrap_or(0.0)
                    * if reviewed.seat.sits_with(declarer) { 1.0 } else { -1.0 });
            }
        }
        None => {
            add(f64::from(table.tricks_of(declarer, outcome.contract?.bid())) - f64::from(outcome.tricks?))
        }
    }
    Some(lost)
}

/// Which work is wanted on the boards.
#[derive(Clone, Copy)]
pub(crate) struct Solving {
    /// Par, and the tricks that were lost.
    pub solves: bool,
    pub has_page: bool,
}

impl Solving {
    /// `room` is how many of the board's results may have a review in the page.
    fn work_on(
        self,
        place: usize,
        board: &mut Board,
        mut room: usize,
        job: &Job,
    ) -> Result<Vec<ReviewedResult>> {
        board.solved = board.deal.filter(|_| self.solves).map(|deal| deal.table(job.threads));
        let mut shown = Vec::new();
        for played in &mut board.played {
            let scope = Scope { has_alternatives: room > 0, ..Scope::default() };
            let record = played.record.take().filter(|_| self.solves || room > 0);
            let review =
                record.as_ref().map(|record| record.play().review(Judge::solver(), &scope)).transpose()?;
            played.lost = board
                .solved
                .as_ref()
                .and_then(|table| tricks_lost(played, review.as_ref(), table))
                .unwrap_or_default();
            if let Some((record, review)) = record.zip(review).filter(|_| room > 0) {
                shown.push(ReviewedResult::new(place, played, &record.text().story(), &review));
                room -= 1;
            }
        }
        Ok(shown)
    }

    /// Returns the reviews for the page.
    pub(crate) fn run(self, boards: &mut [Board], job: &Job) -> Result<Vec<ReviewedResult>> {
        let records = |board: &Board| board.played.iter().filter(|played| played.record.is_some()).count();
        if self.has_page && boards.iter().map(records).sum::<usize>() > REVIEWS_IN_A_PAGE {
            job.warn(format!(
                "the page has the reviews of only the first {REVIEWS_IN_A_PAGE} played results"
            ));
        }
        let progress = job.start_progress(Unit::Games, Some(boards.len() as u64));
        let (mut reviews, mut done) = (Vec::new(), 0);
        let mut room = if self.has_page { REVIEWS_IN_A_PAGE } else { 0 };
        let mut boards = boards.iter_mut().enumerate();
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| {
                let (place, board) = boards.next()?;
                let room_before = room;
                room = room.saturating_sub(records(board));
                Some((place, board, room_before))
            },
            work: |(): &mut (), (place, board, room)| self.work_on(place, board, room, job),
            deliver: |shown: Result<Vec<ReviewedResult>>| {
                reviews.extend(shown?);
                done += 1;
                progress.reach(done)
            },
        };
        in_order(job.threads, stages)?;
        Ok(reviews)
    }
}
