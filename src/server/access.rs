//! Who may ask for what.

use std::net::IpAddr;

use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};

use crate::app::{self, Response};

pub struct Access {
    /// Cookies do not tell ports apart, so the name does.
    cookie: String,
    /// The Dungeon Master's, when the table is shared.
    token: Option<String>,
}

impl Access {
    pub fn new(port: u16, token: Option<String>) -> Self {
        Self { cookie: format!("overboard-{port}"), token }
    }

    /// Refuses the request, or lets it in with the cookie to set, if any.
    pub fn admit(&self, method: &str, head: &Parts) -> Result<Option<HeaderValue>, Response> {
        let text = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // A name that an outsider controls could be pointed at this machine, and their page would then pass as ours.
        let host = text(header::HOST).filter(|host| host.parse().is_ok_and(|host| self.is_ours(&host)));
        let host = host.ok_or_else(|| {
            Response::error(403, "The Host header is not this table's. Use the address that overboard printed.")
        })?;
        if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(Response::error(403, "Another site's page may not use this table."));
        }
        let Some(token) = self.token.as_deref().filter(|_| !app::is_for_players(method, head.uri.path())) else {
            return Ok(None);
        };
        let query = head.uri.query().unwrap_or_default().split('&').filter_map(|pair| pair.strip_prefix("token="));
        if query.into_iter().any(|given| same(given, token)) {
            return Ok(HeaderValue::from_str(&format!("{}={token}; Path=/; HttpOnly; SameSite=Lax", self.cookie)).ok());
        }
        let cookies = text(header::COOKIE).unwrap_or_default().split(';');
        let cookies = cookies.filter_map(|cookie| cookie.trim().strip_prefix(&self.cookie)?.strip_prefix('='));
        let bearer = text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if cookies.chain(bearer).any(|given| same(given, token)) {
            Ok(None)
        } else if text(header::ACCEPT).is_some_and(|accept| accept.contains("text/html")) {
            Err(app::not_for_players())
        } else {
            Err(Response::error(
                403,
                "This is the Dungeon Master's. Open the address that overboard printed, token and all.",
            ))
        }
    }

    fn is_ours(&self, authority: &Authority) -> bool {
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if authority.as_str().contains('@') => false,
            Ok(address) => address.is_loopback() || self.token.is_some(),
            Err(_) => authority.host().eq_ignore_ascii_case("localhost"),
        }
    }
}

/// Takes as long for a near miss as for a wild one.
fn same(given: &str, token: &str) -> bool {
    given.len() == token.len()
        && given.bytes().zip(token.bytes()).fold(0, |differences, (one, other)| differences | (one ^ other)) == 0
}
