//! `kibitzer solve`

use std::path::PathBuf;

use super::meta::MetaArgs;
use super::reading::{ReadingArgs, warn_of_parts_of_deals};
use super::review::NodeArgs;
use super::select::SelectArgs;
use super::setup::RuleArgs;
use super::terminal;
use crate::analysis::Selection;
use crate::cards::CardSet;
use crate::engine::registry;
use crate::error::{Result, fail};
use crate::files::{Content, Inputs, Output, Outputs};
use crate::formats::{SolvedPbn, typed_deal, typed_hands, typed_vulnerability};
use crate::games::contract_bridge::{ContractBridge, Declared, spell_hand};
use crate::record::{Location, Solution, Verdict};
use crate::render::{solution, trials};
use crate::rulebook::{Game, Limits, TypedEndgame};
use crate::run::ending::Ending;
use crate::run::solve::{Deals, Printer, SolvedDeals, solve_deals};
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
  kibitzer solve --deal 'N:AQ...2 K4...3 3.A..4 65.K..' --trumps NT --turn S
  kibitzer solve --game doudizhu --hand 3345A2 --hand 66TJK --turn P2
  kibitzer solve --game beast --board l.../..../.R../...E --turn red")]
#[command(group = clap::ArgGroup::new("source").args(["files", "deal", "hands", "board"]).required(true))]
pub(super) struct Args {
    /// Logs, move lists, PBN or LIN files, plain or compressed, or folders of them; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve only this record, counting from 0 as the tables do
    #[arg(long, value_name = "K", conflicts_with_all = ["deal", "hands", "board"])]
    record: Option<u64>,
    /// Value every legal move before this event, numbered as in `review --csv`
    #[arg(long, value_name = "EVENT", conflicts_with_all = ["deal", "hands", "board", "output", "turn", "trumps"])]
    at: Option<usize>,
    /// Sum up how this contract fares on all the deals, such as 3NT-S; repeat it to compare
    #[arg(long = "contract", value_name = "CONTRACT", conflicts_with_all = ["hands", "board", "at", "output", "turn", "trumps"])]
    contracts: Vec<Declared>,
    /// Compare the opening leads against the one --contract; the leader's hand must be the same in every deal
    #[arg(long, requires = "contracts", conflicts_with_all = ["hands", "board", "at", "output", "turn", "trumps"])]
    leads: bool,
    /// Write a row for each deal, move, contract or lead; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the boards as PBN, with their results and par
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["hands", "board", "turn", "trumps"])]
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
    #[arg(long, value_name = "SEAT", conflicts_with_all = ["files", "hands", "board", "turn", "trumps"])]
    dealer: Option<String>,
    /// None, NS, EW or All; it also overrides the deals of a file [default: None]
    #[arg(long, value_name = "SIDE", conflicts_with_all = ["hands", "board", "at", "turn", "trumps"])]
    vulnerable: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A typed position")]
struct EndgameArgs {
    /// In doudizhu, the next seat's cards; the first hand is the landlord's
    #[arg(long = "hand", value_name = "CARDS", requires = "game")]
    hands: Vec<String>,
    /// In beast, the ranks from 4 down; ELTPWDCR are the pieces from elephant to rat, with red in capitals
    #[arg(long, value_name = "RANKS", requires = "game")]
    board: Option<String>,
    /// Who plays: a seat, or in beast a colour [default: P1, red, or as a file of an ending says]
    #[arg(long, value_name = "SEAT")]
    turn: Option<String>,
    /// For --deal or a file of one deal: C, D, H, S or NT. Each card then gets a value.
    #[arg(long, value_name = "STRAIN")]
    trumps: Option<String>,
    /// The play to beat, made by the seat before
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["files", "deal"])]
    beat: Option<String>,
    /// That play was made two seats before, and the last seat passed
    #[arg(long, requires = "beat")]
    passed: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    let meta = args.meta.columns();
    let selection = args.select.selection(meta.keys)?;
    let mut inputs = args.select.beside(args.reading.inputs(&args.files)?);
    let outputs = Outputs::check(
        [(Content::Csv, &args.csv), (Content::Pbn, &args.output)],
        &inputs,
        terminal::warning,
    )?;
    let csv = outputs.create(&args.csv)?;
    let limits = Limits { nodes: args.nodes.value, effort: None };
    let EndgameArgs { hands, board, turn, trumps, beat, passed, rules } = &args.endgame;
    warn_of_idle_flags(args, &selection);

    let (turn, trumps) = (turn.as_deref(), trumps.as_deref());
    if let Some(game) = selection.game.filter(|_| !hands.is_empty() || board.is_some()) {
        let setup = registry::find(game.name)?.setup(rules.preset.as_deref(), &rules.switches)?;
        let typed = TypedEndgame {
            hands,
            board: board.as_deref(),
            turn,
            trumps,
            beat: beat.as_deref(),
            has_passed: *passed,
        };
        show(args, &setup.solve_endgame(&typed, limits)?, csv, &outputs)?;
        return Ok(Status::Fine);
    }
    if rules.preset.is_some() || !rules.switches.is_empty() {
        fail!("--rules and --rule are for a typed endgame; a record has its own rules");
    }
    let usual = if args.at.is_some() { Which::First } else { Which::All };
    let which = args.record.map_or(usual, Which::At);
    if let Some(ending) = ending(args, &inputs, &selection, which)? {
        let (turn, trumps) = (turn.or(ending.turn.as_deref()), trumps.or(ending.trumps.as_deref()));
        let typed = TypedEndgame { hands: &ending.hands, turn, trumps, ..TypedEndgame::default() };
        let setup = registry::find(ContractBridge::NAME)?.setup(None, &[])?;
        show(args, &setup.solve_endgame(&typed, limits)?, csv, &outputs)?;
        return Ok(Status::Fine);
    }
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
    let deals = match &args.typed_deal {
        DealArgs { deal: Some(hands), dealer, vulnerable } => {
            let record = typed_deal(hands, dealer.as_deref(), vulnerable.as_deref())?;
            Deals::Typed(Chosen { location: Location::default(), record, dropped: Vec::new() })
        }
        DealArgs { vulnerable: Some(_), .. } if args.output.is_some() => {
            fail!(
                "-o copies the boards as they are, so --vulnerable would give them a par that is not theirs"
            )
        }
        DealArgs { vulnerable, .. } => {
            Deals::Read(choice, vulnerable.as_deref().map(typed_vulnerability).transpose()?)
        }
    };
    if !args.contracts.is_empty() {
        return sum_up(args, &deals, csv, &outputs, job);
    }

    let mut print = terminal::print;
    let print = outputs.leave_text().then_some(&mut print as Printer);
    let is_selection = args.record.is_some() || args.select.has_conditions();
    let pbn = outputs.create(&args.output)?.map(|output| SolvedPbn::new(output, &inputs, is_selection));
    solve_deals(&deals, SolvedDeals::new(csv, pbn, print, meta)?, job).map(|census| conclude(&census))
}

/// The position of bridge whose cards are to be valued, if that is what the flags or the file call for.
fn ending(args: &Args, inputs: &Inputs, selection: &Selection, which: Which) -> Result<Option<Ending>> {
    let is_asked_for = args.endgame.turn.is_some() || args.endgame.trumps.is_some();
    if let Some(deal) = &args.typed_deal.deal {
        let ending =
            |hands: [CardSet; 4]| Ending { hands: hands.map(spell_hand).into(), ..Ending::default() };
        return is_asked_for.then(|| typed_hands(deal).map(ending)).transpose();
    }
    // Looking into a pipe would use it up.
    let is_one_file = matches!(&inputs.files[..], [(path, None)] if path.is_file());
    let wants_tables = args.at.is_some()
        || args.output.is_some()
        || !args.contracts.is_empty()
        || args.select.has_conditions();
    if !is_asked_for && (wants_tables || !is_one_file) {
        return Ok(None);
    }
    let inputs = &inputs.again(|reading| reading.wants_results = true);
    let found = Ending::find(&Choice { inputs, selection, which, meta_keys: &[] }, is_asked_for);
    if is_asked_for && found.is_none() {
        fail!(
            "--turn and --trumps need one sound deal of contract-bridge with four hands; --record picks it among several"
        );
    }
    Ok(found)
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

fn sum_up(args: &Args, deals: &Deals, csv: Option<Output>, outputs: &Outputs, job: &Job) -> Result<Status> {
    if args.leads && args.contracts.len() > 1 {
        fail!("--leads takes one --contract");
    }
    let (census, found) = try_contracts(deals, &args.contracts, args.leads, job)?;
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
