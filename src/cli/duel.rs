//! `kibitzer match`

use std::path::PathBuf;

use super::Status;
use super::meta::{KeySearch, MetaArgs};
use super::rounds::{Forfeits, RoundArgs, forfeit_message, log_game, refuse_humans};
use super::setup::{GameArgs, count};
use super::terminal::{self, Progress};
use crate::analysis::{DealCounter, DealInGroup, DealScore, GameScore, GroupId, Score, Sprt};
use crate::engine::{AnyHost, Decision, Flow, Round, Stages, in_order};
use crate::error::Result;
use crate::files::{Content, Output, Outputs};
use crate::players::Spec;
use crate::render::csv::{Rows, figure};
use crate::render::summary::rules_name;
use crate::render::{self};
use crate::words::{grouped, joined};

const DEALS: u64 = 1000;
const PER_DEAL: &str = "deal,seed,index,points,win_rate,forfeits,first_record,last_record,record_a,record_b,event,seat,move_a,move_b";

/// Play every deal from both sides, and say which of two players is better
#[derive(clap::Args)]
#[command(after_help = "\
A player is random, greedy, search, search:EFFORT or exec:COMMAND.

Examples:
  kibitzer match doudizhu greedy random
  kibitzer match beast 'exec:python3 bot.py' greedy --log games.jsonl --per-deal deals.csv
  kibitzer match bridge 'exec:./new' 'exec:./old' -n 100000 --sprt 0.5,0.52")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The player whose results are shown
    #[arg(value_name = "PLAYER_A")]
    a: Spec,
    /// Its opponent
    #[arg(value_name = "PLAYER_B")]
    b: Spec,
    /// How many deals to play, or with --sprt the most [default: 1000, or all of --deals]
    #[arg(short = 'n', value_name = "DEALS", value_parser = count)]
    count: Option<u64>,
    /// Stop as soon as a sequential test can tell A's win rate P0 from P1, with errors of 5%
    #[arg(long, value_name = "P0,P1")]
    sprt: Option<Sprt>,
    /// Write every game as JSON Lines; `-` is standard output, and .gz or .zst compresses
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write the result as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each deal, with the first decision at which the players differed
    #[arg(long, value_name = "FILE")]
    per_deal: Option<PathBuf>,
    #[command(flatten)]
    meta: MetaArgs,
    #[command(flatten)]
    rounds: RoundArgs,
}

/// The games of one deal.
#[derive(Default)]
struct PlayedDeal {
    index: u64,
    /// The `meta` of the record that `--deals` gave.
    meta: Option<String>,
    /// A deal from `--deals`, by which to know it again.
    deal: Option<DealInGroup>,
    warnings: Vec<String>,
    names: [String; 2],
    games: Vec<GameScore>,
    log: Vec<u8>,
    /// Each with its game.
    forfeits: Vec<(u64, String)>,
    /// The earliest decision at which they differed: A's and then B's, each with its game.
    difference: Option<[(usize, Decision); 2]>,
}

fn play(args: &Args, host: &mut dyn AnyHost, round: &Round, group: GroupId) -> Result<PlayedDeal> {
    let (seatings, mut decisions) = (host.seatings(round)?, Vec::new());
    let source = round.source.as_deref();
    let mut played = PlayedDeal {
        index: round.index,
        meta: source.and_then(|source| source.header().meta.clone()),
        deal: source.and_then(|source| source.dealt()).map(|dealt| group.with(&dealt)),
        ..PlayedDeal::default()
    };
    for (place, &seating) in (0..).zip(&seatings) {
        let game = host.play(round, &seating.players())?;
        let header = game.record.header();
        for (&seat, name) in header.seats.iter().zip(&header.players) {
            played.names[usize::from(!seating.is_a(seat))].clone_from(name);
        }
        let outcome = game
            .record
            .close()
            .end()
            .ok_or(game.forfeit.as_ref().map_or(seating.scored, |forfeit| forfeit.0));
        played.games.push(GameScore::new(header.game, seating, outcome));
        played.forfeits.extend(forfeit_message(&game).map(|message| (place, message)));
        decisions.extend(args.per_deal.is_some().then(|| game.record.decisions()));
        if args.log.is_some() {
            played.warnings.extend(log_game(&*game.record, &mut played.log)?);
        }
    }
    let half = decisions.len() / 2;
    let first_difference = |game: usize| {
        let (ours, mirrored) =
            decisions[game].iter().zip(&decisions[game + half]).find(|(ours, mirrored)| ours != mirrored)?;
        let mut pair = [(game, ours.clone()), (game + half, mirrored.clone())];
        pair.rotate_left(usize::from(!seatings[game].is_a(ours.chooser)));
        Some(pair)
    };
    played.difference = (0..half).filter_map(first_difference).min_by_key(|pair| pair[0].1.event);
    Ok(played)
}

/// The row of `--per-deal` for the latest deal of `score`.
fn row(played: &PlayedDeal, deal: DealScore, score: &Score, seed: u64, meta: &MetaArgs) -> Vec<u8> {
    let first = score.games - played.games.len() as u64;
    let fraction = |parts: i64| figure(parts as f64 / deal.parts as f64);
    let mut cells = [score.overall.deals() - 1, seed, played.index].map(|number| number.to_string()).to_vec();
    cells.extend([deal.points.map(fraction).unwrap_or_default(), fraction(deal.share as i64)]);
    cells.extend([played.forfeits.len() as u64, first, score.games - 1].map(|number| number.to_string()));
    if let Some([(game_a, by_a), (game_b, by_b)]) = &played.difference {
        cells.extend(
            [first + *game_a as u64, first + *game_b as u64, by_a.event as u64]
                .map(|number| number.to_string()),
        );
        cells.extend([by_a.chooser.to_string(), by_a.choice.clone(), by_b.choice.clone()]);
    }
    cells.resize(PER_DEAL.split(',').count(), String::new());
    Rows::line(cells.into_iter().chain(meta.cells(played.meta.as_deref())))
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    let (setup, seed, game) = (args.game.setup()?, args.game.seed(), args.game.game.about());
    let count = args.count.or(args.rounds.deals.is_none().then_some(DEALS));
    let mut rounds = args.rounds.rounds(&*setup, args.game.indexes(count)?);
    let lineup = args.rounds.lineup(vec![args.a.clone(), args.b.clone()], seed);
    refuse_humans(&lineup.players)?;
    let wanted = [(Content::Json, &args.log), (Content::Csv, &args.csv), (Content::Csv, &args.per_deal)];
    let outputs = Outputs::check(wanted, &args.rounds.inputs(), terminal::warning)?;
    let (mut log, csv, mut per_deal) =
        (outputs.create(&args.log)?, outputs.create(&args.csv)?, outputs.create(&args.per_deal)?);
    let columns = args.meta.after(PER_DEAL.split(',').map(str::to_owned).collect());
    per_deal.as_mut().map(|table| table.write(&Rows::line(columns))).transpose()?;
    if args.game.seed.is_none() {
        terminal::remark(format!("Seed {seed}"));
    }

    let size = args.a.games_per_batch().min(args.b.games_per_batch()).div_ceil(4) as usize;
    let (mut score, mut forfeits, mut names) = (Score::default(), Forfeits::default(), Default::default());
    let (mut progress, mut decided_at) = (Progress::of_games(count), None);
    let mut deals = DealCounter::default();
    let mut keys = KeySearch::new(&args.meta.keys);
    let group = rounds.group();
    let stages = Stages {
        start: || setup.host(lineup.clone()),
        take: |_: &mut _| {
            Some(rounds.by_ref().take(size).collect::<Vec<_>>()).filter(|rounds| !rounds.is_empty())
        },
        work: |host: &mut Box<dyn AnyHost>, rounds: Vec<Round>| {
            rounds.iter().map(|round| play(args, &mut **host, round, group)).collect()
        },
        deliver: |batch: Result<Vec<PlayedDeal>>| {
            for played in batch? {
                let (first_record, deal) = (score.games, score.add(game, &played.games));
                if let Some(deal) = played.deal {
                    deals.add(deal);
                }
                keys.look_in(played.meta.as_deref());
                played.warnings.iter().for_each(terminal::warning);
                forfeits.report(
                    played
                        .forfeits
                        .iter()
                        .map(|(place, message)| format!("record {}, {message}", first_record + place)),
                );
                log.as_mut().map(|log| log.write(&played.log)).transpose()?;
                per_deal
                    .as_mut()
                    .map(|table| table.write(&row(&played, deal, &score, seed, &args.meta)))
                    .transpose()?;
                names = played.names;
                if args.sprt.is_some_and(|sprt| sprt.accepted(&score.overall.by_share).is_some()) {
                    decided_at = Some(played.index);
                    return Ok(Flow::Stop);
                }
            }
            progress.reach(score.overall.deals());
            Ok(Flow::Continue)
        },
    };
    in_order(jobs, stages)?;
    drop(progress);
    decided_at.into_iter().for_each(|index| rounds.stop_at(index));

    let status = rounds.finish()?.max(forfeits.finish());
    keys.warn_of_missing();
    if let Some(distinct) = deals.recurrence().distinct_deals(group, score.overall.deals()) {
        let played = grouped(score.overall.deals());
        terminal::warning(format!(
            "--deals repeats itself: {distinct} among {played} played, so the intervals are too narrow"
        ));
    }
    [log, per_deal].into_iter().flatten().try_for_each(Output::finish)?;
    csv.map(|csv| csv.finish_with(&render::duel::csv(game, &names, &score))).transpose()?;
    if outputs.leave_text() {
        let rules = Some(setup.header().rules_label)
            .filter(|label| !label.is_empty())
            .map(|label| rules_name(game, &label));
        let title =
            joined([game.title.to_owned()].into_iter().chain(rules).chain([format!("seed {seed}")]), ", ");
        terminal::print(&render::duel::text(game, &title, &names, &score, args.sprt))?;
    }
    Ok(status)
}
