//! What each request does. `docs/serve.md` describes them all.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal, answer, json_answer};
use super::guard::bearer;
use super::lobby::Lobby;
use super::order::{self, BUILT_IN_PLAYERS};
use super::seat_state::{review_of, seat_state};
use super::table::{Snapshot, Table};
use crate::engine::{AnyGame, registry};
use crate::error::Error;
use crate::render::html::served_file;
use crate::run::log_game;
use crate::seat::Seat;
use crate::words::whole_number;

const LARGEST_BODY: usize = 64 << 10;
/// How long a request may take to arrive, and how long `after` waits.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);

type Outcome = Result<Answer, Refusal>;

pub(super) async fn route(lobby: &Lobby, request: Request<Incoming>) -> Outcome {
    let path = request.uri().path().to_owned();
    let file = served_file(&path);
    // To a `HEAD`, hyper sends the answer without its body.
    let methods = match path.as_str() {
        _ if file.is_some() => "GET, HEAD",
        "/api/tables" | "/api/seat/move" | "/api/seat/next" => "POST",
        "/api/games" | "/api/seat" | "/api/seat/record" | "/api/seat/review" | "/api/seat/hint" => {
            "GET, HEAD"
        }
        _ => return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such route")),
    };
    if !methods.split(", ").any(|method| request.method() == method) {
        return Err(Refusal::wrong_method(methods));
    }
    if let Some((content_type, text)) = file {
        return Ok(answer(StatusCode::OK, content_type, text));
    }
    let secret = bearer(request.headers());
    match (path.as_str(), lobby.is_key(secret), lobby.seat_of(secret)) {
        ("/api/games", true, _) | ("/api/games", _, Some(_)) => Ok(list_games(lobby)),
        ("/api/tables", true, _) => open_table(lobby, read_body(request).await?).await,
        ("/api/games" | "/api/tables", ..) => Err(unauthorised("the key from the lobby's address")),
        (_, _, Some((table, seat))) => route_for_seat(lobby, &path, table, seat, request).await,
        (_, _, None) => Err(unauthorised("the token of a seat")),
    }
}

fn unauthorised(secret: &str) -> Refusal {
    Refusal::new(StatusCode::UNAUTHORIZED, format!("this needs {secret}, as `Authorization: Bearer …`"))
}

async fn route_for_seat(
    lobby: &Lobby,
    path: &str,
    table: Arc<Table>,
    seat: Seat,
    request: Request<Incoming>,
) -> Outcome {
    #[derive(Deserialize)]
    struct Move {
        #[serde(rename = "move")]
        text: String,
        version: u64,
    }
    let body = match path {
        "/api/seat/move" => {
            let Move { text, version } = read_body(request).await?;
            json!({"version": table.play(seat, version, text).await?})
        }
        "/api/seat/hint" => {
            let snapshot = latest(&table)?;
            snapshot.check_turn(seat)?;
            aside(move || json!({"move": snapshot.record.hint(), "version": snapshot.version})).await?
        }
        "/api/seat/record" => {
            let mut line = Vec::new();
            log_game(&*finished(&table)?.record, &mut line).map_err(Refusal::internal)?;
            return Ok(answer(StatusCode::OK, "application/json", line));
        }
        "/api/seat/review" => {
            let snapshot = finished(&table)?;
            let turn = Arc::clone(&lobby.turn_to_review).acquire_owned().await;
            let review = aside(move || (review_of(&*snapshot.record, seat), turn).0).await?;
            review.map_err(Refusal::conflict)?
        }
        "/api/seat/next" => {
            finished(&table)?;
            lobby.deal_again(Arc::clone(&table), seat).await?;
            json!({"version": latest(&table)?.version})
        }
        _ => show_seat(&table, seat, request.uri().query().unwrap_or_default()).await?,
    };
    Ok(json_answer(StatusCode::OK, &body))
}

fn latest(table: &Table) -> Result<Snapshot, Refusal> {
    table.snapshot().ok_or_else(|| Refusal::conflict("the game has not started"))
}

fn finished(table: &Table) -> Result<Snapshot, Refusal> {
    Some(latest(table)?).filter(Snapshot::is_over).ok_or_else(|| Refusal::conflict("the game is not over"))
}

/// Does work on another thread, so that it holds up no other request.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::internal)
}

async fn read_body<T: DeserializeOwned>(request: Request<Incoming>) -> Result<T, Refusal> {
    let reading = Limited::new(request.into_body(), LARGEST_BODY).collect();
    let body = match tokio::time::timeout(LONGEST_WAIT, reading).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 64 KiB"));
        }
        Ok(Err(error)) => return Err(Refusal::bad_request(error)),
        Err(_) => return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive")),
    };
    serde_json::from_slice(&body).map_err(|error| Refusal::bad_request(format!("the body: {error}")))
}

fn number_in(query: &str, name: &str) -> Result<Option<u64>, Refusal> {
    let text = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let number = text.map(|text| whole_number(text, 0..=u64::MAX)).transpose();
    number.map_err(|error: Error| Refusal::bad_request(error.at(name)))
}

async fn show_seat(table: &Table, seat: Seat, query: &str) -> Result<Value, Refusal> {
    let first_step = number_in(query, "story")?.map(|step| step as usize);
    if let Some(version) = number_in(query, "after")? {
        let _ = tokio::time::timeout(LONGEST_WAIT, table.reach_version_after(version)).await;
    }
    let snapshot = latest(table)?;
    let record = Arc::clone(&snapshot.record);
    let is_over = snapshot.is_over();
    let mut state = aside(move || seat_state(&*record, seat, is_over, first_step)).await?;
    state["version"] = snapshot.version.into();
    state["to_act"] = snapshot.due.map(Seat::name).into();
    state["games_played"] = snapshot.game.into();
    state["seeded"] = table.order.is_seeded(snapshot.game).into();
    state["people"] = table.order.people.iter().map(|seat| seat.name()).collect();
    state["ready"] = snapshot.ready.iter().map(|seat| seat.name()).collect();
    Ok(state)
}

async fn open_table(lobby: &Lobby, request: order::Request) -> Outcome {
    let order = request.check(&lobby.settings.bots).map_err(Refusal::bad_request)?;
    let tokens: Value =
        lobby.open_table(order).await?.into_iter().map(|(seat, token)| (seat.name(), token)).collect();
    Ok(json_answer(StatusCode::CREATED, &json!({"tokens": tokens})))
}

fn list_games(lobby: &Lobby) -> Answer {
    let bots = lobby.settings.bots.iter().map(|(name, _)| name.as_str());
    let players: Value = BUILT_IN_PLAYERS.into_iter().chain(bots).collect();
    let games: Value = registry::games().into_iter().map(describe_game).collect();
    json_answer(StatusCode::OK, &json!({"games": games, "players": players}))
}

fn describe_game(game: &dyn AnyGame) -> Value {
    let about = game.about();
    let seats = game.setup(None, &[]).map_or(about.seats, |setup| setup.header().seats);
    let switches = about.switches.iter().map(|switch| json!({"name": switch.name, "values": switch.values}));
    let presets =
        (about.presets)().into_iter().map(|(name, settings)| json!({"name": name, "settings": settings}));
    json!({
        "name": about.name,
        "title": about.title,
        "summary": about.summary,
        "reminder": about.reminder,
        "rules": about.rules_page,
        "seats": about.seats.iter().map(|seat| json!({"name": seat.name(), "word": seat.word()})).collect::<Value>(),
        "usual_seats": seats.len(),
        "switches": switches.collect::<Value>(),
        "presets": presets.collect::<Value>(),
    })
}
