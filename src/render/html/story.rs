//! The page that plays one game, and a story as the JSON that `viewer.js` draws.

use serde_json::{Value, json};

use super::page::VIEWER_PAGE;
use crate::record::{Ending, Step, Story};
use crate::render::story::details;
use crate::rulebook::{Face, MoveLabel, Pile, Place, Scene, Token};
use crate::seat::Seat;

/// The page opens with the view of `viewer`, or with all hands shown.
pub(crate) fn replay(story: &Story, viewer: Option<Seat>) -> String {
    VIEWER_PAGE.with(&json(story, viewer))
}

pub(crate) fn json(story: &Story, viewer: Option<Seat>) -> Value {
    let header = &story.header;
    let seat = |seat: &Seat| {
        json!({
            "name": seat.name(),
            "word": seat.word(),
            "player": header.player(seat.index()),
        })
    };
    json!({
        "game": header.game.name,
        "title": header.game.title,
        "details": details(story),
        "seats": header.seats.iter().map(seat).collect::<Value>(),
        "viewer": viewer.map(Seat::name),
        "steps": story.steps.iter().map(step).collect::<Value>(),
        "ending": ending(story),
    })
}

fn step(step: &Step) -> Value {
    let (seat, choice) = step.choice.clone().unzip();
    json!({
        "heading": step.heading,
        "lines": step.lines,
        "seat": seat.map(Seat::name),
        "move": choice,
        "note": step.note,
        "scene": scene(&step.scene),
    })
}

/// An outcome is 1 for a win, 0 for a draw and -1 for a loss.
fn result(story: &Story, kind: &str, text: &str, scores: &[(Seat, i64)]) -> Value {
    let mut result = json!({"kind": kind, "text": text});
    if !scores.is_empty() {
        let all = std::array::from_fn(|place| scores.get(place).map_or(0, |&(_, score)| score));
        let outcome = |seat| (story.header.game.outcome)(&all, story.header.seats, seat) as i8;
        result["scores"] = scores.iter().map(|&(_, score)| score).collect();
        result["outcomes"] = scores.iter().map(|&(seat, _)| outcome(seat)).collect();
    }
    result
}

fn ending(story: &Story) -> Value {
    let may_read_fault = story.header.seats.iter().filter(|&&seat| story.shows_fault_to(Some(seat)));
    match &story.ending {
        Ending::Ended { text, scores } => result(story, "ended", text, scores),
        Ending::Stopped { text, scores } => result(story, "stopped", text, scores),
        Ending::Fault { fault, legal } => json!({
            "kind": "fault",
            "text": fault.message,
            "rule": fault.rule.name,
            "event": fault.event,
            "attempt": fault.attempt,
            "legal": legal,
            "shownTo": may_read_fault.map(|seat| seat.name()).collect::<Value>(),
            "discreetText": story.discreet_message(fault),
        }),
    }
}

/// Each card is its suit's letter, if it has one, and its rank.
fn cards(faces: &[Face]) -> Value {
    let card = |face: &Face| match face.suit {
        Some(suit) => format!("{}{}", suit.name(), face.rank),
        None => face.rank.to_owned(),
    };
    faces.iter().map(card).collect()
}

/// A list, since a long game has thousands of these.
fn token(token: &Token) -> Value {
    json!([token.colour, token.name, token.face_up, token.is_red])
}

fn place(place: &Place) -> Value {
    json!({
        "role": place.role,
        "standing": place.standing,
        "hand": cards(&place.hand),
        "handKind": place.hand_kind,
        "paid": place.paid,
        "open": place.open,
        "isBlind": place.is_blind,
        "played": cards(&place.played),
        "passed": place.passed,
        "lost": place.lost.iter().map(token).collect::<Value>(),
    })
}

fn scene(scene: &Scene) -> Value {
    let label = |label: &MoveLabel| json!([label.notation, label.words, label.price]);
    let pile = |pile: &Pile| json!({"name": pile.name, "cards": cards(&pile.cards), "open": pile.open});
    json!({
        "places": scene.places.iter().map(place).collect::<Value>(),
        "piles": scene.piles.iter().map(pile).collect::<Value>(),
        "board": scene.board.iter().map(|square| square.as_ref().map(token)).collect::<Value>(),
        "calls": scene.calls.iter().map(|(seat, call)| json!([seat.name(), call])).collect::<Value>(),
        "boardWidth": scene.board_width,
        "bySuit": scene.by_suit,
        "movesNameRanks": scene.moves_name_ranks,
        "nearest": scene.nearest,
        "isClockwise": scene.is_clockwise,
        "facts": scene.facts,
        "pot": scene.pot,
        "sensation": scene.sensation,
        "labels": scene.labels.iter().map(label).collect::<Value>(),
        "chooser": scene.chooser.map(Seat::name),
        "trickIsOver": scene.trick_is_over,
        "toAct": scene.to_act.map(Seat::name),
    })
}
