//! The pages of one review and of many, and a review as the JSON that `review.js` draws.

use serde::Serialize;
use serde_json::{Value, json};

use super::page::{REVIEWS_PAGE, VIEWER_PAGE};
use super::story;
use crate::record::{Location, Review, ReviewedMove, Story};
use crate::render::review::{explanation, filter, part_of_game, turning_point};
use crate::seat::Seat;

/// One record of a list.
#[derive(Serialize)]
pub(crate) struct ListedReview {
    place: String,
    cost: f64,
    mistakes: usize,
    story: Value,
}

impl ListedReview {
    pub(crate) fn new(location: &Location, story: &Story, review: &Review) -> Self {
        let decisions = || review.moves.iter().filter(|reviewed| !reviewed.is_claim);
        Self {
            place: format!("{}, record {}", location.file, location.record),
            cost: decisions().filter_map(ReviewedMove::cost).sum(),
            mistakes: decisions().filter(|reviewed| reviewed.is_mistake()).count(),
            story: reviewed_story(story, review, None),
        }
    }
}

#[derive(Serialize)]
struct List<'a> {
    records: u64,
    listed: &'a [ListedReview],
}

/// `listed` are the costliest of so many `records`. A single one gets a page that plays it.
pub(crate) fn reviews(listed: &[ListedReview], records: u64) -> String {
    match listed {
        [only] if records == 1 => VIEWER_PAGE.with(&only.story),
        _ => REVIEWS_PAGE.with(&List { records, listed }),
    }
}

/// A story that has the key `review`.
pub(crate) fn reviewed_story(story: &Story, review: &Review, viewer: Option<Seat>) -> Value {
    let conclusion = turning_point(story, review, &|reviewed| part_of_game(story, reviewed));
    let mut data = story::json(story, viewer);
    data["review"] = json!({
        "judge": review.judge.name,
        "isExact": review.judge.is_exact(),
        "unit": review.judge.worth.name(),
        "explanation": explanation(review.judge),
        "goal": review.goal.as_ref().map(|goal| json!({"name": goal.name, "value": goal.value})),
        "conclusion": conclusion,
        "filter": filter(review),
        "turningStep": conclusion.and(review.turning_point()).map(|reviewed| reviewed.context.step),
        "moves": review.moves.iter().map(|reviewed| reviewed_move(story, reviewed)).collect::<Value>(),
    });
    data
}

fn reviewed_move(story: &Story, reviewed: &ReviewedMove) -> Value {
    let context = &reviewed.context;
    json!({
        "step": context.step,
        "event": reviewed.event,
        "part": part_of_game(story, reviewed),
        "seat": reviewed.seat.name(),
        "chooser": reviewed.chooser.name(),
        "move": reviewed.choice,
        "value": reviewed.value,
        "best": reviewed.best,
        "bestValue": reviewed.best_value,
        "cost": reviewed.cost(),
        "error": reviewed.error,
        "win": reviewed.win,
        "bestWin": reviewed.best_win,
        "isMistake": reviewed.is_mistake(),
        "isClaim": reviewed.is_claim,
        "graph": context.on_graph.map(|step| json!({"line": step.line, "before": step.before, "after": step.after})),
        "values": context.alternatives,
    })
}
