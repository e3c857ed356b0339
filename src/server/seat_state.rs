//! All that a seat is sent about a game. Until the game is over, it depends on nothing that the seat cannot see.

use serde_json::{Value, json};

use crate::engine::{AnyRecord, Judge, Scope};
use crate::error::Result;
use crate::render::html::{reviewed_story, story_json};
use crate::seat::Seat;

/// `view`, `legal` and `scores`. With `first_step`, also the story from that step on, or all of it once the game is over.
pub(super) fn seat_state(
    record: &dyn AnyRecord,
    seat: Seat,
    is_over: bool,
    first_step: Option<usize>,
) -> Value {
    let header = record.header();
    let (view, legal) = record.play().last_view(seat);
    let scores = record
        .close()
        .end()
        .map(|end| header.seats.iter().map(|seat| seat.name()).zip(end.scores).collect::<Value>());
    let mut state = json!({
        "game": header.game.name,
        "seat": seat.name(),
        "view": view,
        "legal": if is_over { Vec::new() } else { legal },
        "scores": scores,
        "over": is_over,
    });
    if let Some(asked) = first_step {
        let mut story = if is_over { record.text().story() } else { record.text().story().seen_by(seat) };
        let first_step = if is_over || asked > story.steps.len() { 0 } else { asked };
        story.steps.drain(..first_step);
        state["story"] = story_json(&story, Some(seat));
        state["story"]["firstStep"] = first_step.into();
    }
    state
}

/// The best moves for the seat that is due.
pub(super) fn hint_of(record: &dyn AnyRecord) -> Result<Value> {
    let hint = record.play().hint()?;
    let moves: Value =
        hint.moves.iter().map(|advice| json!({"move": advice.choice, "value": advice.value})).collect();
    let best = hint.moves.first().map(|advice| &advice.choice);
    Ok(json!({"move": best, "moves": moves, "unit": hint.worth.map(|worth| worth.name())}))
}

/// The story of a finished game, with the review of what the person in `seat` chose.
pub(super) fn review_of(record: &dyn AnyRecord, seat: Seat) -> Result<Value> {
    let chosen = record.play().decisions().into_iter().filter(|decision| decision.chooser == seat);
    let seats = chosen.map(|decision| decision.seat).chain([seat]).collect();
    let mut review = record
        .play()
        .review(Judge::default(), &Scope { seats, players: Vec::new(), has_alternatives: true })?;
    review.moves.retain(|reviewed| reviewed.chooser == seat);
    review.only_of = vec![seat.word().to_owned()];
    Ok(reviewed_story(&record.text().story(), &review, None))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::chance::Rng;
    use crate::engine::{Form, Lineup, Replayed, Round, registry};
    use crate::formats::JsonReader;
    use crate::players::Spec;
    use crate::properties::{Case, for_cases};
    use crate::record::Stop;
    use crate::rulebook::Playable;
    use crate::server::practice::Practice;

    /// A hint takes some thought.
    const HINTS_COMPARED: usize = 8;

    /// The game that a practice table has, once it has made all the moves of `record`.
    fn practised(record: &dyn AnyRecord) -> Box<dyn AnyRecord> {
        let header = record.header();
        let setup = registry::find(header.game.name).unwrap().setup_from_json(&header.rules_json).unwrap();
        let lineup = Lineup {
            players: vec![Spec::Human; header.seats.len()],
            seed: header.seed.unwrap_or(0),
            move_time: Duration::MAX,
        };
        let mut session = setup.session(lineup, &Round { index: 0, source: Some(record.copy()) }).unwrap();
        Practice { source: record.copy().into(), event: usize::MAX, owner: String::new() }
            .lead_up(&mut *session)
            .unwrap();
        session.record()
    }

    /// Where the cards or pieces of a deal are, as JSON pointers.
    fn places(value: &Value, pointer: &str) -> Vec<String> {
        match value {
            Value::Array(cards) => (0..cards.len()).map(|place| format!("{pointer}/{place}")).collect(),
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, part)| places(part, &format!("{pointer}/{key}"))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The same moves with two cards exchanged, under another seed.
    fn with_exchange(move_list: &Value, rng: &mut Rng) -> Box<dyn AnyRecord> {
        let mut other = move_list.clone();
        let places = places(&other["deal"], "/deal");
        let [first, second] = [(); 2].map(|()| &places[rng.below(places.len())]);
        *other.pointer_mut(first).unwrap() = move_list.pointer(second).unwrap().clone();
        *other.pointer_mut(second).unwrap() = move_list.pointer(first).unwrap().clone();
        other["dealing"] = Value::Null;
        other["seed"] = "12345".into();
        JsonReader::default().one(other.to_string().as_bytes()).unwrap()
    }

    /// The seat's masked position before every event, which is all that it has seen.
    fn seen<G: Playable>(record: &dyn AnyRecord, seat: Seat) -> Vec<G> {
        let record: &Replayed<G> = record.of_game::<G>().unwrap();
        let mut seen = Vec::new();
        record.walk(|moment| seen.extend([moment.before.masked(seat), moment.after.masked(seat)]));
        seen
    }

    fn games_that_look_the_same_send_the_same_bytes<G: Playable>() {
        let [compared, hinted] = [0, 0].map(std::cell::Cell::new);
        for_cases(60, |case: Case<G>| {
            let mut rng = case.rng();
            case.positions(|table| {
                if table.to_act().is_none() || rng.below(4) > 0 {
                    return;
                }
                let mut line = Vec::new();
                table
                    .clone()
                    .finish(Stop { reason: "quit".to_owned(), seat: None })
                    .write_line(Form::Moves, &mut line);
                let record = JsonReader::default().one(&line).unwrap();
                let other = with_exchange(&serde_json::from_slice(&line).unwrap(), &mut rng);
                if record.turns() == 0
                    || other.close() != record.close()
                    || other.deal().to_json() == record.deal().to_json()
                {
                    return;
                }
                for &seat in record
                    .header()
                    .seats
                    .iter()
                    .filter(|&&seat| seen::<G>(&*other, seat) == seen::<G>(&*record, seat))
                {
                    let sent = |record: &dyn AnyRecord| seat_state(record, seat, false, Some(0)).to_string();
                    assert_eq!(sent(&*other), sent(&*record));
                    assert_eq!(sent(&*practised(&*other)), sent(&*practised(&*record)));
                    if table.to_act() == Some(seat) && hinted.get() < HINTS_COMPARED {
                        assert_eq!(hint_of(&*other).unwrap(), hint_of(&*record).unwrap());
                        hinted.set(hinted.get() + 1);
                    }
                    compared.set(compared.get() + 1);
                }
            });
        });
        assert!(compared.get() > 20, "only {} pairs", compared.get());
        assert_eq!(hinted.get(), HINTS_COMPARED);
    }

    macro_rules! for_each_game {
        ($($module:ident: $game:ty,)+) => {
            #[test]
            fn two_games_that_differ_only_in_what_a_seat_cannot_see_send_it_the_same_bytes() {
                $(games_that_look_the_same_send_the_same_bytes::<$game>();)+
            }
        };
    }
    crate::engine::registry::with_every_game!(for_each_game);
}
