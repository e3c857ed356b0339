//! Judging what the decisions of some records cost.

use std::path::Path;

use super::chosen::{Choice, Chosen};
use super::job::Job;
use super::meta::MetaColumns;
use super::reading::Census;
use crate::analysis::{Costly, Costs, GameCosts, millionths};
use crate::engine::{Judge, Scope, is_called};
use crate::error::Result;
use crate::files::Output;
use crate::record::{JudgeName, Review, ReviewedMove};
use crate::render;
use crate::render::csv::{Rows, figure};
use crate::words::FewNames;

const COLUMNS: &str = "file,record,event,seat,player,move,best,value,best_value,cost,error,judge";

/// What to review.
pub(crate) struct Reviewing<'a> {
    pub choice: Choice<'a>,
    pub judge: Judge,
    pub scope: Scope,
    pub meta: MetaColumns<'a>,
    /// How many of the costliest decisions to keep.
    pub worst: usize,
    /// The command that replays a record of a file, if there is one.
    pub replay_command: &'a (dyn Fn(&Path) -> Option<String> + Sync),
}

/// What the input came to.
pub(crate) struct Reviewed {
    pub census: Census,
    pub costs: Costs,
    /// The record and its review, if there was only one.
    pub lone: Option<(Chosen, Review)>,
}

impl Reviewing<'_> {
    pub(crate) fn run(&self, mut csv: Option<Output>, job: &Job) -> Result<Reviewed> {
        if let Some(csv) = &mut csv {
            csv.write(&Rows::line(self.meta.after(COLUMNS.split(',').map(str::to_owned).collect())))?;
        }
        let mut costs = Costs::default();
        let mut lone = None;
        let mut names = FewNames::default();
        let mut missing_players = self.scope.players.clone();
        let mut missing_seats = self.scope.seats.clone();
        let work = |chosen: &Chosen| {
            let review = chosen.record.review(self.judge, &self.scope);
            let review =
                review.map_err(|error| error.with_advice("--game keeps only the records of another game"))?;
            Ok((self.costs_of(chosen, &review), review))
        };
        let census = self.choice.each(job, work, |chosen, (more_costs, review)| {
            let header = chosen.record.header();
            missing_seats.retain(|seat| !header.seats.contains(seat));
            for player in &header.players {
                names.add(player);
                missing_players.retain(|typed| !is_called(player, typed));
            }
            costs.merge(more_costs, self.worst);
            if let Some(csv) = &mut csv {
                csv.write(&self.rows(&chosen, &review))?;
            }
            lone = (costs.records() == 1).then_some((chosen, review));
            Ok(())
        })?;
        if costs.records() > 0 {
            let others = names.listed().unwrap_or_else(|| "no names at all".to_owned());
            job.warn_of_each(
                missing_players
                    .iter()
                    .map(|name| format!("no record has the player `{name}`; they have {others}")),
            );
            job.warn_of_each(missing_seats.iter().map(|seat| format!("no record has the seat {seat}")));
        }
        if !census.found_nothing()
            && let Some(csv) = census.sparing_earlier(csv, job)
        {
            csv.finish()?;
        }
        Ok(Reviewed { census, costs, lone })
    }

    fn costs_of(&self, chosen: &Chosen, review: &Review) -> Costs {
        let header = chosen.record.header();
        let story = std::cell::LazyCell::new(|| chosen.record.story());
        let replay = std::cell::LazyCell::new(|| (self.replay_command)(Path::new(&*chosen.location.file)));
        let listed = |is_listed: fn(&ReviewedMove) -> bool| -> Vec<Costly> {
            let size = |reviewed: &ReviewedMove| millionths(reviewed.cost().unwrap_or(0.0).abs());
            let mut moves: Vec<&ReviewedMove> =
                review.moves.iter().filter(|reviewed| is_listed(reviewed)).collect();
            moves.sort_by_key(|reviewed| -size(reviewed));
            let costly = |reviewed| Costly {
                millionths: size(reviewed),
                text: render::review::costly(&story, reviewed, &chosen.location, replay.as_deref()),
            };
            moves.into_iter().take(self.worst).map(costly).collect()
        };
        let costs = GameCosts {
            title: header.game.title.to_owned(),
            explanation: render::review::explanation(review.judge, header.game.worth),
            worst: listed(ReviewedMove::is_mistake),
            worst_claims: listed(ReviewedMove::is_wrong_claim),
            ..GameCosts::of(header, review)
        };
        Costs([(header.game.name.to_owned(), costs)].into())
    }

    /// The rows under [`COLUMNS`].
    fn rows(&self, chosen: &Chosen, review: &Review) -> Vec<u8> {
        let header = chosen.record.header();
        let meta: Vec<String> = self.meta.cells(header.meta.as_deref()).collect();
        let mut rows = Rows::default();
        for reviewed in &review.moves {
            let number = |number: Option<f64>| match (number, reviewed.judge) {
                (None, _) => String::new(),
                (Some(exact), JudgeName::Solver) => exact.to_string(),
                (Some(estimate), JudgeName::Search) => figure(estimate),
            };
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
                reviewed.judge.to_string(),
            ];
            rows.push(cells.iter().chain(&meta));
        }
        rows.into_bytes()
    }
}
