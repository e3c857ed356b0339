//! The addresses under which the server answers, and the checks that keep other sites' pages out.

use std::fmt::{self, Display};
use std::net::IpAddr;
use std::str::FromStr;

use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, StatusCode};

use super::answer::Refusal;
use crate::error::{Error, Result};

/// The address of a proxy, as browsers know it.
#[derive(Clone)]
pub(crate) struct PublicOrigin {
    scheme: String,
    host: String,
    port: u16,
}

fn usual_port(scheme: &str) -> Option<u16> {
    match scheme {
        "http" => Some(80),
        "https" => Some(443),
        _ => None,
    }
}

impl PublicOrigin {
    /// Browsers spell an origin in small letters.
    fn read(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase();
        let (scheme, address) = text.strip_suffix('/').unwrap_or(&text).split_once("://")?;
        let authority: Authority = address.parse().ok()?;
        let port = authority.port_u16().unwrap_or(usual_port(scheme)?);
        let origin = Self { scheme: scheme.to_owned(), host: authority.host().to_owned(), port };
        // An authority may also have a user, or a port that is no number.
        (!origin.host.is_empty() && origin.is_named_by(address)).then_some(origin)
    }

    /// Some proxies pass on the `Host` without its port.
    fn is_named_by(&self, host: &str) -> bool {
        host.eq_ignore_ascii_case(&self.host)
            || host.eq_ignore_ascii_case(&format!("{}:{}", self.host, self.port))
    }
}

impl FromStr for PublicOrigin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text)
            .ok_or_else(|| Error::is_not(text, "an address without a path, such as https://cards.example"))
    }
}

/// As in the `Origin` of a request, which leaves out the usual port.
impl Display for PublicOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        if usual_port(&self.scheme) != Some(self.port) {
            write!(f, ":{}", self.port)?;
        }
        Ok(())
    }
}

pub(super) struct Site {
    pub is_on_loopback: bool,
    pub public: Option<PublicOrigin>,
}

impl Site {
    /// Another site's page must not reach the server: neither directly, nor by pointing its own name at this machine.
    pub(super) fn refuse_others(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_public_host = self.public.as_ref().is_some_and(|public| public.is_named_by(host));
        if self.is_on_loopback && !is_public_host && !names_loopback(host) {
            return Err(forbidden("the `Host` must be 127.0.0.1, [::1] or localhost"));
        }
        let mut own_origins: Vec<String> = self.public.iter().map(PublicOrigin::to_string).collect();
        // The public name may have other sites, at other ports or without TLS.
        if !is_public_host {
            own_origins.extend([format!("http://{host}"), format!("https://{host}")]);
        }
        for origin in headers.get_all(ORIGIN) {
            if !own_origins.iter().any(|own| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
                return Err(forbidden("the `Origin` is another site"));
            }
        }
        Ok(())
    }
}

fn forbidden(cause: &str) -> Refusal {
    Refusal::new(
        StatusCode::FORBIDDEN,
        format!("{cause}; behind a proxy, `serve --origin` names the public address"),
    )
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
