//! One search: it runs on its own thread, and its news reach the page as lines of JSON.

use super::pages;
use super::report::{Progress, Report};
use super::slots::Slots;
use crate::page::{Posed, Setup};
use crate::refusal::{Refusal, json_line};
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_core::Stream;
use search_cli::internal::lock;
use search_cli::{Event, Job, Method};
use search_core::{Cancel, Limits};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The page's name for this search, by which it stops it.
    id: String,
    setup: Setup,
    algorithm: String,
    heuristic: Option<String>,
    seconds: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Progress(Progress),
    Report(Report),
    Refusal(Refusal),
}

/// Starts the search, and responds once it has news, so that a refusal gets its status code.
pub async fn start(request: Request, limits: Limits, slots: &Slots) -> Result<Response, Refusal> {
    let Request { id, setup, algorithm, heuristic, seconds } = request;
    let posed = (pages::of(&setup)?.read)(&setup)?;
    let method = algorithm.parse().map_err(|error| Refusal::of_field("algorithm", error))?;
    let cancel = Cancel::new();
    let limits = shortened(limits, seconds)?.cancel_on(&cancel);
    let slot = slots.take(&id, &cancel)?;

    let (sender, receiver) = unbounded_channel();
    let mut feed = Feed { first: None, receiver, cancel };
    let search = move || {
        let last = solve(&posed, method, heuristic.as_deref(), limits, &sender);
        // The page may start its next search as soon as it hears that this one is over.
        drop(slot);
        let _ = sender.send(last);
    };
    std::thread::Builder::new().spawn(search).map_err(|error| {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, format!("cannot start a search: {error}"))
    })?;
    feed.first = match feed.receiver.recv().await {
        Some(News::Refusal(refusal)) => return Err(refusal),
        None => return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the search failed")),
        news => news,
    };
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(feed)).into_response())
}

/// The page may shorten the server's time limit, but not extend it.
fn shortened(limits: Limits, seconds: Option<f64>) -> Result<Limits, Refusal> {
    let Some(seconds) = seconds else { return Ok(limits) };
    let wanted = Duration::try_from_secs_f64(seconds)
        .map_err(|_| Refusal::of_field("seconds", "expected a number of seconds, 0 or more"))?;
    let time = limits.max_time().map_or(wanted, |most| most.min(wanted));
    Ok(limits.time(time))
}

fn solve(
    posed: &Posed,
    method: Method,
    heuristic: Option<&str>,
    limits: Limits,
    sender: &UnboundedSender<News>,
) -> News {
    let next_due = Mutex::new(Instant::now());
    let send_progress = |event: &Event| {
        let (now, mut due) = (Instant::now(), lock(&next_due));
        if now >= *due
            && let Some(progress) = Progress::of(event)
        {
            *due = now + PROGRESS_INTERVAL;
            let _ = sender.send(News::Progress(progress));
        }
    };
    // One thread: the counts repeat from run to run, and no search waits for another's workers.
    let mut job = Job::new(method, limits);
    (job.heuristic, job.cache_name, job.report) = (heuristic, Some(crate::NAME), &send_progress);
    match job.solve(&posed.instance) {
        Ok(mut answer) => {
            (posed.recount)(&mut answer);
            News::Report(Report::new(&answer, &job.limits))
        }
        Err(failure) => News::Refusal(Refusal::of_field("heuristic", failure)),
    }
}

/// The body of the response. It is dropped when the connection closes, which ends the search.
struct Feed {
    first: Option<News>,
    receiver: UnboundedReceiver<News>,
    cancel: Cancel,
}

impl Stream for Feed {
    type Item = Result<String, Infallible>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        let next = match self.first.take() {
            None => self.receiver.poll_recv(context),
            first => Poll::Ready(first),
        };
        next.map(|news| news.map(|news| Ok(json_line(&news))))
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.cancel.trigger();
    }
}
