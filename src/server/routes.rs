//! What each request does. `docs/http-api.md` describes them all.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal, answer, json_answer};
use super::guard::bearer;
use super::lobby::Lobby;
use super::offer::offer;
use super::order::{self, Order};
use super::request::{JsonBody, KeyHolder, LONGEST_WAIT, Seated};
use super::seat_state::{hint_of, review_of, seat_state};
use super::table::{ServedTable, Snapshot};
use super::thinking::Turns;
use crate::error::Error;
use crate::render::html::{SERVED_PAGES, served_file};
use crate::run::log_game;
use crate::seat::Seat;
use crate::words::whole_number;

type Outcome = Result<Answer, Refusal>;

pub(super) fn routes(lobby: Arc<Lobby>) -> Router {
    let mut router = Router::new().route("/web/{*module}", get(send_file));
    for path in SERVED_PAGES {
        router = router.route(path, get(send_file));
    }
    router
        .route("/api/games", get(list_games))
        .route("/api/tables", post(open_table))
        .route("/api/seat", get(show_seat))
        .route("/api/seat/move", post(make_move))
        .route("/api/seat/hint", get(give_hint))
        .route("/api/seat/record", get(send_record))
        .route("/api/seat/review", get(send_review))
        .route("/api/seat/next", post(deal_again))
        .route("/api/seat/practice", post(open_practice))
        .method_not_allowed_fallback(refuse_method)
        .fallback(async || no_such_route())
        .with_state(lobby)
}

fn no_such_route() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such route")
}

/// The router adds the header `Allow`.
async fn refuse_method(method: Method) -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route takes no {method}"))
}

async fn send_file(address: Uri) -> Outcome {
    let (content_type, text) = served_file(address.path()).ok_or_else(no_such_route)?;
    Ok(answer(StatusCode::OK, content_type, text))
}

/// A table's page needs the list too, so a seat's token will do in place of the key.
async fn list_games(
    State(lobby): State<Arc<Lobby>>,
    key: Result<KeyHolder, Refusal>,
    token: Result<Seated, Refusal>,
) -> Outcome {
    if token.is_err() {
        key?;
    }
    Ok(json_answer(StatusCode::OK, &offer(&lobby.settings.bots)))
}

async fn open_table(
    State(lobby): State<Arc<Lobby>>,
    _: KeyHolder,
    JsonBody(request): JsonBody<order::Request>,
) -> Outcome {
    let order = request.check(&lobby.settings.bots).map_err(Refusal::bad_request)?;
    tokens_of_new_table(&lobby, order).await
}

async fn tokens_of_new_table(lobby: &Lobby, order: Order) -> Outcome {
    let tokens: Value =
        lobby.open_table(order).await?.into_iter().map(|(seat, token)| (seat.name(), token)).collect();
    Ok(json_answer(StatusCode::CREATED, &json!({"tokens": tokens})))
}

#[derive(Deserialize)]
struct PracticeRequest {
    event: usize,
}

async fn open_practice(
    State(lobby): State<Arc<Lobby>>,
    Seated { table, seat }: Seated,
    headers: HeaderMap,
    JsonBody(PracticeRequest { event }): JsonBody<PracticeRequest>,
) -> Outcome {
    let order = table.order.for_practice(finished(&table)?.record, seat, event, bearer(&headers));
    tokens_of_new_table(&lobby, order.map_err(Refusal::bad_request)?).await
}

async fn show_seat(Seated { table, seat }: Seated, address: Uri) -> Outcome {
    let query = address.query().unwrap_or_default();
    let first_step = number_in(query, "story")?.map(|step| step as usize);
    if let Some(version) = number_in(query, "after")? {
        let wait = number_in(query, "wait")?.map_or(LONGEST_WAIT, Duration::from_secs).min(LONGEST_WAIT);
        let _ = tokio::time::timeout(wait, table.reach_version_after(version)).await;
    }
    let snapshot = latest(&table)?;
    let record = Arc::clone(&snapshot.record);
    let is_over = snapshot.is_over();
    let mut state = aside(move || seat_state(&*record, seat, is_over, first_step)).await?;
    state["version"] = snapshot.version.into();
    state["to_act"] = snapshot.due.map(Seat::name).into();
    state["games_played"] = snapshot.game.into();
    state["seeded"] = table.order.is_seeded(snapshot.game).into();
    state["hints"] = table.order.has_hints.into();
    state["practice"] = table.order.practice.is_some().into();
    state["totals"] =
        snapshot.record.header().seats.iter().map(|seat| seat.name()).zip(snapshot.totals).collect();
    state["people"] = table.order.people.iter().map(|seat| seat.name()).collect();
    state["ready"] = snapshot.ready.iter().map(|seat| seat.name()).collect();
    Ok(json_answer(StatusCode::OK, &state))
}

#[derive(Deserialize)]
struct Move {
    #[serde(rename = "move")]
    text: String,
    version: u64,
}

async fn make_move(
    Seated { table, seat }: Seated,
    JsonBody(Move { text, version }): JsonBody<Move>,
) -> Outcome {
    let version = table.play(seat, version, text).await?;
    Ok(json_answer(StatusCode::OK, &json!({"version": version})))
}

async fn give_hint(State(lobby): State<Arc<Lobby>>, Seated { table, seat }: Seated) -> Outcome {
    if !table.order.has_hints {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "this table was opened without hints"));
    }
    let snapshot = latest(&table)?;
    snapshot.check_turn(seat)?;
    let version = snapshot.version;
    let mut hint = in_turn(&lobby.turns_to_think, move || hint_of(&*snapshot.record))
        .await?
        .map_err(Refusal::internal)?;
    hint["version"] = version.into();
    Ok(json_answer(StatusCode::OK, &hint))
}

async fn send_record(Seated { table, .. }: Seated) -> Outcome {
    let mut line = Vec::new();
    log_game(&*finished(&table)?.record, &mut line).map_err(Refusal::internal)?;
    Ok(answer(StatusCode::OK, "application/json", line))
}

async fn send_review(State(lobby): State<Arc<Lobby>>, Seated { table, seat }: Seated) -> Outcome {
    let snapshot = finished(&table)?;
    let review = in_turn(&lobby.turns_to_review, move || review_of(&*snapshot.record, seat));
    Ok(json_answer(StatusCode::OK, &review.await?.map_err(Refusal::conflict)?))
}

async fn deal_again(State(lobby): State<Arc<Lobby>>, Seated { table, seat }: Seated) -> Outcome {
    finished(&table)?;
    lobby.deal_again(Arc::clone(&table), seat).await?;
    Ok(json_answer(StatusCode::OK, &json!({"version": latest(&table)?.version})))
}

fn latest(table: &ServedTable) -> Result<Snapshot, Refusal> {
    table.snapshot().ok_or_else(|| Refusal::conflict("the game has not started"))
}

fn finished(table: &ServedTable) -> Result<Snapshot, Refusal> {
    Some(latest(table)?).filter(Snapshot::is_over).ok_or_else(|| Refusal::conflict("the game is not over"))
}

/// Does work on another thread, so that it holds up no other request.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)
}

/// The same for long work. The turn goes with the work, which goes on even if the client leaves.
async fn in_turn<T: Send + 'static>(
    turns: &Turns,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let turn = turns.take().await;
    aside(move || {
        let _turn = turn;
        work()
    })
    .await
}

fn number_in(query: &str, name: &str) -> Result<Option<u64>, Refusal> {
    let text = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let number = text.map(|text| whole_number(text, 0..=u64::MAX)).transpose();
    number.map_err(|error: Error| Refusal::bad_request(error.at(name)))
}
