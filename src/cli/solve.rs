//! `kibitzer solve`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::reading::{ReadingArgs, warn_of_parts_of_deals};
use super::review::NodeArgs;
use super::select::SelectArgs;
use super::setup::RuleArgs;
use super::terminal;
use crate::analysis::Selection;
use crate::engine::registry;
use crate::error::{Result, fail};
use crate::files::{Content, Output, Outputs};
use crate::formats::{SolvedPbn, typed_deal};
use crate::games::contract_bridge::Declared;
use crate::record::{Location, Solution, Verdict};
use crate::render::{solution, trials};
use crate::rulebook::{Limits, TypedEndgame};
use crate::run::solve::{Printer, SolvedDeals, bridge_deal, solve_deals};
use crate::run::trials::try_contracts;
use crate::run::{Census, Choice, Chosen, Job, Status, Which};
use crate::words::counted;

/// Find best play with every card in sight: a deal's double-dummy table, or a position's moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer solve club.pbn -o solved.pbn
  kibitzer solve --deal 'N:K73.Q84.AJ52.T96 QJ84.K7532.86.J4 AT2.AJ6.KQ4.K853 -' --vulnerable NS
  kibitzer solve deals.jsonl --contract 1NT-S --contract 3NT-S
  kibitzer solve games.jsonl --record 17 --at 41
  kibitzer solve --game doudizhu --hand 3345A2 --hand 66TJK --turn P2")]
#[command(group = clap::ArgGroup::new("source").args(["files", "deal", "hands"]).required(true))]
pub(super) struct Args {
    /// Logs, move lists, PBN or LIN files, plain or compressed, or folders of them; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve only this record, counting from 0 as the tables do
    #[arg(long, value_name = "K", conflicts_with_all = ["deal", "hands"])]
    record: Option<u64>,
    /// Value every legal move before this event, numbered as in `review --csv`
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["deal", "hands", "output"])]
    at: Option<usize>,
    /// Sum up how this contract fares on all the deals, such as 3NT-S; repeat it to compare
    #[arg(long = "contract", value_name = "CONTRACT", conflicts_with_all = ["deal", "hands", "at", "output"])]
    contracts: Vec<Declared>,
    /// Compare the opening leads against the one --contract; the leader's hand must be the same in every deal
    #[arg(long, requires = "contracts", conflicts_with_all = ["deal", "hands", "at", "output"])]
    leads: bool,
    /// Write a row for each deal, move, contract or lead; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the boards as PBN, with their results and par
    #[arg(short, long, value_name = "FILE", conflicts_with = "hands")]
    output: Option<PathBuf>,
    #[command(flatten)]
    nodes: NodeArgs,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    meta: MetaArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    typed_deal: DealArgs,
    #[command(flatten)]
    endgame: EndgameArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A typed deal of contract bridge")]
struct DealArgs {
    /// The first seat, a colon, and the hands clockwise, as in PBN; the fourth may be `-`
    #[arg(long, value_name = "HANDS", conflicts_with = "conditions")]
    deal: Option<String>,
    /// N, E, S or W [default: N]
    #[arg(long, value_name = "SEAT", conflicts_with_all = ["files", "hands"])]
    dealer: Option<String>,
    /// None, NS, EW or All [default: None]
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["files", "hands"])]
    vulnerable: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A typed endgame, of the game that --game names")]
struct EndgameArgs {
    /// The next seat's cards; the first hand is the landlord's
    #[arg(long = "hand", value_name = "CARDS", requires = "game")]
    hands: Vec<String>,
    /// Who plays [default: P1]
    #[arg(long, value_name = "SEAT", conflicts_with_all = ["files", "deal"])]
    turn: Option<String>,
    /// The play to beat, made by the seat before
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["files", "deal"])]
    beat: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let meta = args.meta.columns();
    let selection = args.select.selection(meta.keys)?;
    let mut inputs = args.reading.inputs(&args.files)?;
    let outputs = Outputs::check(
        [(Content::Csv, &args.csv), (Content::Pbn, &args.output)],
        &inputs,
        terminal::warning,
    )?;
    let csv = outputs.create(&args.csv)?;
    let limits = Limits { nodes: args.nodes.value, effort: None };
    let EndgameArgs { hands, turn, beat, rules } = &args.endgame;
    warn_of_idle_flags(args, &selection);

    if let Some(game) = selection.game.filter(|_| !hands.is_empty()) {
        let setup = registry::find(game.name)?.setup(rules.preset.as_deref(), &rules.switches)?;
        let typed = TypedEndgame { hands, turn: turn.as_deref(), beat: beat.as_deref() };
        show(args, &setup.solve_endgame(&typed, limits)?, csv, &outputs)?;
        return Ok(Status::Fine);
    }
    if rules.preset.is_some() || !rules.switches.is_empty() {
        fail!("--rules and --rule are for a typed endgame; a record has its own rules");
    }
    let usual = if args.at.is_some() { Which::First } else { Which::All };
    let which = args.record.map_or(usual, Which::At);
    if args.output.is_some() {
        SolvedPbn::prepare(&mut inputs)?;
    }
    let choice = Choice { inputs: &inputs, selection: &selection, which, meta_keys: meta.keys };
    choice.refuse_place_in_several_files()?;
    if let Some(event) = args.at {
        let (chosen, census) = choice.find(job)?;
        let solution = chosen.record.play().solve(event, limits).map_err(|error| error.at(chosen.place()))?;
        show(args, &solution, csv, &outputs)?;
        return Ok(census.status());
    }

    args.nodes.warn_unless_limiting(&[]);
    if !args.contracts.is_empty() {
        return sum_up(args, &choice, csv, &outputs, job);
    }

    let mut print = terminal::print;
    let print = outputs.leave_text().then_some(&mut print as Printer);
    let is_selection = args.record.is_some() || args.select.has_conditions();
    let pbn = outputs.create(&args.output)?.map(|output| SolvedPbn::new(output, &inputs, is_selection));
    let mut solved = SolvedDeals::new(csv, pbn, print, meta)?;
    if let DealArgs { deal: Some(hands), dealer, vulnerable } = &args.typed_deal {
        let record = typed_deal(hands, dealer.as_deref(), vulnerable.as_deref())?;
        let chosen = Chosen { location: Location::default(), record, dropped: Vec::new() };
        if let Some(deal) = bridge_deal(&*chosen.record) {
            solved.add(&chosen, &deal.table(job.threads))?;
        }
        return solved.finish(job).map(|()| Status::Fine);
    }
    solve_deals(&choice, solved, job).map(|census| conclude(&census))
}

fn warn_of_idle_flags(args: &Args, selection: &Selection) {
    let is_typed = args.files.is_empty();
    if is_typed {
        args.reading.warn_as_idle("no file is read");
        args.meta.warn_as_idle("typed cards have no `meta`");
    } else if args.csv.is_none() || args.at.is_some() || !args.contracts.is_empty() {
        args.meta.warn_unless_in_conditions(
            selection,
            "it adds a column to --csv, where that has a row for each deal",
        );
    }
    if is_typed && args.select.has_conditions() {
        terminal::idle_flag("--where", "it chooses among the records of a file");
    }
    if args.typed_deal.deal.is_some() && selection.game.is_some() {
        terminal::idle_flag("--game", "--deal is always a deal of contract-bridge");
    }
}

fn sum_up(args: &Args, choice: &Choice, csv: Option<Output>, outputs: &Outputs, job: &Job) -> Result<Status> {
    if args.leads && args.contracts.len() > 1 {
        fail!("--leads takes one --contract");
    }
    let (census, found) = try_contracts(choice, &args.contracts, args.leads, job)?;
    if found.deals > 0 {
        csv.map_or(Ok(()), |csv| csv.finish_with(&trials::csv(&found)))?;
        if outputs.leave_text() {
            terminal::print(&trials::text(&found))?;
        }
    }
    Ok(conclude(&census))
}

fn conclude(census: &Census) -> Status {
    warn_of_parts_of_deals(census, "the results");
    if census.count(Verdict::Illegal) > 0 {
        let records = counted(census.count(Verdict::Illegal), "illegal record");
        terminal::warning(format!("the input has {records}; `kibitzer verify` says why"));
    }
    census.status()
}

fn show(args: &Args, found: &Solution, csv: Option<Output>, outputs: &Outputs) -> Result<()> {
    if let Some(csv) = csv {
        csv.finish_with(&solution::csv(found))?;
    }
    if outputs.leave_text() {
        terminal::print(&solution::text(found))?;
    }
    let unknown = found.values.iter().filter(|(_, value)| value.is_none()).count();
    if unknown > 0 {
        terminal::warning(format!(
            "the solver could not value {} within --nodes",
            counted(unknown as u64, "move")
        ));
    }
    args.nodes.warn_unless_limiting(&[found.judge]);
    Ok(())
}
