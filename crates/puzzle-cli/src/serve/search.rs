//! One search: it runs on its own thread, and its news reach the page as lines of JSON.

use super::progress::{Progress, note_of};
use super::report::Report;
use super::slots::Slots;
use super::tree::{self, Tree};
use super::{catalog, pages};
use crate::page::{Posed, Setup};
use crate::refusal::{Refusal, json_line};
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::Stream;
use search_command::internal::lock;
use search_command::{Event, Failure, Job};
use search_core::{Cancel, Limits};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use std::mem::{Discriminant, discriminant};
use std::pin::Pin;
use std::sync::{Mutex, OnceLock};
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
    #[serde(default)]
    ties: Ties,
    /// Asks for the search's tree, and ends the search once that is complete.
    #[serde(default)]
    tree: bool,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ties {
    Oldest,
    #[default]
    Newest,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Progress(Progress),
    Report(Box<Report>),
    Refusal(Refusal),
}

/// Starts the search, and responds once it has news, so that a refusal gets its status code.
pub async fn start(request: Request, limits: Limits, slots: &Slots) -> Result<Response, Refusal> {
    let Request { id, setup, algorithm, heuristic, seconds, ties, tree } = request;
    let posed = (pages::of(&setup)?.read)(&setup)?;
    let method = algorithm.parse().map_err(|error| Refusal::of_field("algorithm", error))?;
    let (cancel, time_for_tables) = (Cancel::new(), limits.max_time());
    let limits = shortened(limits, seconds)?.cancel_on(&cancel);
    let slot = slots.take(&id, &cancel).await?;

    let (sender, receiver) = unbounded_channel();
    let mut feed = Feed { first: None, receiver, cancel: cancel.clone() };
    let search = move || {
        // One thread: the counts repeat from run to run, and no search waits for another's workers.
        let mut job = Job::new(method, limits);
        (job.heuristic, job.takes_oldest) = (heuristic.as_deref(), ties == Ties::Oldest);
        (job.cache_name, job.time_for_tables) = (Some(crate::NAME), time_for_tables);
        job.tree_nodes = tree.then_some(tree::MAX_NODES);
        job.tree_frames = Some((tree::MAX_FRAMES, tree::MAX_OPEN));
        let last = last_news(|| solve(&posed, job, &cancel, &sender));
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

/// A panic in a search is that search's last news.
fn last_news(search: impl FnOnce() -> News) -> News {
    Failure::from_panics(|| Ok(search())).unwrap_or_else(|failure| {
        News::Refusal(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, failure))
    })
}

/// The page may shorten the server's time limit, but not extend it.
fn shortened(limits: Limits, seconds: Option<f64>) -> Result<Limits, Refusal> {
    let Some(seconds) = seconds else { return Ok(limits) };
    let wanted = Duration::try_from_secs_f64(seconds)
        .map_err(|_| Refusal::of_field("seconds", "expected a number of seconds, 0 or more"))?;
    let time = limits.max_time().map_or(wanted, |most| most.min(wanted));
    Ok(limits.time(time))
}

fn solve(posed: &Posed, job: Job, cancel: &Cancel, sender: &UnboundedSender<News>) -> News {
    let (notes, tree, limits) = (Mutex::new(Vec::new()), OnceLock::new(), job.limits.clone());
    let last_sent = Mutex::new(None::<(Instant, Discriminant<Progress>)>);
    let report = |event: &Event| {
        if let Event::Tree(complete) = event {
            tree.get_or_init(|| Tree::new(complete));
            cancel.trigger();
        }
        lock(&notes).extend(note_of(event, &limits));
        let Some(progress) = Progress::of(event) else { return };
        let (kind, mut last) = (discriminant(&progress), lock(&last_sent));
        if last.is_none_or(|(when, its)| its != kind || when.elapsed() >= PROGRESS_INTERVAL) {
            *last = Some((Instant::now(), kind));
            let _ = sender.send(News::Progress(progress));
        }
    };
    let mut job: Job<'_> = job;
    job.report = &report;
    match job.solve(&posed.instance) {
        Ok(mut answer) => {
            (posed.recount)(&mut answer);
            let mut report = Report::new(&answer, &job, posed);
            (report.notes, report.tree) = (lock(&notes).clone(), tree.into_inner());
            News::Report(Box::new(report))
        }
        Err(failure) => {
            let message = catalog::with_titles(&failure.to_string(), job.method);
            News::Refusal(Refusal::of_field("heuristic", message))
        }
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

#[test]
fn a_search_that_panics_ends_with_a_refusal() {
    let line = json_line(&last_news(|| panic!("planted")));
    assert!(line.starts_with(r#"{"refusal""#) && line.contains("planted"), "{line}");
}
