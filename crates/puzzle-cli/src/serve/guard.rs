//! Keeps other sites away from the server, and other sites' content out of the page.

use crate::refusal::Refusal;
use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Middleware for every request to the server on `port`.
pub async fn protect(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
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

/// Any site can make a browser send requests here. `Origin` then names that site, or `Host` does
/// if the site has pointed its own name at 127.0.0.1.
fn check(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let is_ours = |scheme: &str, value: &HeaderValue| {
        let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
        authority.is_some_and(|authority| is_our_authority(authority, port))
    };
    let foreign = if !headers.get(HOST).is_some_and(|host| is_ours("", host)) {
        "Host"
    } else if !headers.get_all(ORIGIN).iter().all(|origin| is_ours("http://", origin)) {
        "Origin"
    } else {
        return Ok(());
    };
    let message = format!("the {foreign} is not this server; open http://127.0.0.1:{port}/");
    Err(Refusal::new(StatusCode::FORBIDDEN, message))
}

fn is_our_authority(authority: &str, port: u16) -> bool {
    let (name, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port.parse() == Ok(port)
}
