//! `kibitzer score`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::reading::FileArgs;
use super::select::SelectArgs;
use super::terminal;
use crate::analysis::Complaint;
use crate::error::{Result, fail};
use crate::files::{Content, Outputs};
use crate::games::contract_bridge::Method;
use crate::render::{html, session};
use crate::run::score::{Solving, read_session};
use crate::run::{Job, Status};
use crate::words::{counted, whole_number};

/// Of each kind. The page has them all.
const COMPLAINTS_SHOWN: usize = 20;

/// Score a duplicate session of contract bridge, and print its standings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer score tuesday.pbn
  kibitzer score tuesday.pbn --method butler --drop 1 --csv standings.csv
  kibitzer score match.lin --solve --html match.html")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// How results are compared [default: by the file's `Scoring`; teams for two rooms; else matchpoints]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Method::NAMES).try_map(|name| name.parse::<Method>()))]
    method: Option<Method>,
    /// Leave the K highest and the K lowest scores out of Butler's mean [default: by the file, or 0]
    #[arg(long, value_name = "K", value_parser = dropped)]
    drop: Option<usize>,
    /// Write a row for each pair or team; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a row for each result
    #[arg(long, value_name = "FILE")]
    per_board: Option<PathBuf>,
    /// Add each board's par, and the tricks that each pair lost as declarer and in defence
    #[arg(long)]
    solve: bool,
    /// Write a page with the standings, each board's hands and results, and a review of each that was played
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    select: SelectArgs,
}

fn dropped(text: &str) -> Result<usize> {
    whole_number(text, 0..=1_000_000)
}

pub(super) fn run(args: &Args, job: &Job) -> Result<Status> {
    if let (Some(_), Some(method)) = (args.drop, args.method.filter(|&method| method != Method::Butler)) {
        fail!("--drop is for the method butler, and not for {method}");
    }
    let selection = args.select.selection(&[])?;
    let mut inputs = args.select.beside(args.files.inputs()?);
    inputs.reading.wants_results = true;
    let wanted = [(Content::Csv, &args.csv), (Content::Csv, &args.per_board), (Content::Html, &args.html)];
    let outputs = Outputs::check(wanted, &inputs, terminal::warning)?;
    let (csv, per_board, page) =
        (outputs.create(&args.csv)?, outputs.create(&args.per_board)?, outputs.create(&args.html)?);
    let solving = Solving { solves: args.solve, has_page: page.is_some() };

    let (census, mut session) = read_session(&inputs, &selection, solving.solves || solving.has_page, job)?;
    let reviews = solving.run(&mut session.boards, job)?;
    let standings = session.score(args.method, args.drop);

    let status = complain(&session.complaints, outputs.leave_text()).max(census.status());
    if !session.boards.iter().flat_map(|board| &board.played).any(|played| played.points.is_some()) {
        if census.readable() > 0 {
            fail!("no board has two results that the method {} can compare", standings.scheme.method);
        }
        return Ok(status);
    }
    if standings.placings.is_empty() {
        terminal::warning("no result names its pairs, so there are no standings; --per-board has the points");
    }
    csv.map_or(Ok(()), |csv| csv.finish_with(&session::standings_csv(&standings, args.solve)))?;
    per_board.map_or(Ok(()), |csv| csv.finish_with(&session::results_csv(&session)))?;
    page.map_or(Ok(()), |page| {
        page.finish_with(html::session(&session, &standings, args.solve, &reviews).as_bytes())
    })?;
    if outputs.leave_text() {
        terminal::print(&session::text(&session, &standings, args.solve))?;
    }
    Ok(status)
}

/// The text has its own list of the slips.
fn complain(complaints: &[Complaint], has_text: bool) -> Status {
    let mut counts = [0; 4];
    for complaint in complaints.iter().filter(|complaint| !has_text || complaint.slip().is_none()) {
        let kind = match complaint {
            Complaint::Unreadable(_) => 0,
            Complaint::Repeat(_) => 1,
            Complaint::Remark(_) => 2,
            Complaint::Slip(_) => 3,
        };
        counts[kind] += 1;
        match complaint {
            _ if counts[kind] > COMPLAINTS_SHOWN => {}
            Complaint::Unreadable(text) => terminal::error(text),
            _ => terminal::warning(complaint.text()),
        }
    }
    let unshown: usize = counts.iter().map(|count| count.saturating_sub(COMPLAINTS_SHOWN)).sum();
    if unshown > 0 {
        terminal::warning(format!(
            "{}; the page of --html has them all",
            counted(unshown as u64, "more message")
        ));
    }
    match counts {
        [0, 0, ..] => Status::Fine,
        [0, ..] => Status::Finding,
        _ => Status::Trouble,
    }
}
