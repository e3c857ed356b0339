//! `kibitzer report`

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::audit::{AlphaArgs, sighting};
use super::reading::{FileArgs, survey};
use super::select::SelectArgs;
use super::{Status, stats, terminal};
use crate::analysis::{Audit, AuditedDeal, By, DealCounter, DealInGroup, Summary};
use crate::engine::AnyRecord;
use crate::error::Result;
use crate::files::{Content, Outputs};
use crate::formats::Entry;
use crate::record::{Location, Verdict};
use crate::render::html::{self, Notable, Problem, Report};
use crate::words::{counted, printable};

const PROBLEMS_SHOWN: usize = 20;

/// Write one page about a whole log: verdicts, charts, the audit, and notable games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kibitzer report games.jsonl -o report.html
  kibitzer report archive/ --game contract-bridge --where 'level>5' -o slams.html")]
pub(super) struct Args {
    #[command(flatten)]
    files: FileArgs,
    /// The page to write; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    alpha: AlphaArgs,
}

/// Why a game is worth a look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Title {
    FirstIllegal,
    Longest(&'static str),
    HighestScore(&'static str),
}

type Holder = (Location, Box<dyn AnyRecord>);

/// What some stretch of the input came to.
#[derive(Default)]
struct Part {
    summary: Summary,
    deals: Vec<DealInGroup>,
    sightings: Vec<AuditedDeal>,
    problems: Vec<Problem>,
    /// The holder of each title, with its figure. Of equals, the first keeps it.
    holders: BTreeMap<Title, (i64, Holder)>,
}

impl Part {
    fn merge(&mut self, later: Self) {
        self.summary.merge(later.summary);
        self.problems.extend(later.problems);
        self.problems.truncate(PROBLEMS_SHOWN);
        later.holders.into_iter().for_each(|(title, (figure, holder))| self.claim(title, figure, || holder));
    }

    fn claim(&mut self, title: Title, figure: i64, holder: impl FnOnce() -> Holder) {
        if self.holders.get(&title).is_none_or(|held| figure > held.0) {
            self.holders.insert(title, (figure, holder()));
        }
    }
}

fn problem(entry: &Entry) -> Option<Problem> {
    let (fault, message) = match &entry.judged {
        Ok(record) => {
            record.close().fault().map(|fault| (Some((fault.rule, fault.event)), fault.message.clone()))?
        }
        Err(unreadable) => (None, unreadable.error.to_string()),
    };
    Some(Problem { place: entry.location.to_string(), record: entry.location.record, fault, message })
}

fn digest(args: &Args, entries: Vec<Entry>) -> Part {
    let problems = entries.iter().filter_map(problem).take(PROBLEMS_SHOWN).collect();
    let is_filtered = args.select.describe().is_some();
    let is_chosen = |entry: &&Entry| match &entry.judged {
        Ok(record) => args.select.fits(&entry.location, &**record),
        Err(_) => !is_filtered,
    };
    let chosen: Vec<&Entry> = entries.iter().filter(is_chosen).collect();
    let sound: Vec<&dyn AnyRecord> = chosen.iter().filter_map(|entry| entry.sound()).collect();
    let mut part = Part {
        summary: stats::tally(&sound, By::Nothing),
        deals: stats::deals(&sound, By::Nothing),
        sightings: chosen.iter().filter_map(|entry| sighting(entry)).collect(),
        problems,
        ..Part::default()
    };
    for (place, record) in
        chosen.iter().filter_map(|entry| Some((&entry.location, entry.judged.as_deref().ok()?)))
    {
        let game = record.header().game.title;
        if let Some(end) = record.close().end() {
            part.claim(Title::Longest(game), record.turns().into(), || (place.clone(), record.copy()));
            part.claim(Title::HighestScore(game), end.scores.into_iter().max().unwrap_or(0), || {
                (place.clone(), record.copy())
            });
        } else if record.close().fault().is_some() {
            part.claim(Title::FirstIllegal, 0, || (place.clone(), record.copy()));
        }
    }
    part
}

fn notable((title, (figure, (place, record))): (Title, (i64, Holder))) -> Notable {
    let why = match title {
        Title::FirstIllegal => "The first illegal record".to_owned(),
        Title::Longest(game) => format!("{game}: the longest game, {}", counted(figure as u64, "turn")),
        Title::HighestScore(game) => format!("{game}: the highest score, {figure}"),
    };
    Notable { why, place: place.to_string(), record: place.record, story: record.story() }
}

pub(super) fn run(args: &Args, jobs: usize) -> Result<Status> {
    args.select.check(&[])?;
    let inputs = args.files.inputs();
    let outputs = Outputs::check([(Content::Html, &Some(args.output.clone()))], &inputs, terminal::warning)?;
    let page = outputs.open(&args.output)?;
    let mut whole = Part::default();
    let mut audit = Audit::new();
    let mut deals = DealCounter::default();
    let census = survey(
        &inputs,
        jobs,
        &args.select.meta_keys(),
        |entries| digest(args, entries),
        |part| {
            part.sightings.iter().for_each(|sighting| audit.add(sighting));
            part.deals.iter().for_each(|&deal| deals.add(deal));
            whole.merge(part);
            whole.summary.refuse_too_many_groups()
        },
    )?;
    if census.found_nothing() {
        return Ok(census.status());
    }
    let Some(page) = census.sparing_earlier(Some(page)) else { return Ok(census.status()) };
    let report = Report {
        files: inputs.files.iter().map(|file| file.0.display().to_string()).collect(),
        failed_files: census.failed_files,
        filter: args.select.describe(),
        verdicts: Verdict::ALL.iter().map(|&verdict| (verdict, census.count(verdict))).collect(),
        problems: whole.problems,
        summary: whole.summary,
        recurrence: deals.recurrence(),
        findings: audit.findings(args.alpha.value),
        notable: whole.holders.into_iter().map(notable).collect(),
    };
    page.finish_with(html::report(&report).as_bytes())?;
    if outputs.leave_text() {
        let (records, verdicts) = (counted(census.records(), "record"), census.describe(Verdict::ALL));
        let audited = match &report.filter {
            Some(filter) => format!(
                "Its figures and audit cover only those with {}. Choosing deals can make a fair dealer fail.",
                printable(filter)
            ),
            None => report.findings.conclusion().sentence,
        };
        terminal::print(&format!("Wrote a report on {records}: {verdicts}.\n{audited}\n"))?;
    }
    if let Some(warning) = report.recurrence.warning(&report.summary) {
        terminal::warning(warning);
    }
    census.report_parts_of_deals("the audit and the statistics of deals");
    census.report_left_out();
    Ok(census.status())
}
