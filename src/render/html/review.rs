//! The page that plays one game with its review, and the review as the JSON that `review.js` draws.

use serde_json::{Value, json};

use super::page::VIEWER_PAGE;
use super::story;
use crate::record::{Review, ReviewedMove, Story};
use crate::render::review::{explanation, turning_point};
use crate::seat::Seat;

pub(crate) fn review(story: &Story, review: &Review) -> String {
    VIEWER_PAGE.with(&reviewed_story(story, review, None))
}

/// A story that has the key `review`.
pub(crate) fn reviewed_story(story: &Story, review: &Review, viewer: Option<Seat>) -> Value {
    let conclusion = turning_point(story, review);
    let mut data = story::json(story, viewer);
    data["review"] = json!({
        "judge": review.judge.name,
        "isExact": review.judge.is_exact(),
        "unit": review.judge.worth.name(),
        "explanation": explanation(review.judge),
        "goal": review.goal.as_ref().map(|goal| json!({"name": goal.name, "value": goal.value})),
        "conclusion": conclusion,
        "turningStep": conclusion.and(review.turning_point()).map(|reviewed| reviewed.context.step),
        "moves": review.moves.iter().map(reviewed_move).collect::<Value>(),
    });
    data
}

fn reviewed_move(reviewed: &ReviewedMove) -> Value {
    let context = &reviewed.context;
    json!({
        "step": context.step,
        "event": reviewed.event,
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
