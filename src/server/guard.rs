//! Who may ask: keys and tokens, and the checks that keep other sites' pages out.

use std::net::IpAddr;

use hyper::header::{AUTHORIZATION, HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode};

use super::answer::Refusal;
use crate::error::{Error, Result};
use crate::words::hexadecimal;

pub(super) fn random_bytes<const COUNT: usize>() -> Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::new(format!("the system gave no random numbers: {error}")))?;
    Ok(bytes)
}

/// A key or a token: 128 bits from the system.
pub(super) fn new_secret() -> Result<String> {
    Ok(hexadecimal(&random_bytes::<16>()?))
}

/// The key or token of a request, or an empty text.
pub(super) fn bearer(headers: &HeaderMap) -> &str {
    let value = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()).unwrap_or_default();
    match value.split_once(' ') {
        Some((scheme, secret)) if scheme.eq_ignore_ascii_case("bearer") => secret.trim(),
        _ => "",
    }
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Another site's page must not reach the server: neither directly, nor by pointing its own name at this machine.
pub(super) fn refuse_other_sites(headers: &HeaderMap, is_on_loopback: bool) -> Result<(), Refusal> {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if is_on_loopback && !names_loopback(host) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the `Host` must be 127.0.0.1, [::1] or localhost"));
    }
    let is_own = |origin: &[u8]| {
        ["http", "https"]
            .iter()
            .any(|scheme| origin.eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
    };
    if !headers.get_all(ORIGIN).iter().all(|origin| is_own(origin.as_bytes())) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the `Origin` is another site"));
    }
    Ok(())
}
