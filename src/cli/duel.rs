//! `kibitzer match`

use std::path::{Path, PathBuf};

use super::meta::MetaArgs;
use super::rounds::RoundArgs;
use super::setup::{GameArgs, count};
use super::{interrupt, next_command, terminal};
use crate::analysis::Sprt;
use crate::engine::{Judge, Lineup};
use crate::error::Result;
use crate::files::{Content, Inputs, Outputs, Reading};
use crate::players::Spec;
use crate::record::Header;
use crate::render::summary::rules_name;
use crate::render::{self, BOLD, paint};
use crate::run::duel::{Duel, Files, Outcome};
use crate::run::league::{Standings, round_robin};
use crate::run::{Job, Status, new_seed, refuse_humans};

const DEALS: u64 = 1000;

/// Play every deal from both sides, and say which of two or more players is best
#[derive(clap::Args)]
#[command(after_help = "\
A player is one that `kibitzer rules` lists, such as greedy or search:500, or exec:COMMAND.

Examples:
  kibitzer match doudizhu greedy random
  kibitzer match bridge random greedy search:50 search:500 -n 200
  kibitzer match beast 'exec:python3 bot.py' greedy --log games.jsonl --per-deal deals.csv
  kibitzer match bridge 'exec:./new' 'exec:./old' -n 100000 --sprt 0.5,0.52")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The player whose results are shown
    #[arg(value_name = "PLAYER_A")]
    a: String,
    /// Its opponent
    #[arg(value_name = "PLAYER_B")]
    b: String,
    /// More players, for a round robin in which every pair plays the same deals
    #[arg(value_name = "PLAYER", conflicts_with = "sprt")]
    others: Vec<String>,
    /// How many deals to play, or with --sprt the most [default: 1000, or all of --deals]
    #[arg(short = 'n', value_name = "DEALS", value_parser = count)]
    count: Option<u64>,
    /// Stop as soon as a sequential test can tell P0 from P1, with errors of 5%. They are win rates of A,
    /// or its mean points in a game that points decide
    #[arg(long, value_name = "P0,P1", allow_hyphen_values = true)]
    sprt: Option<String>,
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

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let setup = args.game.setup()?;
    let decided_by = setup.header().game.scoring.decided_by;
    let sprt = args
        .sprt
        .as_ref()
        .map(|text| Sprt::parse(text, decided_by).map_err(|error| error.at("--sprt")))
        .transpose()?;
    let deals = args.rounds.inputs()?;
    let count = args.count.or(deals.is_none().then_some(DEALS));
    let indexes = args.game.indexes(count)?;
    let typed = [&[args.a.clone(), args.b.clone()][..], &args.others].concat();
    let players = Spec::parse_each(&typed, args.game.game.about())?;
    refuse_humans(&players)?;
    interrupt::watch_bots(&players);
    args.rounds.warn_of_idle_flags(&players);
    if args.per_deal.is_none() || deals.is_none() {
        args.meta.warn_as_idle("it adds a column to --per-deal, from the records of --deals");
    }

    let wanted = [(Content::Json, &args.log), (Content::Csv, &args.csv), (Content::Csv, &args.per_deal)];
    let outputs = Outputs::check(wanted, deals.as_ref().unwrap_or(&Inputs::default()), terminal::warning)?;
    let files = Files {
        log: outputs.create(&args.log)?,
        csv: outputs.create(&args.csv)?,
        per_deal: outputs.create(&args.per_deal)?,
    };

    let seed = args.game.seed.unwrap_or_else(new_seed);
    if args.game.seed.is_none() {
        terminal::remark(format!("Seed {seed}"));
    }
    let duel = Duel {
        setup: &*setup,
        lineup: Lineup { players, seed, move_time: args.rounds.move_time() },
        deals: deals.as_ref(),
        indexes,
        count,
        sprt,
        meta: args.meta.columns(),
    };
    let header = setup.header();
    let title = title(&header, seed);
    let (status, text) = if args.others.is_empty() {
        let Outcome { status, names, score, .. } = duel.run(files, job)?;
        (status, render::duel::text(header.game, &title, &names, &score, sprt))
    } else {
        let Standings { status, names, scores, ranking } = round_robin(&duel, files, job)?;
        let cross_table = render::duel::cross_table(header.game, &names, &scores);
        (status, format!("{}\n{cross_table}\n{}\n", paint(BOLD, title), render::rank::text(&ranking)))
    };

    if outputs.leave_text() {
        terminal::print(&text)?;
        if Judge::default().about(header.game).is_ok() {
            terminal::print(&how_to_review(args.log.as_deref()))?;
        }
    }
    Ok(status)
}

fn how_to_review(log: Option<&Path>) -> String {
    match log.and_then(|log| next_command::on_file("review", log, &Reading::default())) {
        Some(command) => format!("To see which moves cost the most: {command}\n"),
        None => format!(
            "To see which moves cost the most, add --log match.jsonl and then run: {} review match.jsonl\n",
            next_command::program()
        ),
    }
}

fn title(header: &Header, seed: u64) -> String {
    let game = header.game;
    if header.rules_label.is_empty() {
        format!("{}, seed {seed}", game.title)
    } else {
        format!("{}, {}, seed {seed}", game.title, rules_name(game, &header.rules_label))
    }
}
