//! A game told in words, and a fault shown as a compiler shows an error.

use std::fmt::Display;

use super::scene::{board, layout, position};
use super::style::{BLUE, BOLD, DIM, ERROR, paint};
use super::summary::rules_name_if_any;
use crate::error::{Result, fail};
use crate::record::{Ending, Fault, Header, Step, Story};
use crate::rulebook::Scene;
use crate::seat::Seat;
use crate::words::{counted, joined, printable};

/// The legal moves that are named before "and 12 more".
const MOVES_SHOWN: usize = 40;

pub(crate) fn indented(lines: Vec<String>) -> String {
    let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 3).sum());
    text.extend(lines.iter().flat_map(|line| ["  ", line.trim_end(), "\n"]));
    text
}

/// What identifies a record: "board 12", "seed 1, game 0".
fn identity(header: &Header, index: Option<u64>) -> Vec<String> {
    let meta = |key: &str| header.meta(key).filter(|value| !value.is_empty());
    let parts = [
        meta("event"),
        meta("board").map(|board| format!("board {board}")),
        meta("room").map(|room| format!("{room} room")),
        header.seed.map(|seed| format!("seed {seed}")),
        index.map(|index| format!("game {index}")),
    ];
    parts.into_iter().flatten().collect()
}

/// The rules, and what identifies the record.
pub(super) fn details(story: &Story) -> Vec<String> {
    let header = &story.header;
    let mut details = identity(header, story.index);
    if let Some(rules) = rules_name_if_any(header.game, &header.rules_label) {
        details.insert(0, rules);
    }
    details
}

/// The game, its rules, where it is from and who plays.
pub(crate) fn title(story: &Story) -> String {
    let header = &story.header;
    let mut text = paint(BOLD, header.game.title);
    for detail in details(story) {
        text.extend([", ", &printable(&detail)]);
    }
    text += "\n";
    let named = header.seats.iter().zip(&header.players).filter(|(_, name)| !name.is_empty());
    let players = joined(named.map(|(seat, name)| format!("{} {}", seat.word(), printable(name))), ", ");
    if !players.is_empty() {
        text += &format!("{}\n", paint(DIM, format!("Players: {players}")));
    }
    text
}

/// Makes the sentence of an event stand out. The deal is event 0.
pub(crate) fn mark(story: &mut Story, event: usize) -> Result<()> {
    let lines = Vec::from_iter(story.steps.iter_mut().flat_map(|step| &mut step.lines));
    let told = lines.len();
    let Some(line) = lines.into_iter().nth(event) else {
        fail!("the record tells only {}, counted from 0", counted(told as u64, "event"));
    };
    *line = paint(BOLD, format!(">> {line}"));
    Ok(())
}

/// The command that shows an event, or else where that is. `replay` is the command for its file.
pub(super) fn pointer(replay: Option<&str>, place: impl Display, record: u64, event: impl Display) -> String {
    let words = match replay {
        Some(replay) => format!("{replay} --record {record} --event {event}"),
        None => printable(&format!("{place}, record {record}, event {event}")),
    };
    paint(DIM, words)
}

/// A step's sentences, and the note if `viewer` may read it: a bot's note can give its cards away.
pub(crate) fn sentences(step: &Step, viewer: Option<Seat>) -> Vec<String> {
    let mut lines: Vec<String> = step.lines.iter().map(|line| format!("{line}.")).collect();
    let mover = step.choice.as_ref().map(|&(seat, _)| seat);
    if let Some(note) = &step.note
        && (viewer.is_none() || viewer == mover)
    {
        let after_the_move = lines.len().min(1);
        lines.insert(after_the_move, paint(DIM, format!("  note: {}", printable(note))));
    }
    lines
}

/// The step at `place`. With `in_full`, the whole position follows it.
pub(crate) fn step(story: &Story, place: usize, viewer: Option<Seat>, in_full: bool) -> String {
    let step = &story.steps[place];
    if place == 0 {
        return deal(step, viewer);
    }
    let mut text = String::new();
    if let Some(heading) = &step.heading {
        text += &format!("\n{}\n", paint(BOLD, heading));
    } else if place == 1 && !step.scene.has_board() {
        // Sets the first move off from the hands.
        text += "\n";
    }
    text += &indented(sentences(step, viewer));
    let scene = &step.scene;
    if in_full {
        text += &format!("\n{}\n", indented(position(scene, viewer)));
    } else if scene.has_board() {
        text += &indented(board(scene, viewer));
    } else if shows_new_cards(&story.steps[place - 1].scene, scene, viewer) {
        text += &format!("\n{}\n", indented(layout(scene, viewer)));
    }
    text
}

fn deal(step: &Step, viewer: Option<Seat>) -> String {
    let mut text = sentences(step, viewer).join("\n");
    if step.scene.has_board() {
        text += &paint(DIM, " Red is in CAPITALS, and a face-down piece in [brackets].");
    }
    format!("\n{text}\n\n{}", indented(layout(&step.scene, viewer)))
}

/// Whether a hand has come to light, or grown.
fn shows_new_cards(before: &Scene, after: &Scene, viewer: Option<Seat>) -> bool {
    let mut places = before.places.iter().zip(&after.places);
    places.any(|(before, after)| {
        let has_turned = after.open != before.open || after.shown_to(viewer) != before.shown_to(viewer);
        has_turned || after.hand.len() > before.hand.len()
    })
}

/// The result, or the fault. `place` says where the record is.
pub(crate) fn ending(story: &Story, place: &str, viewer: Option<Seat>) -> String {
    match &story.ending {
        Ending::Ended { text, scores } => {
            let scores = joined(scores.iter().map(|(seat, score)| format!("{} {score}", seat.word())), ", ");
            format!("{text}.\n{} {scores}\n", paint(BOLD, "Scores:"))
        }
        Ending::Stopped { text, .. } => format!("{}.\n", printable(text)),
        Ending::Fault { fault, legal } => diagnostic(story, fault, legal, place, viewer),
    }
}

/// A fault: the rule, where it was broken, the position, and the moves.
fn diagnostic(story: &Story, fault: &Fault, legal: &[String], place: &str, viewer: Option<Seat>) -> String {
    let arrow = paint(BLUE, "  -->");
    let bar = paint(BLUE, "   |");
    let equals = paint(BLUE, "   =");

    let rule = paint(ERROR, format!("illegal[{}]", fault.rule));
    let is_shown = story.shows_fault_to(viewer);
    let message = if is_shown { fault.message.clone() } else { story.discreet_message(fault) };
    let legal = if is_shown { legal } else { &[] };
    let mut text = format!("{rule}: {}\n", paint(BOLD, printable(&message)));

    let mut whereabouts = vec![place.to_owned(), format!("event {}", fault.event)];
    whereabouts.extend(identity(&story.header, story.index));
    text += &format!("{arrow} {}\n", printable(&whereabouts.join(", ")));

    if let Some(step) = story.steps.last() {
        text += &format!("{bar}\n");
        for line in position(&step.scene, viewer) {
            text += &format!("{bar} {line}\n");
        }
        if fault.attempt.is_some() || !legal.is_empty() {
            text += &format!("{bar}\n");
        }
    }
    if let Some(attempt) = &fault.attempt {
        text += &format!("{equals} move: {attempt}\n");
    }
    if !legal.is_empty() {
        text += &format!("{equals} legal: {}\n", some_moves(legal));
    }
    text
}

fn some_moves(moves: &[String]) -> String {
    let mut text = joined(moves.iter().take(MOVES_SHOWN), ", ");
    if moves.len() > MOVES_SHOWN {
        text += &format!(", and {} more", moves.len() - MOVES_SHOWN);
    }
    text
}

/// The whole game.
pub(crate) fn whole(story: &Story, place: &str, viewer: Option<Seat>) -> String {
    let steps: String = (0..story.steps.len()).map(|place| step(story, place, viewer, false)).collect();
    let text = format!("{}{steps}\n{}", title(story), ending(story, place, viewer));
    text.replace("\n\n\n", "\n\n")
}
