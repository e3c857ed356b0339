//! The findings of the audit of the play, for a person.

use super::audit::{PLAYERS_NAMED, conclusion, rounded_p_value, sentences, table_row};
use super::story::pointer;
use super::style::{BOLD, DIM, ERROR, paint};
use crate::analysis::{Example, Outcome, PlayFindings, Suspect, TestedPlay};

/// Gives the command that replays a record of a file, if there is one.
pub(crate) type Replay<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) fn text(findings: &PlayFindings, replay: Replay) -> String {
    let mut text = String::from("\n");
    for of_game in findings.tests.chunk_by(|one, other| one.game == other.game) {
        text += &format!("{}\n\n", paint(BOLD, format!("{}, the play", of_game[0].game)));
        text += &format!("{}\n", paint(DIM, table_row("test", "of", "least p", "verdict")));
        text.extend(of_game.iter().map(|tested| rows(tested, replay)));
        text += "\n";
    }
    text + &conclusion(&findings.conclusion(), &findings.notes)
}

fn rows(tested: &TestedPlay, replay: Replay) -> String {
    let verdict = match tested.outcome() {
        Outcome::Fail => paint(ERROR, "FAIL"),
        Outcome::Pass => "pass".to_owned(),
        Outcome::TooFew | Outcome::NoAudit => format!("too few. {}", tested.lack()),
    };
    let least = tested.least_p_value.map(rounded_p_value).unwrap_or_default();
    let mut text = table_row(tested.question.name, &tested.whom(), &least, &verdict);
    text.extend(tested.failures().take(PLAYERS_NAMED).map(|suspect| case(suspect, replay)));
    let unnamed = tested.failures().count().saturating_sub(PLAYERS_NAMED);
    if unnamed > 0 {
        text += &format!("\n      and {unnamed} more, whom --csv names");
    }
    text + "\n"
}

fn case(suspect: &Suspect, replay: Replay) -> String {
    let line = |Example { file, record, event, .. }: &Example| {
        format!("\n        {}", pointer(replay(file).as_deref(), file, *record, event))
    };
    sentences(suspect.test.detail()) + &suspect.examples.iter().map(line).collect::<String>()
}
