//! Gathering all that the page about a whole log shows.

use std::collections::BTreeMap;

use super::audit::audited_deal;
use super::job::Job;
use super::reading::Census;
use super::stats::summary_of;
use super::watching::Watching;
use crate::analysis::{
    Audit, AuditedDeal, By, Example, GameResult, PlayFindings, Results, Selection, Summary,
};
use crate::engine::AnyRecord;
use crate::error::{Result, excerpt};
use crate::files::Inputs;
use crate::formats::{Entries, Entry};
use crate::record::{Location, Verdict};
use crate::render::html::{Notable, Problem, Report};
use crate::words::counted;

const PROBLEMS_SHOWN: usize = 20;
/// More games would not fit the page.
const EXAMPLES_OPENED: usize = 30;
/// Ratings need every game at once, and a report's memory must stay bounded.
const MOST_GAMES_RANKED: usize = 250_000;

/// Why a game is worth a look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Title {
    FirstIllegal,
    Longest(&'static str),
    HighestScore(&'static str),
}

/// The game that has a title, and the figure that earned it.
struct Holder {
    figure: i64,
    place: Location,
    record: Box<dyn AnyRecord>,
}

/// What some part of the input came to.
#[derive(Default)]
struct Part {
    summary: Summary,
    audited_deals: Vec<AuditedDeal>,
    results: Vec<GameResult>,
    problems: Vec<Problem>,
    /// The holder of each title. Of equals, the first keeps it.
    holders: BTreeMap<Title, Holder>,
}

impl Part {
    fn merge(&mut self, later: Self) {
        self.summary.merge(later.summary);
        self.problems.extend(later.problems);
        self.problems.truncate(PROBLEMS_SHOWN);
        for (title, holder) in later.holders {
            if self.would_win(title, holder.figure) {
                self.holders.insert(title, holder);
            }
        }
    }

    fn would_win(&self, title: Title, figure: i64) -> bool {
        self.holders.get(&title).is_none_or(|holder| figure > holder.figure)
    }

    fn claim(&mut self, title: Title, figure: i64, place: &Location, record: &dyn AnyRecord) {
        if self.would_win(title, figure) {
            self.holders.insert(title, Holder { figure, place: place.clone(), record: record.copy() });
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

fn digest(selection: &Selection, entries: &[Entry]) -> Part {
    let problems = entries.iter().filter_map(problem).take(PROBLEMS_SHOWN).collect();
    let chosen: Vec<&Entry> = entries.iter().filter(|entry| selection.includes(entry)).collect();
    let sound: Vec<&dyn AnyRecord> = chosen.iter().filter_map(|entry| entry.sound()).collect();
    let mut part = Part {
        summary: summary_of(&sound, By::Nothing),
        audited_deals: chosen.iter().map(|entry| audited_deal(entry)).collect(),
        results: sound.iter().filter_map(|&record| GameResult::of(record)).collect(),
        problems,
        ..Part::default()
    };
    for entry in chosen {
        let Ok(record) = entry.judged.as_deref() else { continue };
        let game = record.header().game.title;
        if let Some(end) = record.close().end() {
            let highest_score = end.scores.into_iter().take(record.header().seats.len()).max().unwrap_or(0);
            part.claim(Title::Longest(game), record.turns().into(), &entry.location, record);
            part.claim(Title::HighestScore(game), highest_score, &entry.location, record);
        } else if record.close().fault().is_some() {
            part.claim(Title::FirstIllegal, 0, &entry.location, record);
        }
    }
    part
}

fn notable(title: Title, holder: Holder) -> Notable {
    let Holder { figure, place, record } = holder;
    let why = match title {
        Title::FirstIllegal => "The first illegal record".to_owned(),
        Title::Longest(game) => format!("{game}: the longest game, {}", counted(figure as u64, "turn")),
        Title::HighestScore(game) => format!("{game}: the highest score, {figure}"),
    };
    shown(why, place, &*record)
}

fn shown(why: String, place: Location, record: &dyn AnyRecord) -> Notable {
    let decisions = record.play().decisions().iter().map(|decision| decision.event).collect();
    Notable { why, place, story: record.text().story(), decisions }
}

/// The games of the most telling decisions, for which the input is read again. A pipe cannot be, and gives none.
fn games_of_examples(play: &PlayFindings, inputs: &Inputs, job: &Job) -> Result<Vec<Notable>> {
    let examples =
        play.failures().flat_map(|suspect| suspect.examples.iter().map(move |example| (suspect, example)));
    let mut wanted = Vec::from_iter(examples.take(EXAMPLES_OPENED));
    let mut games = Vec::new();
    if wanted.is_empty() || !inputs.files.iter().all(|(name, _)| name.is_file()) {
        return Ok(games);
    }
    for entry in Entries::new(inputs) {
        job.check_stop()?;
        let Ok(Entry { location, judged: Ok(record), .. }) = entry else { continue };
        let is_here =
            |example: &Example| (&example.file, example.record) == (&location.file, location.record);
        if let Some((suspect, _)) = wanted.iter().find(|(_, example)| is_here(example)) {
            let why = format!("{}: {}", suspect.test.question.name, excerpt(&suspect.player));
            games.push(shown(why, location.clone(), &*record));
            wanted.retain(|(_, example)| !is_here(example));
        }
        if wanted.is_empty() {
            break;
        }
    }
    Ok(games)
}

pub(crate) fn report(watching: Watching, job: &Job) -> Result<(Census, Report)> {
    let Watching { inputs, selection, alpha, .. } = watching;
    let mut whole = Part::default();
    let mut audit = Audit::new(false);
    let mut results = Results::default();
    let mut games = 0;
    let digest = |entries: &[Entry]| digest(selection, entries);
    let (census, watch) = watching.survey(job, digest, |mut part| {
        games += part.results.len();
        if games <= MOST_GAMES_RANKED {
            part.results.drain(..).for_each(|result| results.add(result));
        }
        for deal in part.audited_deals.drain(..) {
            audit.add(deal);
        }
        whole.merge(part);
        whole.summary.refuse_too_many_groups()
    })?;
    let play = watching.play_findings(watch, false)?;
    let mut games_shown =
        Vec::from_iter(whole.holders.into_iter().map(|(title, holder)| notable(title, holder)));
    if let Some(play) = &play {
        games_shown.extend(games_of_examples(play, inputs, job)?);
    }
    let report = Report {
        files: inputs.files.iter().map(|file| file.0.display().to_string()).collect(),
        failed_files: census.failed_files,
        filter: selection.describe(),
        verdicts: Verdict::ALL.iter().map(|&verdict| (verdict, census.count(verdict))).collect(),
        problems: whole.problems,
        summary: whole.summary,
        ranking: (games <= MOST_GAMES_RANKED).then(|| results.into_ranking()),
        findings: audit.findings(alpha, watching.share_of_dealer()),
        play,
        notable: games_shown,
    };
    Ok((census, report))
}
