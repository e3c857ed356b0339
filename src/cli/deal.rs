//! `kibitzer deal`

use std::path::{Path, PathBuf};

use super::select::{read_condition, selection, with_files_of};
use super::setup::{GameArgs, count};
use super::terminal;
use crate::analysis::share_of_search;
use crate::conditions::Condition;
use crate::engine::{DealRequest, Dealer};
use crate::error::{Error, Result, fail};
use crate::files::{Content, Inputs, Outputs};
use crate::render::html::Masthead;
use crate::rulebook::About;
use crate::run::deal::{Dealing, Dealt};
use crate::run::solve::{Printer, bridge_deal};
use crate::run::{Job, Status, new_seed};
use crate::words::{counted, grouped};

/// The deals on which the conditions are compared, when there are too few that meet them all.
const SAMPLE: u64 = 200_000;
const TRIES_OF_A_SEARCH: u64 = 1_000_000_000;
const TRIES_OF_A_COUNT: u64 = 10_000_000;

/// Deal from a seed until enough deals meet some conditions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer deal contract-bridge -n 16 --where spades_S=6 --where hcp_S=5..10 -o weak-twos.pbn
  kibitzer deal doudizhu --count --where 'bombs_P1>0'
  kibitzer deal contract-bridge -n 18 --solve -o boards.html
  kibitzer deal doudizhu -n 1000 --hand P1=BR --where 'bombs_P2>0 or bombs_P3>0' -o deals.jsonl
  kibitzer deal contract-bridge -n 200 --hand W=QJ84.K7532.86.J4 -o - | kibitzer solve - --contract 3NT-S --leads")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many deals to keep
    #[arg(short = 'n', value_name = "N", default_value = "1", value_parser = count)]
    wanted: u64,
    /// Keep only the deals that meet it, such as hcp_S=15..17 or 'spades_N+spades_S>=8'; @FILE has one on each line
    #[arg(long = "where", value_name = "CONDITION", value_parser = read_condition)]
    conditions: Vec<Condition>,
    /// Fix all or a part of a hand; in bridge `-` is a void, as in S=AKQ.-.KJ4.4
    #[arg(long = "hand", value_name = "SEAT=CARDS")]
    hands: Vec<String>,
    /// Write the deals: as PBN to NAME.pbn, as LIN to NAME.lin, as hand records for printing to NAME.html, and else as JSON Lines; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add the double-dummy results and par to the diagrams, PBN and hand records of contract-bridge
    #[arg(long)]
    solve: bool,
    /// Keep no deal, and only say how often the conditions are met
    #[arg(long = "count", requires = "conditions", conflicts_with_all = ["wanted", "output", "solve"])]
    only_counts: bool,
    /// Try at most so many deals [default: 1e9; with --count, 1e7]
    #[arg(long, value_name = "N", value_parser = count)]
    tries: Option<u64>,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let setup = args.game.setup()?;
    let game = setup.header().game;
    let seed = args.game.seed.unwrap_or_else(new_seed);
    let formula = selection(Some(game), &args.conditions, &[])?.into_formula();
    let dealer = setup.dealer(DealRequest { seed, formula, hands: &args.hands })?;
    let promised = args.output.as_deref().and_then(Content::of_name);
    let content = promised.filter(|&content| content != Content::Csv).unwrap_or(Content::Json);
    if bridge_deal(&*dealer.record(0)).is_none()
        && (args.solve || matches!(content, Content::Pbn | Content::Lin))
    {
        fail!("--solve, PBN and LIN are for contract-bridge, and this is {}", game.name);
    }
    if args.solve && args.output.is_some() && matches!(content, Content::Json | Content::Lin) {
        fail!(
            "JSON Lines and LIN have no place for the results of --solve; write NAME.pbn or NAME.html, or use `kibitzer solve --csv`"
        );
    }
    let inputs = with_files_of(&args.conditions, Inputs::default());
    let outputs = Outputs::check([(content, &args.output)], &inputs, terminal::warning)?;
    let output = outputs.create(&args.output)?;
    if args.game.seed.is_none() {
        terminal::remark(format!("Seed {seed}"));
    }
    let tries = args.tries.unwrap_or(if args.only_counts { TRIES_OF_A_COUNT } else { TRIES_OF_A_SEARCH });
    let indexes = args.game.start..=args.game.start.saturating_add(tries - 1);
    let dealing = Dealing {
        dealer: &dealer,
        indexes,
        wanted: args.wanted,
        content,
        solves: args.solve,
        masthead: masthead(args, game, seed),
    };
    if args.only_counts {
        terminal::print(&format!("{}\n", conclusion(args, &dealing.count(job)?)))?;
        return Ok(Status::Fine);
    }
    let mut print = terminal::print;

    let dealt = dealing.run(output, outputs.leave_text().then_some(&mut print as Printer), job)?;

    let conclusion = conclusion(args, &dealt);
    if outputs.leave_text() {
        terminal::print(&format!("{conclusion}\n"))?;
    } else if !args.conditions.is_empty() {
        terminal::remark(conclusion);
    }
    if dealt.kept < args.wanted {
        return Err(shortfall(args, &dealt, &dealer));
    }
    Ok(Status::Fine)
}

/// The title is the name of the file, which its maker chose.
fn masthead(args: &Args, game: &About, seed: u64) -> Masthead {
    let name = args.output.as_deref().and_then(Path::file_prefix).unwrap_or_default();
    let start = if args.game.start > 0 { format!(", from deal {}", args.game.start) } else { String::new() };
    Masthead {
        title: name.to_string_lossy().replace(['-', '_'], " "),
        origin: format!("{}, seed {seed}{start}", game.title),
    }
}

/// Three figures, however small the share is.
fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-share.log10()).floor() as usize + 1 } else { 0 };
    format!("{:.decimals$}%", 100.0 * share)
}

fn conclusion(args: &Args, &Dealt { tried, kept }: &Dealt) -> String {
    if args.conditions.is_empty() {
        return format!("Dealt {}.", counted(kept, "deal"));
    }
    let counts = format!("{} of {} met the conditions", grouped(kept), counted(tried, "deal"));
    let wanted = if args.only_counts { u64::MAX } else { args.wanted };
    let Some(share) = share_of_search(kept, tried, wanted) else { return format!("{counts}.") };
    let (low, high) = share.interval.unwrap_or_default();
    let [share, low, high] = [share.mean, low, high].map(percent);
    format!("{counts}. Of all deals, about {share} do (95% interval {low} to {high}).")
}

fn shortfall(args: &Args, dealt: &Dealt, dealer: &Dealer) -> Error {
    let sample = dealt.tried.min(SAMPLE);
    let found = match dealt.kept {
        0 => "no deal".to_owned(),
        kept => format!("only {} of {}", grouped(kept), counted(args.wanted, "deal")),
    };
    let mut message = format!("found {found} among {} tried (--tries)", grouped(dealt.tried));
    if let Some((condition, meeting)) = dealer.hardest(args.game.start..=args.game.start + (sample - 1)) {
        message += &format!(
            "; {condition} fails most, and holds in {} of the first {}",
            grouped(meeting as u64),
            grouped(sample)
        );
    }
    Error::new(message)
}
