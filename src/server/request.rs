//! What a route takes from its request: who is asking, and the body.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::de::DeserializeOwned;

use super::answer::Refusal;
use super::guard::bearer;
use super::lobby::Lobby;
use super::table::ServedTable;
use crate::seat::Seat;

const LARGEST_BODY: usize = 64 << 10;
/// How long a request may take to arrive, and how long `after` waits.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(30);

fn unauthorised(secret: &str) -> Refusal {
    Refusal::new(StatusCode::UNAUTHORIZED, format!("this needs {secret}, as `Authorization: Bearer …`"))
}

/// The request has the lobby's key.
pub(super) struct KeyHolder;

impl FromRequestParts<Arc<Lobby>> for KeyHolder {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, lobby: &Arc<Lobby>) -> Result<Self, Refusal> {
        let has_key = lobby.is_key(bearer(&parts.headers));
        has_key.then_some(Self).ok_or_else(|| unauthorised("the key from the lobby's address"))
    }
}

/// The request has the token of this seat.
pub(super) struct Seated {
    pub table: Arc<ServedTable>,
    pub seat: Seat,
}

impl FromRequestParts<Arc<Lobby>> for Seated {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, lobby: &Arc<Lobby>) -> Result<Self, Refusal> {
        let found = lobby.seat_of(bearer(&parts.headers));
        let (table, seat) = found.ok_or_else(|| unauthorised("the token of a seat"))?;
        Ok(Self { table, seat })
    }
}

/// A body of JSON, whatever its `Content-Type` says.
pub(super) struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Lobby>> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &Arc<Lobby>) -> Result<Self, Refusal> {
        let reading = Limited::new(request.into_body(), LARGEST_BODY).collect();
        let body = match tokio::time::timeout(LONGEST_WAIT, reading).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 64 KiB"));
            }
            Ok(Err(error)) => return Err(Refusal::bad_request(error)),
            Err(_) => return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive")),
        };
        let read = serde_json::from_slice(&body);
        read.map(Self).map_err(|error| Refusal::bad_request(format!("the body: {error}")))
    }
}
