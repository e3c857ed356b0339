//! A match: every deal is played from both sides.

use std::ops::{Range, RangeInclusive};

use super::games::{Forfeits, forfeit_message, log_game};
use super::job::{Job, Status, Unit};
use super::meta::{KeySearch, MetaColumns};
use super::rounds::{Rounds, next_batch};
use crate::analysis::{DealScore, GameResult, GameScore, Results, Score, Sprt, fingerprint_of_deal};
use crate::engine::{AnyHost, AnySetup, Decision, FinishedGame, Flow, Lineup, Round, Stages, in_order};
use crate::error::Result;
use crate::files::{Inputs, Output};
use crate::players::{Names, Spec};
use crate::render;
use crate::render::csv::{Rows, figure};
use crate::rulebook::{About, Seating};
use crate::words::{counted, grouped};

const PER_DEAL: &str = "deal,seed,index,points,win_rate,forfeits,first_record,last_record,record_a,record_b,event,seat,move_a,move_b";

/// What to play.
pub(crate) struct Duel<'a> {
    pub setup: &'a dyn AnySetup,
    /// Player A and then player B.
    pub lineup: Lineup,
    /// The records whose deals are played in place of the seed's.
    pub deals: Option<&'a Inputs>,
    pub indexes: RangeInclusive<u64>,
    /// How many deals progress counts up to, if that is known.
    pub count: Option<u64>,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    pub meta: MetaColumns<'a>,
}

/// What a match is told about the round robin that it is a part of.
pub(super) struct Fixture<'a> {
    /// The records that the log has before this match.
    pub first_record: u64,
    /// What A and B are called.
    pub names: Names,
    pub results: &'a mut Results,
}

/// The files of a match.
pub(crate) struct Files {
    pub log: Option<Output>,
    pub csv: Option<Output>,
    pub per_deal: Option<Output>,
}

impl Files {
    /// A round robin's rows for each deal also name the two players.
    pub(super) fn start(&mut self, meta: MetaColumns, is_round_robin: bool) -> Result<()> {
        let players = ["a", "b"].into_iter().filter(|_| is_round_robin);
        let columns = PER_DEAL.split(',').chain(players).map(str::to_owned).collect();
        self.per_deal.as_mut().map_or(Ok(()), |table| table.write(&Rows::line(meta.after(columns))))
    }

    /// `rows` are those of `--csv`, one for each match.
    pub(super) fn finish(self, rows: Vec<Vec<u8>>) -> Result<()> {
        for file in [self.log, self.per_deal].into_iter().flatten() {
            file.finish()?;
        }
        self.csv
            .map_or(Ok(()), |csv| csv.finish_with_all([render::duel::csv_header()].into_iter().chain(rows)))
    }
}

/// What a match came to.
pub(crate) struct Outcome {
    pub status: Status,
    pub names: [String; 2],
    pub score: Score,
    /// The index of the deal after which the sequential test could tell.
    decided_at: Option<u64>,
}

/// One of the games that a match makes of a deal.
struct SeatedGame {
    seating: Seating,
    game: FinishedGame,
}

impl SeatedGame {
    fn score(&self) -> GameScore {
        GameScore::new(&*self.game.record, self.seating)
    }
}

/// Plays a deal in each of its seatings. The second half of the games mirrors the first.
fn play_both_sides(host: &mut dyn AnyHost, round: &Round) -> Result<Vec<SeatedGame>> {
    let mut games = Vec::new();
    for seating in host.seatings(round)? {
        games.push(SeatedGame { seating, game: host.play(round, &seating.players())? });
    }
    Ok(games)
}

/// A match on the calling thread and without files, for a host whose players cannot be copied.
pub(crate) fn score_seeded_deals(
    host: &mut dyn AnyHost,
    game: &'static About,
    indexes: Range<u64>,
) -> Result<Score> {
    let mut score = Score::default();
    for index in indexes {
        let games = play_both_sides(host, &Round { index, source: None })?;
        score.add(game, &Vec::from_iter(games.iter().map(SeatedGame::score)), None);
    }
    Ok(score)
}

/// A decision, and the place of its game among those of the deal.
struct Choice {
    game: usize,
    decision: Decision,
}

/// What the two players did in the same position.
struct Difference {
    by_a: Choice,
    by_b: Choice,
}

/// The earliest decision at which the players differed.
fn first_difference(games: &[SeatedGame]) -> Option<Difference> {
    let half = games.len() / 2;
    let difference_in = |game: usize| {
        let mirror = game + half;
        let decisions = games[game].game.record.play().decisions();
        let mirrored = games[mirror].game.record.play().decisions();
        let (one, other) = decisions.into_iter().zip(mirrored).find(|(one, other)| one != other)?;
        let is_by_a = games[game].seating.is_a(one.chooser);
        let one = Choice { game, decision: one };
        let other = Choice { game: mirror, decision: other };
        Some(if is_by_a {
            Difference { by_a: one, by_b: other }
        } else {
            Difference { by_a: other, by_b: one }
        })
    };
    (0..half).filter_map(difference_in).min_by_key(|difference| difference.by_a.decision.event)
}

/// The games of one deal.
#[derive(Default)]
struct PlayedDeal {
    index: u64,
    /// The `meta` of the record that `--deals` gave.
    meta: Option<String>,
    /// That of a deal from `--deals`, by which to know it again.
    fingerprint: Option<u64>,
    warnings: Vec<String>,
    names: [String; 2],
    games: Vec<GameScore>,
    results: Vec<GameResult>,
    log: Vec<u8>,
    /// Each with its game.
    forfeits: Vec<(u64, String)>,
    difference: Option<Difference>,
}

/// What the threads need in order to play a deal.
struct Work {
    is_logged: bool,
    finds_difference: bool,
    is_rated: bool,
}

impl Work {
    fn play(&self, host: &mut dyn AnyHost, round: &Round) -> Result<PlayedDeal> {
        let games = play_both_sides(host, round)?;
        let mut played = PlayedDeal { index: round.index, ..PlayedDeal::default() };
        if let Some(source) = &round.source {
            played.meta = source.header().meta.clone();
            played.fingerprint = fingerprint_of_deal(&**source);
        }
        for (place, seated) in (0..).zip(&games) {
            let header = seated.game.record.header();
            for (&seat, name) in header.seats.iter().zip(&header.players) {
                let player = if seated.seating.is_a(seat) { 0 } else { 1 };
                played.names[player].clone_from(name);
            }
            played.games.push(seated.score());
            if self.is_rated {
                played.results.extend(GameResult::of(&*seated.game.record));
            }
            if let Some(message) = forfeit_message(&seated.game) {
                played.forfeits.push((place, message));
            }
            if self.is_logged {
                played.warnings.extend(log_game(&*seated.game.record, &mut played.log)?);
            }
        }
        if self.finds_difference {
            played.difference = first_difference(&games);
        }
        Ok(played)
    }
}

/// Where the deals of a match go, in order.
struct Gathered<'a> {
    files: &'a mut Files,
    fixture: Option<Fixture<'a>>,
    score: Score,
    names: [String; 2],
    forfeits: Forfeits,
    keys: KeySearch,
    /// The index of the deal after which the sequential test could tell.
    decided_at: Option<u64>,
}

fn recurring_deals(score: &Score) -> Option<String> {
    let (played, distinct) = (score.overall.deals(), score.first_plays.deals());
    (distinct < played).then(|| {
        let (played, distinct) = (grouped(played), counted(distinct, "distinct deal"));
        format!(
            "deals recur: --deals has {distinct} among {played} played, so the intervals are widened by deal"
        )
    })
}

impl Duel<'_> {
    pub(crate) fn run(&self, mut files: Files, job: &Job) -> Result<Outcome> {
        files.start(self.meta, false)?;
        let mut rounds = self.rounds(job);
        let mut outcome = self.run_into(&mut rounds, &mut files, None, job)?;
        if let Some(index) = outcome.decided_at {
            rounds.stop_at(index);
        }
        outcome.status = outcome.status.max(rounds.finish(job)?);
        files.finish(vec![render::duel::csv_row(
            self.setup.header().game,
            &outcome.names,
            &outcome.score,
        )])?;
        Ok(outcome)
    }

    pub(super) fn rounds(&self, job: &Job) -> Rounds<'_> {
        Rounds::new(self.setup, self.deals, self.indexes.clone(), job)
    }

    pub(super) fn run_into<'a>(
        &self,
        rounds: &mut (dyn Iterator<Item = Round> + Send),
        files: &'a mut Files,
        fixture: Option<Fixture<'a>>,
        job: &Job,
    ) -> Result<Outcome> {
        // The matches of a round robin have the same deals, so only the first need tell of them.
        let is_first = fixture.as_ref().is_none_or(|fixture| fixture.first_record == 0);
        let mut gathered = Gathered {
            files,
            fixture,
            score: Score::default(),
            names: Default::default(),
            forfeits: Forfeits::default(),
            keys: KeySearch::new(self.meta.keys),
            decided_at: None,
        };
        self.play(rounds, &mut gathered, job)?;

        let Gathered { score, names, forfeits, keys, decided_at, .. } = gathered;
        if is_first {
            job.listener.missing(keys.missing(true));
            job.warn_of_each(recurring_deals(&score));
        }
        Ok(Outcome { status: forfeits.finish(job), names, score, decided_at })
    }

    fn play(
        &self,
        rounds: &mut (dyn Iterator<Item = Round> + Send),
        gathered: &mut Gathered,
        job: &Job,
    ) -> Result<()> {
        let game = self.setup.header().game;
        let work = Work {
            is_logged: gathered.files.log.is_some(),
            finds_difference: gathered.files.per_deal.is_some(),
            is_rated: gathered.fixture.is_some(),
        };
        let names = gathered.fixture.as_ref().map(|fixture| fixture.names.clone()).unwrap_or_default();
        let games_per_batch = self.lineup.players.iter().map(Spec::games_per_batch).min().unwrap_or(1);
        // A deal makes several games.
        let deals_per_batch = games_per_batch.div_ceil(4);
        let progress = job.start_progress(Unit::Games, self.count);
        let stages = Stages {
            start: || self.setup.host(self.lineup.clone(), names.clone()),
            take: |_: &mut _| next_batch(rounds, deals_per_batch),
            work: |host: &mut Box<dyn AnyHost>, rounds: Vec<Round>| {
                rounds.iter().map(|round| work.play(&mut **host, round)).collect()
            },
            deliver: |batch: Result<Vec<PlayedDeal>>| {
                for played in batch? {
                    self.gather(game, played, gathered, job)?;
                    if gathered.decided_at.is_some() {
                        return Ok(Flow::Stop);
                    }
                }
                progress.reach(gathered.score.overall.deals())
            },
        };
        in_order(job.threads, stages)
    }

    fn gather(
        &self,
        game: &'static About,
        played: PlayedDeal,
        gathered: &mut Gathered,
        job: &Job,
    ) -> Result<()> {
        let first_record =
            gathered.fixture.as_ref().map_or(0, |fixture| fixture.first_record) + gathered.score.games;
        let deal_score = gathered.score.add(game, &played.games, played.fingerprint);
        gathered.keys.look_in(played.meta.as_deref());
        job.warn_of_each(&played.warnings);
        for (place, message) in &played.forfeits {
            gathered.forfeits.report([format!("record {}, {message}", first_record + place)], job);
        }
        if let Some(log) = &mut gathered.files.log {
            log.write(&played.log)?;
        }
        if let Some(table) = &mut gathered.files.per_deal {
            let mut cells = self.row(&played, deal_score, gathered.score.overall.deals() - 1, first_record);
            cells.extend(played.names.iter().filter(|_| gathered.fixture.is_some()).cloned());
            cells.extend(self.meta.cells(played.meta.as_deref()));
            table.write(&Rows::line(cells))?;
        }
        if self.sprt.is_some_and(|sprt| sprt.accepted(&gathered.score.first_plays).is_some()) {
            gathered.decided_at = Some(played.index);
        }
        if let Some(fixture) = &mut gathered.fixture {
            played.results.into_iter().for_each(|result| fixture.results.add(result));
        }
        gathered.names = played.names;
        Ok(())
    }

    /// The cells under [`PER_DEAL`] for the deal with this number in the match.
    fn row(&self, played: &PlayedDeal, deal: DealScore, number: u64, first_record: u64) -> Vec<String> {
        let fraction = |parts: i64| figure(parts as f64 / deal.parts as f64);
        let mut cells = vec![
            number.to_string(),
            self.lineup.seed.to_string(),
            played.index.to_string(),
            fraction(deal.points),
            fraction(deal.share as i64),
            played.forfeits.len().to_string(),
            first_record.to_string(),
            (first_record + played.games.len() as u64 - 1).to_string(),
        ];
        if let Some(Difference { by_a, by_b }) = &played.difference {
            cells.extend([
                (first_record + by_a.game as u64).to_string(),
                (first_record + by_b.game as u64).to_string(),
                by_a.decision.event.to_string(),
                by_a.decision.chooser.to_string(),
                by_a.decision.choice.clone(),
                by_b.decision.choice.clone(),
            ]);
        }
        cells.resize(PER_DEAL.split(',').count(), String::new());
        cells
    }
}
