//! A game told in words, and a fault shown as a compiler shows an error.

use super::scene::{board, layout, position};
use super::summary::rules_name;
use super::{BLUE, BOLD, DIM, ERROR, paint};
use crate::record::{Ending, Header, Step, Story};
use crate::seat::Seat;
use crate::words::{joined, printable};

/// The legal moves that are named before "and 12 more".
const MOVES_SHOWN: usize = 40;

pub(crate) fn indented(lines: Vec<String>) -> String {
    lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect()
}

/// What identifies a record: "board 12", "seed 1, game 0".
pub(crate) fn identity(header: &Header, index: Option<u64>) -> Vec<String> {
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

/// The game, its rules, where it is from and who plays.
pub(crate) fn title(story: &Story) -> String {
    let header = &story.header;
    let rules = (!header.rules_label.is_empty()).then(|| rules_name(header.game, &header.rules_label));
    let details = rules.into_iter().chain(identity(header, story.index)).map(|detail| printable(&detail));
    let mut text = joined([paint(BOLD, header.game.title)].into_iter().chain(details), ", ") + "\n";
    let named = header.seats.iter().zip(&header.players).filter(|(_, name)| !name.is_empty());
    let players = joined(named.map(|(seat, name)| format!("{} {}", seat.word(), printable(name))), ", ");
    if !players.is_empty() {
        text += &format!("{}\n", paint(DIM, format!("Players: {players}")));
    }
    text
}

/// A step's sentences, and the note if `viewer` may read it: a bot's note can give its cards away.
pub(crate) fn sentences(step: &Step, viewer: Option<Seat>) -> Vec<String> {
    let is_own = viewer.is_none() || viewer == step.choice.as_ref().map(|choice| choice.0);
    let note =
        step.note.as_ref().filter(|_| is_own).map(|note| paint(DIM, format!("  note: {}", printable(note))));
    let mut lines: Vec<String> = step.lines.iter().map(|line| format!("{line}.")).collect();
    lines.splice(lines.len().min(1)..lines.len().min(1), note);
    lines
}

/// The step at `place`. With `in_full`, the whole position follows it.
pub(crate) fn step(story: &Story, place: usize, viewer: Option<Seat>, in_full: bool) -> String {
    let step = &story.steps[place];
    let (lines, has_board) = (sentences(step, viewer), !step.scene.board.is_empty());
    if place == 0 {
        let legend = if has_board {
            paint(DIM, " Red is in CAPITALS, and a face-down piece in [brackets].")
        } else {
            String::new()
        };
        return format!("\n{}{legend}\n\n{}", lines.join("\n"), indented(layout(&step.scene, viewer)));
    }
    let heading =
        step.heading.as_ref().map(|heading| format!("\n{}\n", paint(BOLD, heading))).unwrap_or_default();
    let mut text = heading + &indented(lines);
    // A hand that comes to light, or grows, is shown once.
    let hands = |step: &Step| {
        step.scene.places.iter().map(|place| (place.open, place.hand.len())).collect::<Vec<_>>()
    };
    let has_news = hands(step)
        .iter()
        .zip(hands(&story.steps[place - 1]))
        .any(|(now, before)| now.0 != before.0 || now.1 > before.1);
    if in_full {
        text += &format!("\n{}\n", indented(position(&step.scene, viewer)));
    } else if has_board {
        text += &indented(board(&step.scene, viewer));
    } else if has_news {
        text += &format!("\n{}\n", indented(layout(&step.scene, viewer)));
    }
    text
}

/// The result, or the fault. `place` says where the record is.
pub(crate) fn ending(story: &Story, place: &str, viewer: Option<Seat>) -> String {
    match &story.ending {
        Ending::Ended { text, scores } => {
            let scores = joined(scores.iter().map(|(seat, score)| format!("{} {score}", seat.word())), ", ");
            format!("{text}.\n{} {scores}\n", paint(BOLD, "Scores:"))
        }
        Ending::Stopped { text } => format!("{}.\n", printable(text)),
        Ending::Fault { fault, legal } => {
            let (bar, equals) = (paint(BLUE, "   |"), paint(BLUE, "   ="));
            let what = paint(ERROR, format!("illegal[{}]", fault.rule));
            let mut text = format!("{what}: {}\n", paint(BOLD, printable(&fault.message)));
            let details =
                [format!("event {}", fault.event)].into_iter().chain(identity(&story.header, story.index));
            text += &format!(
                "{} {}\n",
                paint(BLUE, "  -->"),
                printable(&format!("{place}, {}", joined(details, ", ")))
            );
            if let Some(step) = story.steps.last() {
                text += &format!("{bar}\n");
                text.extend(position(&step.scene, viewer).iter().map(|line| format!("{bar} {line}\n")));
                text.extend((fault.attempt.is_some() || !legal.is_empty()).then(|| format!("{bar}\n")));
            }
            text.extend(fault.attempt.iter().map(|attempt| format!("{equals} move: {attempt}\n")));
            if !legal.is_empty() {
                text += &format!("{equals} legal: {}\n", some_moves(legal));
            }
            text
        }
    }
}

fn some_moves(moves: &[String]) -> String {
    let more = if moves.len() > MOVES_SHOWN {
        format!(", and {} more", moves.len() - MOVES_SHOWN)
    } else {
        String::new()
    };
    joined(moves.iter().take(MOVES_SHOWN), ", ") + &more
}

/// The whole game.
pub(crate) fn whole(story: &Story, place: &str, viewer: Option<Seat>) -> String {
    let steps: String = (0..story.steps.len()).map(|place| step(story, place, viewer, false)).collect();
    format!("{}{steps}\n{}", title(story), ending(story, place, viewer)).replace("\n\n\n", "\n\n")
}
