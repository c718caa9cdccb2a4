//! Keeps other sites away from the server, and other sites' content out of the page.

use crate::refusal::Refusal;
use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use std::panic::AssertUnwindSafe;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Middleware for every request to the server on `port`.
pub async fn protect(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => answer_even_after_a_panic(next.run(request)).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn answer_even_after_a_panic(handler: impl Future<Output = Response>) -> Response {
    AssertUnwindSafe(handler).catch_unwind().await.unwrap_or_else(|_| {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal error").into_response()
    })
}

/// Any site can make a browser send requests here. `Origin` then names that site, or `Host` does
/// if the site has pointed its own name at 127.0.0.1. A tunnel may end on another port than ours.
fn check(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let port_in = |scheme: &str, value: &HeaderValue| {
        loopback_port(value.to_str().ok()?.strip_prefix(scheme)?)
    };
    let named = headers.get(HOST).and_then(|host| port_in("", host));
    let foreign = if named.is_none() {
        "Host"
    } else if !headers.get_all(ORIGIN).iter().all(|origin| port_in("http://", origin) == named) {
        "Origin"
    } else {
        return Ok(());
    };
    let message = format!("the {foreign} is not this server; open http://127.0.0.1:{port}/");
    Err(Refusal::new(StatusCode::FORBIDDEN, message))
}

/// The port, if the name can only mean the browser's own machine.
fn loopback_port(authority: &str) -> Option<u16> {
    let authority = authority.to_ascii_lowercase();
    let mut names = ["127.0.0.1", "localhost", "[::1]"].into_iter();
    match names.find_map(|name| authority.strip_prefix(name))? {
        "" => Some(80),
        port => port.strip_prefix(':')?.parse().ok(),
    }
}

#[test]
fn a_request_that_panics_gets_an_answer() {
    let response = answer_even_after_a_panic(async { panic!("planted") }).now_or_never().unwrap();
    assert_eq!(response.status(), StatusCode::INTERNAL_SERVER_ERROR);
}
