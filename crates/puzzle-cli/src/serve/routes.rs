//! The requests that the page makes.

use super::slots::Slots;
use super::{assets, catalog, guard, pages, search};
use crate::page::{Page, Setup};
use crate::refusal::{Refusal, json_response};
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use search_command::internal::format_bytes;
use search_core::Limits;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// Room for a course file with pages of notes after its boards.
const MAX_BODY_BYTES: usize = 256 << 10;

type Body = Result<Bytes, BytesRejection>;
type Reply = Result<Response, Refusal>;

#[derive(Clone)]
struct Server {
    /// The most that one search may use.
    limits: Limits,
    slots: Slots,
}

pub fn router(port: u16, limits: Limits) -> Router {
    let mut router = assets::router()
        .route("/api/catalog", get(list_choices))
        .route("/api/describe", post(describe))
        .route("/api/shuffle", post(shuffle))
        .route("/api/save", post(save))
        .route("/api/solve", post(solve))
        .route("/api/stop", post(stop));
    for page in pages::all() {
        let path = format!("/api/open/{}", page.name);
        router = router.route(&path, post(async move |body| open(page, body)));
    }
    router
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "no such page; the viewer is at /"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this address takes another method")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::protect))
        .with_state(Server { limits, slots: Slots::default() })
}

async fn list_choices(State(server): State<Server>) -> Response {
    json_response(&catalog::catalog(&server.limits, MAX_BODY_BYTES))
}

async fn describe(body: Body) -> Reply {
    let setup: Setup = from_json(body)?;
    Ok(json_response(&(pages::of(&setup)?.read)(&setup)?.description))
}

async fn shuffle(body: Body) -> Reply {
    let setup: Setup = from_json(body)?;
    let page = pages::of(&setup)?;
    Ok(json_response(&Setup { puzzle: page.name.into(), ..(page.shuffle)(&setup)? }))
}

fn open(expected: &Page, body: Body) -> Reply {
    Ok(json_response(&pages::open(expected, &bytes(body)?)?))
}

async fn save(body: Body) -> Reply {
    #[derive(Deserialize)]
    struct Save {
        setup: Setup,
        algorithm: String,
    }
    let Save { setup, algorithm } = from_json(body)?;
    let method = algorithm.parse().map_err(|error| Refusal::of_field("algorithm", error))?;
    Ok(json_response(&(pages::of(&setup)?.save)(&setup, method)?))
}

async fn solve(State(server): State<Server>, body: Body) -> Reply {
    search::start(from_json(body)?, server.limits, &server.slots).await
}

async fn stop(State(server): State<Server>, body: Body) -> Reply {
    #[derive(Deserialize)]
    struct Stop {
        id: String,
    }
    let was_running = server.slots.stop(&from_json::<Stop>(body)?.id);
    Ok(json_response(&json!({ "was_running": was_running })))
}

fn bytes(body: Body) -> Result<Bytes, Refusal> {
    body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            let limit = format_bytes(MAX_BODY_BYTES);
            Refusal::new(status, format!("the request is larger than {limit}"))
        }
        status => Refusal::new(status, rejection.body_text()),
    })
}

fn from_json<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    serde_json::from_slice(&bytes(body)?).map_err(|error| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {error}"))
    })
}
