//! A story as the JSON that `viewer.js` draws.

use serde_json::{Value, json};

use crate::record::{Ending, Step, Story};
use crate::render::story::identity;
use crate::render::summary::rules_name;
use crate::rulebook::{Face, Pile, Place, Scene, Token};
use crate::seat::Seat;

pub(super) fn json(story: &Story, viewer: Option<Seat>) -> Value {
    let header = &story.header;
    let rules = (!header.rules_label.is_empty()).then(|| rules_name(header.game, &header.rules_label));
    let seat = |seat: &Seat| json!({"name": seat.name(), "word": seat.word(), "player": header.player(seat.index())});
    json!({
        "game": header.game.name,
        "title": header.game.title,
        "details": rules.into_iter().chain(identity(header, story.index)).collect::<Value>(),
        "seats": header.seats.iter().map(seat).collect::<Value>(),
        "viewer": viewer.map(Seat::name),
        "steps": story.steps.iter().map(step).collect::<Value>(),
        "ending": ending(&story.ending),
    })
}

fn step(step: &Step) -> Value {
    let (seat, choice) = step.choice.clone().unzip();
    json!({"heading": step.heading, "lines": step.lines, "seat": seat.map(Seat::name), "move": choice, "note": step.note, "scene": scene(&step.scene)})
}

fn ending(ending: &Ending) -> Value {
    match ending {
        Ending::Ended { text, scores } => {
            json!({"kind": "ended", "text": text, "scores": scores.iter().map(|score| score.1).collect::<Value>()})
        }
        Ending::Stopped { text } => json!({"kind": "stopped", "text": text}),
        Ending::Fault { fault, legal } => {
            json!({"kind": "fault", "text": fault.message, "rule": fault.rule.name, "event": fault.event, "attempt": fault.attempt, "legal": legal})
        }
    }
}

/// Each card is its suit's letter, if it has one, and its rank.
fn cards(faces: &[Face]) -> Value {
    faces.iter().map(|face| format!("{}{}", face.suit.map_or("", |suit| suit.name()), face.rank)).collect()
}

fn token(token: &Token) -> Value {
    json!([token.colour, token.name, token.face_up])
}

fn place(place: &Place) -> Value {
    json!({
        "role": place.role,
        "standing": place.standing,
        "hand": cards(&place.hand),
        "open": place.open,
        "played": cards(&place.played),
        "passed": place.passed,
        "lost": place.lost.iter().map(token).collect::<Value>(),
    })
}

fn scene(scene: &Scene) -> Value {
    let pile = |pile: &Pile| json!({"name": pile.name, "cards": cards(&pile.cards), "open": pile.open});
    json!({
        "places": scene.places.iter().map(place).collect::<Value>(),
        "piles": scene.piles.iter().map(pile).collect::<Value>(),
        "board": scene.board.iter().map(|square| square.as_ref().map(token)).collect::<Value>(),
        "calls": scene.calls.iter().map(|(seat, call)| json!([seat.name(), call])).collect::<Value>(),
        "boardWidth": scene.board_width,
        "bySuit": scene.by_suit,
        "nearest": scene.nearest,
        "isClockwise": scene.is_clockwise,
        "facts": scene.facts,
        "trickIsOver": scene.trick_is_over,
        "toAct": scene.to_act.map(Seat::name),
    })
}
