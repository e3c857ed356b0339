//! Who may ask: keys and tokens.

use hyper::HeaderMap;
use hyper::header::AUTHORIZATION;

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
