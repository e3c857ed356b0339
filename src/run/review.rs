//! Judging what the decisions of some records cost.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::chosen::{Choice, Chosen};
use super::job::{Job, Unit};
use super::meta::MetaColumns;
use super::missing::{Missing, Sought};
use super::reading::Census;
use crate::analysis::{CostLimits, Costly, Costs, GameCosts, millionths};
use crate::engine::{Judge, Scope, Stages, in_order, is_called};
use crate::error::{Error, Result};
use crate::files::Output;
use crate::record::{Review, ReviewedMove};
use crate::render;
use crate::render::csv::{Rows, figure};
use crate::render::html::{ListedReview, reviews};
use crate::words::FewNames;

const COLUMNS: &str =
    "file,record,event,seat,player,move,best,value,best_value,cost,error,judge,win,best_win";

/// What to review.
pub(crate) struct Reviewing<'a> {
    pub choice: Choice<'a>,
    pub judge: Judge,
    pub scope: Scope,
    pub by_pair: bool,
    /// How many of the costliest records to keep, for a page.
    pub records_kept: usize,
    pub meta: MetaColumns<'a>,
    pub limits: CostLimits,
    /// The command that replays a record of a file, if there is one.
    pub replay_command: &'a (dyn Fn(&Path) -> Option<String> + Sync),
}

/// What the input came to.
pub(crate) struct Reviewed {
    pub census: Census,
    pub costs: Costs,
    /// The costliest records that were kept, each with its cost in millionths. Of equals, the earliest come first.
    pub costliest: Vec<(i128, Chosen)>,
    /// The review as text, if there was only one record.
    pub told: Option<String>,
}

/// For each game, what a mistake must cost to be listed. Putting the lesser ones into words would take most of the time.
#[derive(Default)]
struct Bars(Mutex<BTreeMap<&'static str, i64>>);

impl Bars {
    fn get(&self, game: &str) -> Option<i64> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(game).copied()
    }

    fn set(&self, game: &'static str, bar: i64) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(game, bar);
    }
}

impl Reviewing<'_> {
    pub(crate) fn run(&self, mut csv: Option<Output>, job: &Job) -> Result<Reviewed> {
        self.write_header(&mut csv)?;
        let mut costs = Costs::default();
        let mut told = None;
        let mut costliest: Vec<(i128, Chosen)> = Vec::new();
        let mut names = FewNames::default();
        let mut missing_players = self.scope.players.clone();
        let mut missing_seats = self.scope.seats.clone();
        let bars = Bars::default();
        let has_csv = csv.is_some();
        let work = |chosen: &Chosen| {
            let lacks_judge =
                |error: Error| error.with_advice("--game keeps only the records of another game");
            self.judge.about(chosen.record.header().game).map_err(lacks_judge)?;
            let review = chosen
                .record
                .play()
                .review(self.judge, &self.scope)
                .map_err(|error| error.at(chosen.place()))?;
            let rows = if has_csv { self.rows(chosen, &review) } else { Vec::new() };
            Ok((self.costs_of(chosen, &review, &bars), rows, review))
        };
        let census = self.choice.each(job, work, |chosen, (more_costs, rows, review)| {
            let header = chosen.record.header();
            missing_seats.retain(|seat| !header.seats.contains(seat));
            for player in &header.players {
                names.add(player);
                missing_players.retain(|typed| !is_called(player, typed));
            }
            let cost = more_costs.0[header.game.name].everyone.overall.millionths;
            costs.merge(more_costs, self.limits);
            if let Some(bar) = costs.0[header.game.name].bar(self.limits) {
                bars.set(header.game.name, bar);
            }
            if let Some(csv) = &mut csv {
                csv.write(&rows)?;
            }
            told = (costs.records() == 1)
                .then(|| render::review::told(&chosen.record.text().story(), &review, &chosen.place()));
            costliest.insert(costliest.partition_point(|(other, _)| *other >= cost), (cost, chosen));
            costliest.truncate(self.records_kept);
            Ok(())
        })?;
        let has_records = costs.records() > 0;
        let missing_seats = missing_seats.iter().map(ToString::to_string).collect();
        for (sought, missing) in [(Sought::Player, missing_players), (Sought::Seat, missing_seats)] {
            job.listener.missing(Missing { sought, names: missing, present: names.clone(), has_records });
        }
        census.finish_table(csv, job)?;
        Ok(Reviewed { census, costs, costliest, told })
    }

    /// The page of one record, or of a list of them. It needs the value of every legal move, which only these get.
    pub(crate) fn page(&self, Reviewed { costs, costliest, .. }: &Reviewed, job: &Job) -> Result<String> {
        let scope = Scope { has_alternatives: true, ..self.scope.clone() };
        let progress = job.start_progress(Unit::Games, Some(costliest.len() as u64));
        let (mut waiting, mut listed) = (costliest.iter(), Vec::new());
        let stages = Stages {
            start: || (),
            take: |(): &mut ()| waiting.next(),
            work: |(): &mut (), (_, chosen): &(i128, Chosen)| {
                let review = chosen.record.play().review(self.judge, &scope)?;
                Ok(ListedReview::new(&chosen.location, &chosen.record.text().story(), &review))
            },
            deliver: |review: Result<ListedReview>| {
                listed.push(review?);
                progress.reach(listed.len() as u64)
            },
        };
        in_order(job.threads, stages)?;
        Ok(reviews(&listed, costs.records()))
    }

    pub(super) fn write_header(&self, csv: &mut Option<Output>) -> Result<()> {
        let Some(csv) = csv else { return Ok(()) };
        csv.write(&Rows::line(self.meta.after(COLUMNS.split(',').map(str::to_owned).collect())))
    }

    fn costs_of(&self, chosen: &Chosen, review: &Review, bars: &Bars) -> Costs {
        let header = chosen.record.header();
        let story = std::cell::LazyCell::new(|| chosen.record.text().story());
        let replay = std::cell::LazyCell::new(|| (self.replay_command)(Path::new(&*chosen.location.file)));
        let listed = |is_listed: fn(&ReviewedMove) -> bool, bar: Option<i64>| -> Vec<Costly> {
            let size = |reviewed: &ReviewedMove| millionths(reviewed.cost().unwrap_or(0.0).abs());
            let mut moves: Vec<&ReviewedMove> = review
                .moves
                .iter()
                .filter(|reviewed| is_listed(reviewed) && Some(size(reviewed)) > bar)
                .collect();
            moves.sort_by_key(|reviewed| -size(reviewed));
            let costly = |reviewed| Costly {
                millionths: size(reviewed),
                text: render::review::costly(&story, reviewed, &chosen.location, replay.as_deref()),
            };
            moves.into_iter().take(self.limits.worst).map(costly).collect()
        };
        let costs = GameCosts {
            title: header.game.title.to_owned(),
            explanation: render::review::explanation(review.judge),
            worst: listed(ReviewedMove::is_mistake, bars.get(header.game.name)),
            worst_claims: listed(ReviewedMove::is_wrong_claim, None),
            ..GameCosts::of(&*chosen.record, review, self.by_pair)
        };
        Costs([(header.game.name.to_owned(), costs)].into())
    }

    /// The rows under [`COLUMNS`].
    fn rows(&self, chosen: &Chosen, review: &Review) -> Vec<u8> {
        let header = chosen.record.header();
        let meta: Vec<String> = self.meta.cells(header.meta.as_deref()).collect();
        let mut rows = Rows::default();
        for reviewed in &review.moves {
            let spell = if reviewed.judge.is_exact() { |exact: f64| exact.to_string() } else { figure };
            let number = |number: Option<f64>| number.map(spell).unwrap_or_default();
            let cells = [
                chosen.location.file.to_string(),
                chosen.location.record.to_string(),
                reviewed.event.to_string(),
                reviewed.seat.to_string(),
                header.player(reviewed.chooser.index()).to_owned(),
                reviewed.choice.clone(),
                reviewed.best.clone().unwrap_or_default(),
                number(reviewed.value),
                number(reviewed.best_value),
                number(reviewed.cost()),
                number(reviewed.error),
                reviewed.judge.name.to_owned(),
                number(reviewed.win),
                number(reviewed.best_win),
            ];
            rows.push(cells.iter().chain(&meta));
        }
        rows.into_bytes()
    }
}
